"""CoNLL-U with our tags and trees, and mentions in CorefUD's `Entity` notation."""

import hashlib
import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache

from ..formats.conllu import ENTITY_FIELDS, NEW_DOCUMENT, with_marks
from ..formats.token_files import rows_of
from ..layers import SENTENCES, ChainMention
from ..layers.text import Original
from ..results import ArticleResult
from ..shipped import resource
from .tokenized import Tokenized, brackets, given_mentions

UNIVERSAL_TAGS = resource("lexicons/universal_tags.txt")
_HEADER = f"# global.Entity = {ENTITY_FIELDS}"
_OLD_HEADER = re.compile(r"^[ \t]*#[ \t]*global\.Entity\b.*")
_NODE = re.compile(r"[ \t]*[\d.]+\t")
_OUR_TYPES = {"corporation": "organization"}
_TYPES = re.compile("|person|place|organization|animal|plant|object|substance|time|number|abstract|event")


def conllu(article: ArticleResult) -> str:
    view, name = Tokenized(article), " ".join(article.doc.split())
    if not view.words:  # CoNLL-U has no way to write a document without a sentence
        return ""
    rows, paragraphs = list(_cells(view)), article.column(SENTENCES.name, "paragraph")
    lines = [f"# newdoc id = {name}", _HEADER]
    # In a sentence's identifier, a slash would set off the name of a parallel text.
    paragraph, speakers, sentence_name = None, view.speakers(), re.sub("[ /]", "_", name)
    for number, sentence in enumerate(view.sentences, 1):
        if paragraph != (paragraph := paragraphs[view.sentence_of[sentence[0]]]):
            lines.append("# newpar")
        text = "".join(view.words[token] + " " * _has_space_after(view, token) for token in sentence)
        lines.append(f"# sent_id = {sentence_name}-{number}")
        lines += [f"# speaker = {speaker}"] if (speaker := speakers[sentence[0]]) else []
        lines.append(f"# text = {text.rstrip()}")
        lines += ["\t".join(cell or "_" for cell in rows[token]) for token in sentence]
        lines.append("")
    return "\n".join([*lines, ""])


def conllu_as_given(article: ArticleResult, original: Original, is_first: bool) -> str:
    rows, lines = rows_of(original.content), original.lines

    def head(mention: ChainMention) -> int:
        """Empty nodes count."""
        return sum(bool(_NODE.match(row)) for row in rows[lines[mention.start] : lines[mention.head_token] + 1])

    for word, marks in _marks(article.doc, given_mentions(article), head).items():
        rows[lines[word]] = with_marks(rows[lines[word]], "".join(marks))
    rows = [_OLD_HEADER.sub(_HEADER, row) for row in rows]
    if is_first and not any(row.startswith(_HEADER) for row in rows[: lines[0]]):
        # `global.columns`, if there, must stay the first line.
        above = [at for at, row in enumerate(rows[: lines[0]], 1) if NEW_DOCUMENT.match(row) or "global." in row[:9]]
        rows.insert(max(above, default=0), f"{_HEADER}\n")
    return "".join(rows)


def _marks(doc: str, mentions: Iterable[ChainMention], head: Callable[[ChainMention], int]) -> dict[int, list[str]]:
    # CorefUD wants an entity's identifier to be unique in a whole corpus, which these files may be joined into.
    prefix = f"d{hashlib.sha256(doc.encode(errors='replace')).hexdigest()[:12]}e"
    types: dict[int, str] = {}

    def opening(mention: ChainMention) -> str:
        name = _OUR_TYPES.get(mention.type, mention.type)
        name = types.setdefault(mention.chain, name if _TYPES.fullmatch(name) else "other")  # one for the whole entity
        return f"{prefix}{mention.chain}-{name}-{head(mention)}"

    return brackets(mentions, opening, lambda mention: f"{prefix}{mention.chain}")


def _cells(view: Tokenized) -> Iterator[list[str]]:
    marks = _marks(view.article.doc, view.mentions, lambda mention: mention.head_token - mention.start + 1)
    tags, heads, relations = view.column("pos", "tag"), view.column("parse", "head"), view.column("parse", "relation")
    for sentence in view.sentences:
        for number, token in enumerate(sentence, 1):
            tag, relation = tags[token], relations[token]
            head = str(max(int(heads[token]) - sentence[0] + 1, 0)) if relation else ""
            entity = [f"Entity={''.join(marks[token])}"] if marks[token] else []
            notes = "|".join(entity + ["SpaceAfter=No"] * (not _has_space_after(view, token)))
            universal = _universal_tags().get(f"{tag} {relation.partition(':')[0]}") or _universal_tags().get(tag, "")
            yield [str(number), view.words[token], "", universal, tag, "", head, relation, "", notes]


def _has_space_after(view: Tokenized, token: int) -> bool:
    return token + 1 == len(view.words) or view.ends[token] < view.starts[token + 1]


@cache
def _universal_tags() -> dict[str, str]:
    rows = (line.split("\t") for line in UNIVERSAL_TAGS.read_text("utf-8").splitlines() if "\t" in line)
    return {row[0]: row[1] for row in rows}

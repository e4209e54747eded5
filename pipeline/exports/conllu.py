"""CoNLL-U with our tags and trees, and mentions in CorefUD's `Entity` notation."""

import zlib
from collections.abc import Iterator
from functools import cache

from ..layers import SENTENCES, ChainMention
from ..results import ArticleResult
from ..shipped import resource
from .tokenized import Tokenized

UNIVERSAL_TAGS = resource("lexicons/universal_tags.txt")


def conllu(article: ArticleResult) -> str:
    view, name = Tokenized(article), " ".join(article.doc.split())
    if not view.words:  # CoNLL-U has no way to write a document without a sentence
        return ""
    rows, paragraphs = list(_cells(view)), article.column(SENTENCES.name, "paragraph")
    lines = [f"# newdoc id = {name}", "# global.Entity = eid-etype-head-other"]
    paragraph = None
    for number, sentence in enumerate(view.sentences, 1):
        if paragraph != (paragraph := paragraphs[view.sentence_of[sentence[0]]]):
            lines.append("# newpar")
        text = "".join(view.words[token] + " " * _has_space_after(view, token) for token in sentence)
        lines += f"# sent_id = {name.replace(' ', '_')}-{number}", f"# text = {text.rstrip()}"
        lines += ["\t".join(cell or "_" for cell in rows[token]) for token in sentence]
        lines.append("")
    return "\n".join([*lines, ""])


def _cells(view: Tokenized) -> Iterator[list[str]]:
    # CorefUD wants an entity's identifier to be unique in a whole corpus, which these files may be joined into.
    prefix = f"d{zlib.crc32(view.article.doc.encode(errors='replace')):x}e"

    def opening(mention: ChainMention) -> str:
        return f"{prefix}{mention.chain}-{mention.type.replace('-', '_')}-{mention.head_token - mention.start + 1}"

    marks = view.brackets(opening, lambda mention: f"{prefix}{mention.chain}")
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

"""CoNLL-2012: the shared task's twelve columns, of which word, tag, speaker and coreference are filled."""

import re

from ..formats.conll import with_marks
from ..formats.token_files import rows_of
from ..layers import ChainMention
from ..layers.text import Original
from ..results import ArticleResult
from .tokenized import Tokenized, brackets, given_mentions


def conll(article: ArticleResult) -> str:
    view = Tokenized(article)
    title, part = _title_and_part(" ".join(article.doc.split()))
    name, tags = re.sub(r"[\s#]", "_", title), view.column("pos", "tag")
    marks = brackets(view.mentions, _chain, _chain)
    speakers = [speaker.replace(" ", "_") or "-" for speaker in view.speakers()]
    lines = [f"#begin document ({title}); part {part:03}"]
    for sentence in view.sentences:
        for number, token in enumerate(sentence):
            cells = [name, str(part), str(number), view.words[token], tags[token] or "-", *"----", speakers[token], "*"]
            lines.append("\t".join([*cells, "|".join(marks[token]) or "-"]))
        lines.append("")
    return "\n".join([*lines, "#end document", ""])


def conll_as_given(article: ArticleResult, original: Original, is_first: bool) -> str:
    rows = rows_of(original.content)
    for word, marks in brackets(given_mentions(article), _chain, _chain).items():
        rows[original.lines[word]] = with_marks(rows[original.lines[word]], "|".join(marks))
    return "".join(rows)


def _title_and_part(doc: str) -> tuple[str, int]:
    """`name#2` is what the reader calls `(name); part 002`, and other scorers pair documents by that line."""
    match = re.fullmatch(r"(.+)#([1-9][0-9]{0,8})", doc)
    return (match[1], int(match[2])) if match else (doc, 0)


def _chain(mention: ChainMention) -> str:
    return str(mention.chain)

"""CoNLL-2012, CoNLL-U and OntoNotes files as input: a document at a time, so that a broken one costs no other."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice, pairwise
from typing import NamedTuple

from ..errors import InputError
from ..layers.marked import MarkedDocument
from ..layers.text import ArticleText, Original
from . import conll, conllu, ontonotes
from .characters import with_line_feeds, without_surrogates
from .extracted import Extracted, tokenized_article
from .naming import naming

_STARTS_WITH_TAG = re.compile(r"\s*+<")
_ROW = re.compile(r"[^\n]*\n|[^\n]+")


class TokenFormat(NamedTuple):
    read: Callable[[str, str, int], list[MarkedDocument]]
    """Takes the content, the file's name and the number of the content's first line."""
    document_start: re.Pattern[str]
    without_marks: Callable[[list[str], Sequence[int]], list[str]] | None = None
    """For a format that is exported too. It takes the lines, and the numbers of those that hold words."""


def token_format(content: str, suffix: str) -> TokenFormat | None:
    if ontonotes.BEGIN.match(content):
        return TokenFormat(ontonotes.read_ontonotes, ontonotes.NEW_DOCUMENT)
    if _STARTS_WITH_TAG.match(content):  # A response is SGML, though it has its input's name.
        return None
    content = with_line_feeds(content)
    if conll.BEGIN.search(content):
        return TokenFormat(conll.read_conll, conll.BEGIN, conll.without_marks)
    if conllu.BEGIN.match(content) or suffix == ".conllu":
        return TokenFormat(conllu.read_conllu, conllu.NEW_DOCUMENT, conllu.without_marks)
    return None


def token_articles(content: str, file: str, format: TokenFormat) -> Iterator[Extracted | InputError]:
    content, line = with_line_feeds(content), 1
    later_starts = (match.start() for match in islice(format.document_start.finditer(content), 1, None))
    for start, end in pairwise([0, *later_starts, len(content)]):
        try:
            documents, rows = format.read(content[start:end], file, line), rows_of(content[start:end])
            bounds = pairwise([line, *(each.line for each in documents[1:]), line + len(rows)])
            for document, (first, stop) in zip(documents, bounds, strict=False):
                with naming(f"{file}, line {document.line}"):
                    yield Extracted(document.doc, _article(document, format, rows[first - line : stop - line], first))
        except InputError as error:
            yield error
        line += content.count("\n", start, end)


def rows_of(content: str) -> list[str]:
    """The lines, with their ends."""
    return _ROW.findall(content)


def _article(document: MarkedDocument, format: TokenFormat, rows: list[str], first_line: int) -> ArticleText:
    article = tokenized_article(document)
    if not (format.without_marks and article.given):
        return article
    lines = tuple(word.line - first_line for word in document.words)
    original = Original(document.format, without_surrogates("".join(format.without_marks(rows, lines))), lines)
    return replace(article, given=article.given._replace(original=original))

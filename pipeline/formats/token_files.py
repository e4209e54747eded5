"""CoNLL-2012 and CoNLL-U files as input. They are read a document at a time, so that a broken one costs no other."""

import re
from collections.abc import Callable, Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from ..errors import InputError
from ..layers.marked import MarkedDocument
from . import conll, conllu
from .characters import with_line_feeds
from .extracted import Extracted, tokenized_article
from .naming import naming

_STARTS_WITH_TAG = re.compile(r"\s*+<")


class TokenFormat(NamedTuple):
    read: Callable[[str, str, int], list[MarkedDocument]]
    """Takes the content, the file's name and the number of the content's first line."""
    document_start: re.Pattern[str]


def token_format(content: str, suffix: str) -> TokenFormat | None:
    if _STARTS_WITH_TAG.match(content):  # A response is SGML, though it has its input's name.
        return None
    content = with_line_feeds(content)
    if conll.BEGIN.search(content):
        return TokenFormat(conll.read_conll, conll.BEGIN)
    if conllu.BEGIN.match(content) or suffix == ".conllu":
        return TokenFormat(conllu.read_conllu, conllu.NEW_DOCUMENT)
    return None


def token_articles(content: str, file: str, format: TokenFormat) -> Iterator[Extracted | InputError]:
    content, line = with_line_feeds(content), 1
    later_starts = (match.start() for match in islice(format.document_start.finditer(content), 1, None))
    for start, end in pairwise([0, *later_starts, len(content)]):
        try:
            for document in format.read(content[start:end], file, line):
                with naming(f"{file}, line {document.line}"):
                    yield Extracted(document.doc, tokenized_article(document))
        except InputError as error:
            yield error
        line += content.count("\n", start, end)

"""Reads the input files one at a time, and gives each article a name of its own."""

import logging
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from ..errors import InputError
from ..formats.folders import InputFile
from ..formats.settings import ReaderSettings
from ..formats.source import SourceArticle, SourceFile, read_file
from .sharding import shards

logger = logging.getLogger(__name__)
_MOST_WARNINGS = 10


class Entry(NamedTuple):
    """An article and its place in the input."""

    doc: str
    article: SourceArticle
    file: SourceFile
    input: InputFile


def read_files(
    inputs: Iterable[InputFile], settings: ReaderSettings, on_failure: Callable[[InputFile, InputError], None]
) -> Iterator[tuple[InputFile, SourceFile]]:
    unseen = {name for name in (settings.article, settings.identifier, settings.date, *settings.zones) if name}
    has_markup = False
    for each in inputs:
        try:
            file = read_file(each.path, each.name, settings)
        except InputError as error:
            on_failure(each, error)
        else:
            has_markup |= file.is_markup
            unseen = {name for name in unseen if not re.search(rf"[<\s\"']{re.escape(name)}\b", file.content, re.I)}
            yield each, file
    if unseen and has_markup:
        logger.warning(
            "No file has %s, which the reader's settings name. Check the spelling.", ", ".join(sorted(unseen))
        )


def shards_of(files: Iterable[tuple[InputFile, SourceFile]]) -> Iterator[list[Entry]]:
    return shards(_entries(files), lambda entry: (entry.doc, len(entry.article.text.text)))


def _entries(files: Iterable[tuple[InputFile, SourceFile]]) -> Iterator[Entry]:
    uses: Counter[str] = Counter()
    repeats = 0
    for each, file in files:
        for article in file.articles:
            doc = article.doc
            while doc in uses:
                uses[article.doc] += 1
                doc = f"{article.doc}~{uses[article.doc]}"
            uses[doc] = 1
            if doc != article.doc and (repeats := repeats + 1) <= _MOST_WARNINGS:
                logger.warning("The identifier '%s' comes again in %s; there it is '%s'.", article.doc, each.name, doc)
            yield Entry(doc, article, file, each)
    if repeats > _MOST_WARNINGS:
        logger.warning("%d more repeated identifiers were numbered likewise.", repeats - _MOST_WARNINGS)

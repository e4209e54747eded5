"""Reads the input files one at a time, gives each article a name of its own, and says what looks misread."""

import logging
import re
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import partial
from pathlib import PurePosixPath
from typing import NamedTuple

from ..errors import InputError
from ..formats.archives import Unpacker, Unreadable
from ..formats.folders import InputFile
from ..formats.inputs import unpacked_name
from ..formats.language import seems_foreign
from ..formats.settings import ReaderSettings
from ..formats.source import read_parts
from ..formats.source_file import SourceArticle, SourceFile
from .sharding import shards

logger = logging.getLogger(__name__)
_MOST_NAMED = 10


class Entry(NamedTuple):
    """An article and its place in the input."""

    doc: str
    article: SourceArticle
    file: SourceFile
    input: InputFile


def read_files(
    files: Iterable[InputFile],
    settings: ReaderSettings,
    on_failure: Callable[[InputFile, InputError], None],
    leaves_out: Callable[[InputFile, str], bool],
    skipped: list[str],
) -> Iterator[tuple[InputFile, SourceFile]]:
    """A file of an archive is an input of its own, and those that are left out join `skipped`."""
    notices = _Notices(settings)
    for each in files:
        unpacker = Unpacker(settings, partial(leaves_out, each), skipped)
        for file in read_parts(each.path, each.name, unpacker):
            if isinstance(file, Unreadable):
                on_failure(each._replace(name=file.name), file.error)
            else:
                notices.look_at(file)
                yield each._replace(name=file.name), file
    notices.announce()


class _Sample:
    """The first few names, and how many there are."""

    def __init__(self) -> None:
        self.names: list[str] = []
        self.count = 0

    def add(self, name: str) -> None:
        self.count += 1
        self.names += [name] if self.count <= _MOST_NAMED else []

    def __str__(self) -> str:
        return ", ".join(self.names) + (f" and {self.count - _MOST_NAMED:,} more" if self.count > _MOST_NAMED else "")


class _Notices:
    """What is said once for the run."""

    def __init__(self, settings: ReaderSettings) -> None:
        self._unseen = {
            name for name in (settings.article, settings.identifier, settings.date, *settings.zones) if name
        }
        self._has_markup = False
        self._guessed, self._foreign = _Sample(), _Sample()

    def look_at(self, file: SourceFile) -> None:
        self._has_markup |= file.is_markup
        self._unseen = {
            name for name in self._unseen if not re.search(rf"[<\s\"']{re.escape(name)}\b", file.content, re.I)
        }
        if file.is_guess and file.is_last:
            self._guessed.add(f"{file.name} ({file.encoding})")
        for article in file.articles:
            if seems_foreign(article.text):
                self._foreign.add(
                    file.name if file.is_last and len(file.articles) == 1 else f"{article.doc} in {file.name}"
                )

    def announce(self) -> None:
        if self._unseen and self._has_markup:
            logger.warning(
                "No file has %s, which the reader's settings name. Check the spelling.", ", ".join(sorted(self._unseen))
            )
        if self._guessed.count:
            logger.warning(
                "The encoding was guessed for %s. If letters look wrong, name it with --encoding.", self._guessed
            )
        if self._foreign.count:
            logger.warning("This does not seem to be English, the only language that mucoref knows: %s.", self._foreign)


def shards_of(files: Iterable[tuple[InputFile, SourceFile]]) -> Iterator[list[Entry]]:
    return shards(_entries(files), lambda entry: (entry.doc, len(entry.article.text.text)))


def _entries(files: Iterable[tuple[InputFile, SourceFile]]) -> Iterator[Entry]:
    repeats, unnamed = 0, _Sample()
    last_unnamed = None
    with closing(_Names()) as names:
        for each, file in files:
            stem = PurePosixPath(unpacked_name(file.name)).stem
            lacks_names = sum(article.doc == stem for article in file.articles) > 1
            if lacks_names and last_unnamed != (last_unnamed := file.name):
                unnamed.add(file.name)
            for article in file.articles:
                doc = names.take(article.doc)
                is_numbered = article.doc == stem and file.name == last_unnamed
                if doc != article.doc and not is_numbered and (repeats := repeats + 1) <= _MOST_NAMED:
                    logger.warning(
                        "The identifier '%s' comes again in %s; there it is '%s'.", article.doc, each.name, doc
                    )
                yield Entry(doc, article, file, each)
    if unnamed.count:
        logger.warning(
            "Articles of %s have no identifier, so they take the file's name and a number. "
            "If a field holds one, name it, as in --set reader.identifier=url.",
            unnamed,
        )
    if repeats > _MOST_NAMED:
        logger.warning("%d more repeated identifiers were numbered likewise.", repeats - _MOST_NAMED)


class _Names:
    """The names in use. SQLite moves them to a temporary file as they grow, so that millions take no memory."""

    def __init__(self) -> None:
        self._database = sqlite3.connect("", check_same_thread=False)
        self._database.execute("CREATE TABLE names (name TEXT PRIMARY KEY, uses INTEGER) WITHOUT ROWID")

    def take(self, wanted: str) -> str:
        name, run = wanted, self._database.execute
        while not run("INSERT OR IGNORE INTO names VALUES (?, 1)", (name,)).rowcount:
            run("UPDATE names SET uses = uses + 1 WHERE name = ?", (wanted,))
            name = f"{wanted}~{run('SELECT uses FROM names WHERE name = ?', (wanted,)).fetchone()[0]}"
        return name

    def close(self) -> None:
        self._database.close()

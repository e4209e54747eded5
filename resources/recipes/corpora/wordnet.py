"""WordNet 3.0 through nltk's reader, straight from the archive."""

import io
import warnings
from functools import cache
from typing import Any

import nltk.data
from nltk.corpus.reader.wordnet import WordNetCorpusReader
from nltk.data import SeekableUnicodeStreamReader

from .files import archive_files, data_path

ARCHIVE = "lexicons/wordnet-3.0/wordnet.tar.xz"


class _ArchiveReader(WordNetCorpusReader):
    def __init__(self) -> None:
        self._files = archive_files(ARCHIVE, "*")
        folder = str(data_path(f"corpora/{ARCHIVE}").parent.resolve())
        nltk.data.path.append(folder)  # nltk takes a corpus only from a folder on its data path
        with warnings.catch_warnings(action="ignore"):  # that it has no other languages
            super().__init__(folder, None)

    def open(self, file: str) -> Any:
        return SeekableUnicodeStreamReader(io.BytesIO(self._files[file]), "utf-8")

    def map_wn(self, version: str = "wordnet") -> None:
        """nltk would look for a downloaded WordNet to map this one to."""


@cache
def wordnet() -> Any:
    """An object like `nltk.corpus.wordnet`."""
    return _ArchiveReader()


@cache
def sense_counts() -> dict[str, int]:
    """How often the semantic concordance has each sense, by `Lemma.key()`. `Lemma.count()` is far slower."""
    with wordnet().open("index.sense") as lines:
        return {key: int(count) for key, _, _, count in map(str.split, lines.read().splitlines())}

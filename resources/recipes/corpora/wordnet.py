"""WordNet 3.0 through nltk's reader, straight from the archive."""

import io
import warnings
from collections.abc import Iterator
from functools import cache
from typing import Any

import nltk.data
from nltk.corpus.reader.wordnet import WordNetCorpusReader
from nltk.data import SeekableUnicodeStreamReader

from .files import archive_files, data_path

ARCHIVE = "lexicons/wordnet-3.0/wordnet.tar.xz"
PARTS_OF_SPEECH = {"noun": "n", "verb": "v", "adj": "a", "adv": "r"}
"""The name that files use for each, and the letter that nltk uses."""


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
    return {key: count for key, _, _, count in sense_index()}


def sense_index() -> Iterator[tuple[str, int, int, int]]:
    """For each sense of each word: its key, its synset's offset, its rank for the word, and its count."""
    with wordnet().open("index.sense") as file:
        for key, offset, rank, count in map(str.split, file.read().splitlines()):
            yield key, int(offset), int(rank), int(count)


def lexicographer_files() -> list[str]:
    """The classes of senses, such as `noun.person`, by number."""
    return wordnet()._lexnames


def own_senses(word: str, part_of_speech: str) -> list[Any]:
    """In order of frequency, less those of other words that this one could be an inflection of."""
    return list(dict.fromkeys(lemma.synset() for lemma in wordnet().lemmas(word, part_of_speech)))


def sense_uses(word: str, sense: Any) -> int:
    return sum(sense_counts().get(lemma.key(), 0) for lemma in sense.lemmas() if lemma.name().lower() == word)


def word_uses(word: str, part_of_speech: str = "n") -> int:
    return sum(sense_uses(word, sense) for sense in own_senses(word, part_of_speech))


def irregular_forms(part: str) -> list[tuple[str, str]]:
    """Each form with its lemma, for one of `PARTS_OF_SPEECH`."""
    with wordnet().open(f"{part}.exc") as file:
        return [(form, lemma) for form, lemma, *_ in map(str.split, file.read().splitlines())]


def lemma_names(part: str) -> list[str]:
    """Each sense's words in their own case, with `_` for a space, for one of `PARTS_OF_SPEECH`."""
    return [name for sense in wordnet().all_synsets(PARTS_OF_SPEECH[part]) for name in sense.lemma_names()]

"""What corpora and dictionaries say of a word's letter case. Words and pairs of words are found by hash."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntFlag, auto
from functools import cache

import numpy as np
from numpy.typing import NDArray

from ....pipeline.shipped import resource
from ...common.hashing import Hashes, ShortKeys, hash_words, rows_of
from ...common.learning.arrays import load_record

WORD_CASES = resource("models/word_cases.npz")
LOWER, CAPITALIZED, UPPER = range(3)
UNSEEN, NEVER, ALWAYS = 0, 1, 7


class Listed(IntFlag):
    """The dictionaries that have a word."""

    COMMON = auto()
    PROPER = auto()
    FIRST_NAME = auto()
    SURNAME = auto()
    PLACE = auto()
    TITLE = auto()
    DESIGNATOR = auto()
    VERB = auto()


NAME = Listed.PROPER | Listed.FIRST_NAME | Listed.SURNAME | Listed.PLACE


def case_of(word: str) -> int:
    if word.isupper() and len(word) > 1:
        return UPPER
    return LOWER if word == word.lower() else CAPITALIZED


def word_hashes(words: Sequence[str]) -> Hashes:
    return hash_words([word.lower() for word in words])


@dataclass(frozen=True)
class WordCases:
    """Columns in the order of `keys`. Row 0 is all zeros, and stands for anything unknown."""

    keys: ShortKeys
    habit: NDArray[np.uint8]
    """How often the word has a capital inside a sentence: from `NEVER` to `ALWAYS`, or `UNSEEN`."""
    support: NDArray[np.uint8]
    """The rounded logarithm of the number of documents behind `habit`."""
    opener: NDArray[np.uint8]
    """How often it starts a sentence, from 1 to 5, or 0 for too rare to tell."""
    listed: NDArray[np.uint8]
    """Its `Listed` flags."""
    capitals: NDArray[np.uint16]
    """A bit for each capital letter of its usual spelling with capitals, as in McDonald or NATO."""

    def rows(self, hashes: Hashes) -> NDArray[np.int64]:
        return rows_of(self.keys, hashes).clip(min=0)


@cache
def word_cases() -> WordCases:
    return load_record(WordCases, WORD_CASES)

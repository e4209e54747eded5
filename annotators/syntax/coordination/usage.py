"""How words are used, in the article itself and in the training corpora: their collocations and their contexts."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....pipeline.layers import TOKENS, Shard, Strings
from ....pipeline.shipped import resource
from ...common.columns import Integers
from ...common.hashing import Hashes, ShortKeys, hash_words, mixes, rows_of
from ...common.learning.arrays import load_arrays
from .words import PhraseWords

USAGE = resource("lexicons/word_usage.npz")
VECTOR_LENGTH = 127
Counter = Callable[[Integers, Hashes], Integers]
"""From phrase numbers and pair keys to counts."""


class PairCounts(NamedTuple):
    in_article: Counter
    in_corpora: Counter

    @classmethod
    def of(cls, words: PhraseWords) -> "PairCounts":
        articles = words.shard.bounds(TOKENS.name).searchsorted(words.start[words.first], "right") - 1
        return cls(
            lambda phrases, pairs: ArticlePairs(words.shard).count(articles[phrases], pairs),
            lambda _, pairs: documents_with(pairs),
        )


def stem_keys(forms: Strings) -> Hashes:
    """Alike for a word in any case and number, and for the last part of a hyphenated word."""
    return hash_words([form.lower().rpartition("-")[2].removesuffix("s") for form in forms.values])[forms.codes]


class ArticlePairs:
    """Every two adjacent tokens of a shard."""

    def __init__(self, shard: Shard) -> None:
        stems, articles = stem_keys(shard.strings(TOKENS, "form")), shard[TOKENS].article_of_rows()
        self.keys = np.sort(mixes(articles[1:], mixes(stems[:-1], stems[1:]))[np.diff(articles) == 0])

    def count(self, articles: Integers, pairs: Hashes) -> Integers:
        keys = mixes(articles, pairs)
        return self.keys.searchsorted(keys, "right") - self.keys.searchsorted(keys)


@cache
def _saved(name: str) -> NDArray[Any]:
    return load_arrays(USAGE, name)[name]


@cache
def _pairs() -> ShortKeys:
    return np.cumsum(_saved("pair_steps"), dtype=np.uint32)


def _look_up(keys: ShortKeys, values: NDArray[Any], wanted: Hashes) -> NDArray[Any]:
    """Zeros for a key that is not there."""
    rows = rows_of(keys, wanted)
    found = values[rows]
    found[rows < 0] = 0
    return found


def documents_with(pairs: Hashes) -> Integers:
    """In how many documents the first word stands before the second, as a noun."""
    return _look_up(_pairs(), _saved("pair_counts"), pairs).astype(np.int64)


def context_vectors(stems: Hashes) -> NDArray[np.int32]:
    """Of length `VECTOR_LENGTH`, or zero for a rare word. Whole numbers give the same sums on every machine."""
    return _look_up(_saved("stems"), _saved("vectors"), stems).astype(np.int32)


def habits(stems: Hashes) -> NDArray[np.uint8]:
    """How often each word modifies a noun, and how often it is modified: from 1 for seldom, or 0 for a rare word."""
    return _look_up(_saved("stems"), _saved("habits"), stems)

"""Which words mean much the same, from a table of word vectors."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np

from ....pipeline.shipped import resource
from ...common.compiled import compiled
from ...common.learning.arrays import load_arrays
from ..common.ranking import Array

WORD_MEANINGS = resource("lexicons/word_meanings.npz")
LENGTH = 127
"""Of every vector but the first, which is zero and stands for an unknown word."""


class Meanings(NamedTuple):
    rows: dict[str, int]
    vectors: Array
    clusters: Array


@cache
def meanings() -> Meanings:
    saved = load_arrays(WORD_MEANINGS)
    words = saved["words"].tobytes().decode().split("\n")
    return Meanings(dict(zip(words, range(len(words)), strict=True)), saved["vectors"], saved["clusters"])


@compiled
def similarity(vectors: Array, one: int, other: int) -> int:
    """The cosine in tenths, from 1 up; 0 if a word is unknown."""
    if one == 0 or other == 0:
        return 0
    total: Any = np.int32(0)
    for column in range(vectors.shape[1]):
        total += np.int32(vectors[one, column]) * np.int32(vectors[other, column])
    return 1 + max(10 * total // (LENGTH * LENGTH), 0)

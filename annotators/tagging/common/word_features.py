"""What can be told of a word from its spelling, as one row of integers."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from ....pipeline.shipped import resource
from ...common.compiled import compiled
from ...common.hashing import ZERO, Hashes, mix, packed, rows_of
from ...common.learning.arrays import load_arrays

WORD_CLASSES = resource("models/word_classes.npz")

# The columns. Hashes treat all digits alike, and those of affixes ignore case.
EXACT, LOWER, CASE, SHAPE, WORD_CLASS, PREFIX, SUFFIX = 0, 1, 2, 3, 4, 5, 8
PREFIXES, SUFFIXES = 3, 5
# The kinds of characters, and the values of CASE.
SMALL, CAPITAL, DIGIT, SIGN, ALL_CAPITALS = range(5)

_LAST_LISTED = 0x500  # Latin, Greek and Cyrillic; any later character counts as a sign.


def word_features(words: Sequence[str]) -> Hashes:
    features = spelling_features(words)
    keys, classes = _word_classes()
    rows = rows_of(keys, features[:, LOWER])
    features[:, WORD_CLASS] = np.where(rows >= 0, classes[rows], 0)
    return features


def spelling_features(words: Sequence[str]) -> Hashes:
    """All features but WORD_CLASS."""
    return _spell(*packed(words), *_characters())


@cache
def _word_classes() -> tuple[NDArray[np.uint32], NDArray[np.uint16]]:
    saved = load_arrays(WORD_CLASSES)
    return np.cumsum(saved["key_steps"], dtype=np.uint32), saved["classes"]


@cache
def _characters() -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The kind of each character, and the distance to its small letter."""
    characters = list(map(chr, range(_LAST_LISTED)))
    kinds = [
        CAPITAL if each.isupper() else SMALL if each.isalpha() else DIGIT if each.isdigit() else SIGN
        for each in characters
    ]
    return np.array([*kinds, SIGN]), np.array([*(ord(each.lower()[0]) - ord(each) for each in characters), 0])


@compiled
def _spell(
    points: NDArray[np.uint32], bounds: NDArray[np.int64], kinds: NDArray[np.int64], to_small: NDArray[np.int64]
) -> Hashes:
    features = np.zeros((len(bounds) - 1, SUFFIX + SUFFIXES), np.int64)
    small = np.empty(len(points), np.int64)
    for word in range(len(features)):
        start, end = bounds[word], bounds[word + 1]
        exact = lower = shape = suffix = capitals = smalls = digits = ZERO
        last_mark = -1
        for at in range(start, end):
            listed = min(int(points[at]), _LAST_LISTED)
            kind = kinds[listed]
            point = 48 if kind == DIGIT else np.int64(points[at])
            small[at] = point + to_small[listed]
            exact, lower = mix(exact, point), mix(lower, small[at])
            capitals, smalls, digits = capitals + (kind == CAPITAL), smalls + (kind == SMALL), digits + (kind == DIGIT)
            mark = listed if kind == SIGN else kind
            if mark != last_mark:
                shape, last_mark = mix(shape, mark), mark
            if at - start < PREFIXES:
                features[word, PREFIX + at - start] = lower
        for length in range(SUFFIXES):
            suffix = mix(suffix, small[end - 1 - length] if length < end - start else 0)
            features[word, SUFFIX + length] = suffix
        features[word, EXACT], features[word, LOWER], features[word, SHAPE] = exact, lower, shape
        features[word, CASE] = _case(capitals, smalls, digits)
    return features


@compiled
def _case(capitals: int, smalls: int, digits: int) -> int:
    if digits:
        return DIGIT
    if capitals:
        return ALL_CAPITALS if capitals > 1 and not smalls else CAPITAL
    return SMALL if smalls else SIGN

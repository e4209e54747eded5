"""Seven measures of how alike two nouns are in WordNet, after Pedersen's WordNet::Similarity."""

import math
from collections.abc import Callable
from difflib import SequenceMatcher
from functools import cache, lru_cache
from itertools import product
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....pipeline.shipped import resource
from ...common.columns import Integers
from ...common.compiled import compiled
from ...common.learning.arrays import load_arrays
from ...common.vocabulary.nouns import singular

TAXONOMY = resource("lexicons/wordnet_taxonomy.npz")
GLOSSES = resource("lexicons/wordnet_glosses.npz")
Measure = Literal["path", "lch", "res", "lin", "jcn", "lesk", "vector"]
Vectors = NDArray[np.float32]

_DEPTH = 20
"""The nodes on the longest path from a noun to the root."""
_VECTOR_WIDTH = 256
_cached = lru_cache(maxsize=1 << 14)


class Lists(NamedTuple):
    """Lists of numbers, end to end."""

    bounds: Integers
    members: Integers

    def of(self, row: int) -> list[int]:
        return self.members[self.bounds[row] : self.bounds[row + 1]].tolist()


@cache
def _taxonomy() -> dict[str, NDArray[np.generic]]:
    return load_arrays(TAXONOMY)


@cache
def _lists(name: str) -> Lists:
    saved = _taxonomy() if name in _taxonomy() else load_arrays(GLOSSES)
    return Lists(np.append(0, np.cumsum(saved[f"{name}_sizes"], dtype=np.int64)), saved[name].astype(np.int64))


@cache
def _nouns() -> dict[str, int]:
    return {word: row for row, word in enumerate(_taxonomy()["words"].tobytes().decode().split())}


def _senses(word: str) -> list[int]:
    rows = (_nouns().get(form) for form in dict.fromkeys((word.lower(), singular(word))))
    return [sense for row in rows if row is not None for sense in _lists("senses").of(row)]


@_cached
def _ancestors(sense: int) -> dict[int, int]:
    """The sense and all above it, each with the fewest steps that lead there."""
    steps = {sense: 0}
    for parent in _lists("parents").of(sense):
        for above, distance in _ancestors(parent).items():
            steps[above] = min(steps.get(above, _DEPTH), distance + 1)
    return steps


def _path(first: int, second: int) -> float:
    up, down = _ancestors(first), _ancestors(second)
    return 1 / (1 + min(up[above] + down[above] for above in up.keys() & down.keys()))


def _leacock_chodorow(first: int, second: int) -> float:
    return math.log(2 * _DEPTH * _path(first, second))


def _information(sense: int) -> float:
    return float(_taxonomy()["information"][sense])


def _resnik(first: int, second: int) -> float:
    return max(map(_information, _ancestors(first).keys() & _ancestors(second).keys()))


def _lin(first: int, second: int) -> float:
    return 1.0 if first == second else 2 * _resnik(first, second) / (_information(first) + _information(second))


def _jiang_conrath(first: int, second: int) -> float:
    return 1 / max(_information(first) + _information(second) - 2 * _resnik(first, second), 0.001)


@_cached
def _extended_gloss(sense: int) -> list[int]:
    """The content words of the sense's gloss and of those of its hypernyms, hyponyms, parts and wholes."""
    related = (sense, *_lists("parents").of(sense), *_lists("relatives").of(sense))
    return [word for each in related for word in _lists("glosses").of(each)]


def _lesk(first: int, second: int) -> float:
    """An overlap of n words in a row counts n squared."""
    overlaps = SequenceMatcher(None, _extended_gloss(first), _extended_gloss(second), autojunk=False)
    return sum(block.size**2 for block in overlaps.get_matching_blocks())


@cache
def _word_vectors() -> Vectors:
    """Which words each word shares glosses with, in a random projection, which keeps the angles between them."""
    glosses = _lists("glosses")
    signs = np.random.RandomState(0).randint(0, 2, (glosses.members.max() + 1, _VECTOR_WIDTH), np.int8) * 2 - 1
    vectors = _sum_neighbours(glosses.bounds, glosses.members, signs.astype(np.float32))
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(min=1)


@compiled
def _sum_neighbours(bounds: Integers, words: Integers, own: Vectors) -> Vectors:
    sums = np.zeros_like(own)
    for gloss in range(len(bounds) - 1):
        for word in words[bounds[gloss] : bounds[gloss + 1]]:
            for neighbour in words[bounds[gloss] : bounds[gloss + 1]]:
                for axis in range(own.shape[1]):
                    sums[word, axis] += own[neighbour, axis]
    return sums


@_cached
def _gloss_vector(sense: int) -> Vectors:
    total = _word_vectors()[_extended_gloss(sense)].sum(axis=0)
    return total / (np.linalg.norm(total) or 1)


def _vector(first: int, second: int) -> float:
    return float(_gloss_vector(first) @ _gloss_vector(second))


_MEASURES: dict[Measure, Callable[[int, int], float]] = {
    "path": _path,
    "lch": _leacock_chodorow,
    "res": _resnik,
    "lin": _lin,
    "jcn": _jiang_conrath,
    "lesk": _lesk,
    "vector": _vector,
}


@lru_cache(maxsize=1 << 16)
def similarity(measure: Measure, first: str, second: str) -> float:
    """That of the two most similar senses; NaN if WordNet lacks either noun."""
    return max((_MEASURES[measure](*pair) for pair in product(_senses(first), _senses(second))), default=math.nan)

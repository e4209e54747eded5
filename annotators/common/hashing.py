"""64-bit hashes of words and of their conjunctions: the same in every process, unlike Python's own."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .columns import Integers
from .compiled import compiled

Hashes = NDArray[np.int64]
ShortKeys = NDArray[np.uint32]
ZERO: Any = np.int64(0)
"""For an argument of a compiled function, which numba would compile once more for a literal."""


def _mix(seed: Any, value: Any) -> Any:
    """The hash of a pair of integers; it is never 0, which stands for an absent feature."""
    mixed = (seed * 0x2545F4914F6CDD1D + value + 1) * 0x5851F42D4C957F2D
    return (mixed ^ ((mixed >> 29) & 0x7FFFFFFFF)) * 0x14057B7EF767814F | 1 << 62


mix = compiled(_mix)


def mixes(seeds: ArrayLike, values: ArrayLike) -> Hashes:
    """`mix` over arrays. By numpy, since numba would load one more function for each shape."""
    return _mix(np.asarray(seeds, np.int64), np.asarray(values, np.int64))


@compiled
def hash_range(points: NDArray[np.uint32], start: int, end: int) -> int:
    result = mix(ZERO, ZERO)
    for index in range(start, end):
        result = mix(result, np.int64(points[index]))
    return result


def code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def packed(words: Sequence[str]) -> tuple[NDArray[np.uint32], NDArray[np.int64]]:
    """The words' code points end to end, and the bounds of each word in them."""
    bounds = np.zeros(len(words) + 1, np.int64)
    np.cumsum(np.fromiter(map(len, words), np.int64, len(words)), out=bounds[1:])
    return code_points("".join(words)), bounds


def hash_words(words: Sequence[str]) -> Hashes:
    return _hash_packed(*packed(words))


@compiled
def _hash_packed(points: NDArray[np.uint32], bounds: NDArray[np.int64]) -> Hashes:
    hashes = np.empty(len(bounds) - 1, np.int64)
    for word in range(len(hashes)):
        hashes[word] = hash_range(points, bounds[word], bounds[word + 1])
    return hashes


def hash_table(keys: Hashes) -> NDArray[np.int64]:
    """An open-addressed table of distinct non-zero keys, for `find`. Each slot holds a key and its index."""
    return _fill(empty_table(len(keys)), keys)


def empty_table(most_keys: int) -> NDArray[np.int64]:
    return np.zeros((1 << (2 * most_keys).bit_length(), 2), np.int64)


@compiled
def _fill(table: NDArray[np.int64], keys: Hashes) -> NDArray[np.int64]:
    for index in range(len(keys)):
        put(table, keys[index], index)
    return table


@compiled
def put(table: NDArray[np.int64], key: int, index: int) -> None:
    slot = _slot(table, key)
    table[slot, 0], table[slot, 1] = key, index


@compiled
def _slot(table: NDArray[np.int64], key: int) -> int:
    mask = len(table) - 1
    slot = (key >> 24) & mask
    while table[slot, 0] != key and table[slot, 0] != 0:
        slot = (slot + 1) & mask
    return slot


@compiled
def find(table: NDArray[np.int64], key: int) -> int:
    """The key's index, or -1."""
    slot = _slot(table, key)
    return table[slot, 1] if table[slot, 0] != 0 else -1


@compiled
def find_all(table: NDArray[np.int64], keys: Hashes) -> NDArray[np.int64]:
    indexes = np.empty(len(keys), np.int64)
    for index in range(len(keys)):
        indexes[index] = find(table, keys[index])
    return indexes


def short_keys(hashes: Hashes) -> ShortKeys:
    return (hashes >> 24).astype(np.uint32)


def rows_of(keys: ShortKeys, hashes: Hashes) -> Integers:
    """Each hash's row among the sorted keys, or -1."""
    wanted = short_keys(hashes)
    rows = keys.searchsorted(wanted).clip(max=len(keys) - 1)
    return np.where(keys[rows] == wanted, rows, -1)

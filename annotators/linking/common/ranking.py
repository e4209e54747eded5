"""A linear model that ranks an item's options by hashed conjunctions of their attributes."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from ....pipeline.errors import UsageError, choices_advice
from ...common.columns import changes
from ...common.compiled import compiled

Array = NDArray[Any]
_MOST_PARTS = 4
_BATCH = 2048


def batches(rows: Array) -> list[Array]:
    """At least one. The features of a whole book would not fit in memory, nor a shard's in the cache."""
    return np.split(rows, range(_BATCH, len(rows), _BATCH))


class Options(NamedTuple):
    """Row `r` offers `other[r]` to `own[r]`. An item's rows are adjacent; one that offers it itself stands for none."""

    items: NDArray[np.int32]
    """A row of attributes for each item."""
    own: NDArray[np.int32]
    other: NDArray[np.int32]
    between: NDArray[np.int16]
    """A row of attributes for each option."""

    def starts(self) -> Array:
        """The first row of each item's options."""
        return np.flatnonzero(changes(self.own))

    def groups(self) -> Array:
        """For each row, the number of its item among those that have options."""
        return np.cumsum(changes(self.own)) - 1

    def best(self, scores: Array) -> Array:
        """The first row with the highest score, for each item that has options."""
        groups = self.groups()
        top = np.flatnonzero(scores == np.maximum.reduceat(scores, self.starts())[groups])
        return top[changes(groups[top])]

    def shares(self, scores: Array) -> Array:
        """Each option's probability among those of its item."""
        starts, groups = self.starts(), self.groups()
        odds = np.exp(scores - np.maximum.reduceat(scores, starts)[groups])
        return odds / np.add.reduceat(odds, starts)[groups]


class Templates:
    """A template names up to four attributes: `a.x` is the item's, `b.x` the option's, and a bare name is the pair's.

    `alone` serves the option that stands for none. Features are hashed by their names, so order does not matter.
    """

    def __init__(
        self, item: Sequence[str], between: Sequence[str], paired: Sequence[str], alone: Sequence[str], bits: int
    ) -> None:
        self.attributes = [*(f"a.{name}" for name in item), *(f"b.{name}" for name in item), *between, ""]
        self.paired, self.alone, self.bits = paired, alone, bits
        self._tables = self._table(paired, ""), self._table(alone, "alone")
        self.columns = self._tables[0][:, 1:]
        """For each template of `paired`, the places of its parts in `attributes`."""

    def _table(self, templates: Sequence[str], salt: str) -> NDArray[np.int64]:
        table = np.full((len(templates), _MOST_PARTS + 1), len(self.attributes) - 1)
        for row, template in zip(table, templates, strict=True):
            columns = self._columns(template)
            row[: len(columns) + 1] = crc32(f"{salt}{template}".encode()), *columns
        return table

    def _columns(self, template: str) -> list[int]:
        names, known = template.split(), self.attributes[:-1]
        if not 0 < len(names) <= _MOST_PARTS:
            problem = f"The feature '{template}' has {len(names)} attributes."
            raise UsageError("bad-feature", problem, f"Give it 1 to {_MOST_PARTS}.")
        if unknown := [name for name in names if name not in known]:
            problem = f"The feature '{template}' has the unknown attribute '{unknown[0]}'."
            raise UsageError("bad-feature", problem, choices_advice(unknown[0], known))
        return list(map(known.index, names))

    def buckets(self, options: Options, rows: Array) -> NDArray[np.int32]:
        """The features of these rows, padded with 0."""
        buckets = np.zeros((len(rows), max(len(self.paired), len(self.alone))), np.int32)
        _fill_buckets(*options, np.asarray(rows, np.int64), *self._tables, self.bits, buckets)
        return buckets


@compiled
def _fill_buckets(
    items: Array,
    own: Array,
    other: Array,
    between: Array,
    rows: Array,
    paired: Array,
    alone: Array,
    bits: int,
    buckets: Array,
) -> None:
    width = items.shape[1]
    values = np.empty(2 * width + between.shape[1] + 1, np.int64)
    values[-1] = 0
    for place in range(len(rows)):
        row = rows[place]
        item, option = own[row], other[row]
        for attribute in range(width):
            values[attribute], values[width + attribute] = items[item, attribute], items[option, attribute]
        for attribute in range(between.shape[1]):
            values[2 * width + attribute] = between[row, attribute]
        table = alone if item == option else paired
        for each in range(len(table)):
            mixed = table[each, 0] + values[table[each, 1]] * 0x2545F4914F6CDD1D
            mixed += values[table[each, 2]] * 0x5851F42D4C957F2D + values[table[each, 3]] * 0x14057B7EF767814F
            mixed += values[table[each, 4]] * 0x369DEA0F31A53F85
            mixed = (mixed ^ (mixed >> 32)) * 0x62A9D9ED799705F5
            buckets[place, each] = max((mixed >> 40) & ((1 << bits) - 1), 1)


@dataclass(frozen=True)
class Weights:
    """One 8-bit weight for each bucket, so that sums are exact and the same on every machine."""

    steps: NDArray[np.int8]
    scale: float

    @classmethod
    def rounded(cls, weights: Array) -> "Weights":
        scale = float(np.abs(weights).max()) / 127 or 1.0
        return cls(np.round(weights / scale).astype(np.int8), scale)

    def plus(self, change: Array) -> "Weights":
        return Weights.rounded(self.steps * self.scale + change)

    def of(self, buckets: Array) -> Array:
        return self.steps[buckets] * np.float32(self.scale)

    def sums(self, buckets: Array) -> Array:
        return _sums(self.steps, buckets) * self.scale

    def scores(self, templates: Templates, options: Options, rows: Array | None = None) -> Array:
        """A logit for each of these rows, or for all."""
        rows = np.arange(len(options.own)) if rows is None else rows
        return np.concatenate([self.sums(templates.buckets(options, batch)) for batch in batches(rows)])


@compiled
def _sums(steps: Array, buckets: Array) -> Array:
    sums = np.empty(len(buckets), np.int32)
    for row in range(len(buckets)):
        total = 0
        for column in range(buckets.shape[1]):
            total += steps[buckets[row, column]]
        sums[row] = total
    return sums

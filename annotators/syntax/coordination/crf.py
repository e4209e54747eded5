"""A trained CRF as arrays, and its best well-formed reading of each phrase."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ...common.columns import Integers
from ...common.compiled import compiled
from ...common.hashing import Hashes
from ...common.learning.arrays import load_arrays, save_arrays
from ...common.learning.linear import LinearModel
from .words import PhraseWords, Readings

# A word's state says where it stands in the reading. That of the conjunction tells the right conjunct whether the left
# one is a single word, since conjuncts tend to be equally long.
BEFORE, FIRST, LEFT, AFTER_ONE, AFTER_MANY, RIGHT, LAST, AFTER = range(8)
STATES = ("before", "first", "left", "after one", "after many", "right", "last", "after")
PAPER_LABELS = ("S", "C", "C", "CC", "CC", "C", "C", "S")
_PREVIOUS = np.array(
    [
        *[(BEFORE, BEFORE, BEFORE)] * 2,
        (FIRST, LEFT, LEFT),
        (FIRST, FIRST, FIRST),
        (LEFT, LEFT, LEFT),
        *[(AFTER_ONE, AFTER_MANY, RIGHT)] * 2,
        (LAST, AFTER, AFTER),
    ]
)
"""For each state, those that it may follow, repeated to fill the row."""
_IMPOSSIBLE = -(1 << 50)


def states(words: PhraseWords, readings: Readings) -> Integers:
    first, last = (each[words.phrase] for each in readings)
    rows, is_middle = words.rows, words.side == 1
    cases = {
        BEFORE: rows < first,
        FIRST: rows == first,
        LEFT: words.side == 0,
        AFTER_ONE: is_middle & (rows == first + 1),
        AFTER_MANY: is_middle,
        RIGHT: rows < last,
        LAST: rows == last,
    }
    return np.select(list(cases.values()), list(cases), AFTER)


@dataclass(frozen=True)
class Crf:
    classes: Sequence[str]
    """The feature classes that it was trained with."""
    words: LinearModel
    transitions: NDArray[np.int64]

    @classmethod
    def load(cls, path: Path) -> "Crf":
        saved = load_arrays(path)
        words = LinearModel(STATES, saved["keys"], saved["weights"], np.zeros(len(STATES), np.int32), 1.0)
        return cls(saved["classes"].tolist(), words, saved["transitions"])

    def save(self, path: Path) -> None:
        words = self.words
        save_arrays(path, classes=self.classes, keys=words.keys, weights=words.weights, transitions=self.transitions)

    def read(self, words: PhraseWords, features: Hashes) -> Readings:
        return best_readings(words.first, words.conjunction, words.last, self.words.scores(features), self.transitions)


@compiled
def best_readings(
    firsts: Integers, middles: Integers, lasts: Integers, scores: NDArray[np.int32], transitions: NDArray[np.int64]
) -> Readings:
    """Viterbi search over the paths that spell `S* C+ CC C+ S*`."""
    starts, ends = firsts.copy(), lasts.copy()
    best, came_from = np.zeros(scores.shape, np.int64), np.zeros(scores.shape, np.int64)
    for phrase in range(len(firsts)):
        first, middle, last = firsts[phrase], middles[phrase], lasts[phrase]
        for row in range(first, last + 1):
            for state in range(len(transitions)):
                total = 0 if row == first and state <= FIRST else _IMPOSSIBLE
                for previous in _PREVIOUS[state]:
                    if row > first and best[row - 1, previous] + transitions[previous, state] > total:
                        total, came_from[row, state] = best[row - 1, previous] + transitions[previous, state], previous
                fits = (row == middle) == (AFTER_ONE <= state <= AFTER_MANY)
                best[row, state] = total + scores[row, state] if fits else _IMPOSSIBLE
        state = LAST if best[last, LAST] >= best[last, AFTER] else AFTER
        for row in range(last, first - 1, -1):
            if state == FIRST:
                starts[phrase] = row
            elif state == LAST:
                ends[phrase] = row
            state = came_from[row, state]
    return starts, ends

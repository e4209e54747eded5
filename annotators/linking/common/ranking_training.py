"""Trains the weights of a ranking: a softmax over each item's options, any right one of which will do."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...common.compiled import compiled
from .ranking import Array, Options, Templates

RIGHT, WRONG, UNKNOWN = 1, 0, -1
_ROWS_A_STEP, _NEGLIGIBLE = 1500, 0.004
_DAMPING = 2.0
"""Keeps the first steps of a rare feature small."""


class Labelled(NamedTuple):
    options: Options
    labels: Array
    importance: Array
    """For each item, its weight in each of the models that are trained side by side."""
    offsets: Array | None = None
    """Scores that the options have already, to which the weights are a correction."""


class Learner:
    """AdaGrad. scikit-learn has no such softmax, and would need every feature of every option in memory."""

    def __init__(self, bits: int, models: int, rate: float) -> None:
        self._state = np.zeros((1 << bits, 2, models), np.float32)
        """Each bucket's weights beside its summed squared gradients, so that one read of memory fetches both."""
        self._state[:, 1], self._rate = _DAMPING, rate

    @property
    def weights(self) -> Array:
        """A row for each model."""
        return self._state[:, 0].T

    def learn(self, buckets: Array, offsets: Array, labels: Array, bounds: Array, importance: Array) -> None:
        """Item `i` has the rows from `bounds[i]` to `bounds[i + 1]`."""
        arrays = offsets.astype(np.float32), labels.astype(np.int8), bounds, importance.astype(np.float32)
        _learn(self._state, buckets, *arrays, self._rate)


def fit_ranking(templates: Templates, batches: Sequence[Labelled], passes: int, rate: float) -> Array:
    """A row of weights for each model."""
    learner, random = Learner(templates.bits, batches[0].importance.shape[1], rate), np.random.default_rng(0)
    for _ in range(passes):
        steps = [(batch, rows) for batch in batches for rows in _shuffled_rows(batch, random)]
        for (options, labels, importance, offsets), rows in map(steps.__getitem__, random.permutation(len(steps))):
            bounds = np.flatnonzero(np.diff(options.own[rows], prepend=-1, append=-1))
            known = np.zeros(len(rows)) if offsets is None else offsets[rows]
            items = options.own[rows[bounds[:-1]]]
            learner.learn(templates.buckets(options, rows), known, labels[rows], bounds, importance[items])
    return learner.weights


def _shuffled_rows(batch: Labelled, random: np.random.Generator) -> list[Array]:
    """The known options of the items that have a right and a wrong one, in runs of whole items."""
    own, size = batch.options.own, len(batch.options.items)
    has_right, has_wrong = (np.bincount(own, batch.labels == each, size) > 0 for each in (RIGHT, WRONG))
    rows = np.flatnonzero((has_right & has_wrong)[own] & (batch.labels != UNKNOWN)).astype(np.int32)
    rows = rows[np.argsort(random.permutation(size)[own[rows]], kind="stable")]
    starts = np.flatnonzero(np.diff(own[rows], prepend=-1))
    return np.split(rows, starts[np.flatnonzero(np.diff(starts // _ROWS_A_STEP)) + 1]) if len(rows) else []


@compiled
def _learn(
    state: Array, buckets: Array, offsets: Array, labels: Array, bounds: Array, importance: Array, rate: float
) -> None:
    scores = np.zeros((len(buckets), state.shape[2]))
    for item in range(len(bounds) - 1):
        low, high = bounds[item], bounds[item + 1]
        for row in range(low, high):
            for column in range(buckets.shape[1]):
                for model in range(state.shape[2]):
                    scores[row, model] += state[buckets[row, column], 0, model]
        for model in range(state.shape[2]):
            logits = scores[low:high, model] + offsets[low:high]
            odds = np.exp(logits - logits.max()) + 1e-30
            right = odds * (labels[low:high] == RIGHT)
            gradients = importance[item, model] * (right / right.sum() - odds / odds.sum())
            for row in range(low, high):
                if abs(gradients[row - low]) > _NEGLIGIBLE:
                    _step(state, buckets[row], model, gradients[row - low], rate)


@compiled
def _step(state: Array, buckets: Array, model: int, gradient: float, rate: float) -> None:
    for bucket in buckets:
        if bucket:
            state[bucket, 1, model] += gradient * gradient
            state[bucket, 0, model] += rate * gradient / np.sqrt(state[bucket, 1, model])

"""Trains the chunker as an averaged structured perceptron with a margin."""

import numpy as np
from numpy.typing import NDArray

from ....pipeline.layers import Shard
from ...common.columns import Integers
from ...common.compiled import compiled
from ...common.hashing import find_all, hash_table
from ...common.learning.linear import LinearModel, eight_bit
from ...common.schemas.tags import CHUNKS
from ..common.context import features
from .annotator import (
    FIRST,
    LABELS,
    LAST,
    MIDDLE,
    ONLY,
    OUTSIDE,
    TEMPLATES,
    best_labels,
    tagged_context,
    transition_keys,
)

EPOCHS = 8
MARGIN = 80
MIN_COUNT = 2
MAX_FEATURES = 120_000


def train_chunker(shard: Shard) -> LinearModel:
    """The shard has predicted `pos` and gold `chunks`."""
    (slots, types, tags, columns), bounds = tagged_context(shard)
    found = features(types, tags, columns, slots, TEMPLATES)
    keys, counts = np.unique(found, return_counts=True)
    keys = np.append(transition_keys(), keys[counts >= MIN_COUNT])
    rows = find_all(hash_table(keys), found.ravel()).reshape(found.shape)
    random = np.random.default_rng(0)
    order = np.concatenate([random.permutation(len(bounds) - 1) for _ in range(EPOCHS)])
    weights = _perceptron(rows, _gold_labels(shard, len(slots)), bounds, order, len(keys), MARGIN)
    kept = np.sort(np.argsort(-np.abs(weights).max(axis=1), kind="stable")[:MAX_FEATURES])
    steps, scale = eight_bit(weights)
    return LinearModel(LABELS, keys[kept], steps[kept], np.zeros(len(LABELS), np.int32), scale)


def _gold_labels(shard: Shard, tokens: int) -> Integers:
    labels = np.full(tokens, OUTSIDE)
    for start, end in zip(shard.array(CHUNKS, "start"), shard.array(CHUNKS, "end"), strict=True):
        labels[start:end] = ONLY if end - start == 1 else [FIRST, *[MIDDLE] * (end - start - 2), LAST]
    return labels


@compiled
def _perceptron(
    rows: Integers, gold: Integers, bounds: Integers, order: Integers, size: int, margin: int
) -> NDArray[np.float64]:
    """`rows` has each token's rows of weights, or -1. The first rows of weights are the transitions."""
    weights = np.zeros((size, MIDDLE + 1), np.int32)
    timed_updates = np.zeros(weights.shape, np.int64)
    for step, sentence in enumerate(order):
        start, end = bounds[sentence], bounds[sentence + 1]
        scores = np.zeros((end - start, MIDDLE + 1), np.int32)
        for token in range(start, end):
            scores[token - start, gold[token]] = -margin
            for row in rows[token]:
                for label in range(MIDDLE + 1 if row >= 0 else 0):
                    scores[token - start, label] += weights[row, label]
        guessed = best_labels(scores, weights, np.array([0, end - start]))
        for labels, change in ((gold[start:end], 1), (guessed, -1)):
            for index, label in enumerate(labels):
                _update(weights, timed_updates, labels[index - 1] if index else OUTSIDE, label, change, step)
                if guessed[index] != gold[start + index]:
                    for row in rows[start + index]:
                        _update(weights, timed_updates, row, label, change, step)
    return weights - timed_updates / len(order)


@compiled
def _update(weights: NDArray[np.int32], timed_updates: Integers, row: int, label: int, change: int, step: int) -> None:
    if row >= 0:
        weights[row, label] += change
        timed_updates[row, label] += change * step

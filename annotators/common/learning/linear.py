"""A linear classifier over hashed features, stored as arrays."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..columns import Integers
from ..compiled import compiled
from ..hashing import Hashes, find, hash_table, mix
from .arrays import load_arrays, save_arrays


@dataclass(frozen=True)
class LinearModel:
    """Weights are 8-bit integers, so sums are exact and the same on every machine. `scale` turns them into logits."""

    classes: Sequence[str]
    keys: Hashes
    weights: NDArray[np.int8]
    bias: NDArray[np.int32]
    scale: float

    @classmethod
    def load(cls, path: Path) -> "LinearModel":
        saved = load_arrays(path)
        return cls(saved["classes"].tolist(), saved["keys"], saved["weights"], saved["bias"], float(saved["scale"]))

    def save(self, path: Path) -> None:
        save_arrays(path, classes=self.classes, keys=self.keys, weights=self.weights, bias=self.bias, scale=self.scale)

    @cached_property
    def table(self) -> NDArray[np.int64]:
        return hash_table(self.keys)

    def scores(self, features: Hashes) -> NDArray[np.int32]:
        """A score for each class, for each row of feature hashes."""
        return _score_rows(self.table, self.weights, self.bias, features)


@cache
def shipped_model(path: Path) -> LinearModel:
    """Read once in a process, so not for a user's file, which may change."""
    return LinearModel.load(path)


def eight_bit(weights: NDArray[Any]) -> tuple[NDArray[np.int8], float]:
    """The weights in whole steps, and the size of a step."""
    scale = float(np.abs(weights).max()) / 127
    return np.ascontiguousarray(np.round(weights / scale), np.int8), scale


@compiled
def add_weights(
    table: NDArray[np.int64], weights: NDArray[np.int8], features: Hashes, scores: NDArray[np.int32]
) -> None:
    """Adds one example's feature weights to its scores, for decoders that go token by token."""
    for feature in features:
        row = find(table, feature)
        if row >= 0:
            for label in range(len(scores)):
                scores[label] += weights[row, label]


@compiled
def _score_rows(
    table: NDArray[np.int64], weights: NDArray[np.int8], bias: NDArray[np.int32], features: Hashes
) -> NDArray[np.int32]:
    scores = np.empty((len(features), len(bias)), np.int32)
    for example in range(len(features)):
        for label in range(len(bias)):
            scores[example, label] = bias[label]
        add_weights(table, weights, features[example], scores[example])
    return scores


@compiled
def argmax(values: NDArray[Any]) -> int:
    """The first place of the highest value. Numba's own would import scipy.linalg at every start."""
    best = 0
    for place in range(1, len(values)):
        if values[place] > values[best]:
            best = place
    return best


def conjoin(templates: Sequence[Sequence[NDArray[Any]]]) -> Hashes:
    """A row for each example and a feature for each template: the hash of its number and its columns' values."""
    columns = {id(column): column for template in templates for column in template}
    places = {identity: place for place, identity in enumerate(columns)}
    parts = np.array([places[id(column)] for template in templates for column in template])
    return _hash_templates(np.array(list(columns.values()), np.int64), parts, np.array(list(map(len, templates))))


@compiled
def _hash_templates(columns: Integers, parts: Integers, sizes: Integers) -> Hashes:
    """`parts` has the places in `columns` of each template's parts, one template after another."""
    features = np.empty((columns.shape[1], len(sizes)), np.int64)
    for example in range(len(features)):
        first = 0
        for template in range(len(sizes)):
            key = template
            for part in range(first, first + sizes[template]):
                key = mix(key, columns[parts[part], example])
            features[example, template], first = key, first + sizes[template]
    return features

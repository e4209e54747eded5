"""The trained network, run in fixed point: stacked bidirectional LSTMs, then scores for arcs and relations.

Every operand of a matrix product is a whole number, and each sum is small enough for float32 to hold it exactly. So a
sentence's scores are the same in any batch.
"""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...common.columns import Integers
from ...common.compiled import compiled
from ...common.hashing import Hashes, find_all, hash_table
from .products import Fixed, Sums, panels_of, product

Floats = NDArray[np.float32]

ONE = 128
"""The fixed-point value of 1.0."""
LIMIT = 6
"""No activation is larger."""
DIRECTIONS = ("forward", "backward")
_DISTANCE_STEPS = (1, 2, 3, 4, 5, 7, 10, 15, 23)
DISTANCE_CLASSES = 2 * len(_DISTANCE_STEPS) + 1


class Dense(NamedTuple):
    """An affine map from fixed-point rows, with 8-bit weights and a scale for each output."""

    panels: Fixed
    scales: Floats
    bias: Floats

    def __call__(self, rows: Fixed) -> Floats:
        return _scaled(product(rows, self.panels), self.scales, self.bias)


class Lstm(NamedTuple):
    """The gates' weights for the state and for the input."""

    recurrent: Fixed
    panels: Fixed
    scales: Floats
    bias: Floats


class Network:
    def __init__(self, arrays: Mapping[str, NDArray[Any]]) -> None:
        self._arrays = arrays
        self.relations: list[str] = arrays["relations"].tolist()
        self._table = hash_table(arrays["keys"])
        self._dense: dict[str, Dense] = {}
        self._lstms: dict[str, Lstm] = {}
        for name in (name.removesuffix(".weights") for name in arrays if name.endswith(".weights")):
            weights, scales, bias = (arrays[f"{name}.{part}"] for part in ("weights", "scales", "bias"))
            if name.startswith(DIRECTIONS):
                width = len(bias) // 4
                self._lstms[name] = Lstm(panels_of(weights[:width]), panels_of(weights[width:]), scales, bias)
            else:
                self._dense[name] = Dense(panels_of(weights), scales, bias)

    def encode(self, features: Hashes, bounds: Integers) -> Fixed:
        """Each token in its context. `bounds` delimits the sentences, which must come longest first."""
        rows = find_all(self._table, features.ravel()).reshape(features.shape)
        states = _fixed_rows(_embed(self._arrays["embeddings"], self._arrays["embedding_scales"], rows))
        lengths = np.diff(bounds)
        running = np.searchsorted(-lengths, -np.arange(lengths[0]))
        for layer in range(int(self._arrays["depth"])):
            left, right = (self._lstms[f"{direction}{layer}"] for direction in DIRECTIONS)
            width = len(left.bias) // 4
            # Each layer after the first adds to the one below it.
            output = states.copy() if layer else np.zeros((len(states), 2 * width), np.int16)
            for lstm, firsts, stride, offset in ((left, bounds[:-1], 1, 0), (right, bounds[1:] - 1, -1, width)):
                # All the inputs' shares at once: for a few sentences, a step would leave most of a tile unused.
                from_inputs = product(states, lstm.panels)
                _run_lstm(from_inputs, lstm.recurrent, lstm.scales, lstm.bias, firsts, stride, running, output, offset)
            states = output
        return states

    def arc_scores(self, states: Fixed, bounds: Integers) -> Iterator[Floats]:
        """For each sentence, the score of each dependent (row) with each head (column), or with itself as the root."""
        dependents, heads = (_fixed_rows(self._dense[name](states)) for name in ("dependent", "head"))
        distances = self._dense["distance"](states)
        classes = distance_classes(bounds[1] - bounds[0])
        for start, end in pairwise(bounds.tolist()):
            yield _arc_scores(dependents[start:end], heads[start:end], distances[start:end], classes)

    def relation_scores(self, states: Fixed, heads: Integers) -> Floats:
        hidden = self._dense["pair_dependent"](states)
        hidden += self._dense["pair_head"](states)[heads]
        return self._dense["relation"](_fixed_rows(np.maximum(hidden, 0, out=hidden)))


def distance_classes(length: int) -> Integers:
    """The class of the way from each dependent (row) to each head (column)."""
    offsets = np.arange(length) - np.arange(length)[:, None]
    return len(_DISTANCE_STEPS) + np.sign(offsets) * np.searchsorted(_DISTANCE_STEPS, np.abs(offsets), side="right")


@compiled
def _scaled(sums: Sums, scales: Floats, bias: Floats) -> Floats:
    values = np.empty((len(sums), len(bias)), np.float32)
    for row in range(len(sums)):
        for unit in range(len(bias)):
            values[row, unit] = np.float32(sums[row, unit]) * scales[unit] + bias[unit]
    return values


@compiled
def _fixed(value: np.float32) -> np.int32:
    return np.int32(np.rint(min(max(value, np.float32(-LIMIT)), np.float32(LIMIT)) * np.float32(ONE)))


@compiled
def _embed(embeddings: NDArray[np.int8], scales: Floats, rows: Integers) -> Floats:
    states = np.zeros((len(rows), embeddings.shape[1]), np.float32)
    for token in range(len(rows)):
        for row in rows[token]:
            if row >= 0:
                scale = scales[row]
                for unit in range(states.shape[1]):
                    states[token, unit] += np.float32(embeddings[row, unit]) * scale
    return states


@compiled
def _tanh(value: np.float32) -> np.float32:
    """A Padé approximant, good to 0.0001. Unlike the library's, it vectorizes, and is the same on every machine."""
    x = min(max(value, np.float32(-4.97)), np.float32(4.97))
    square = x * x
    above = x * (np.float32(135135) + square * (np.float32(17325) + square * (np.float32(378) + square)))
    below = np.float32(135135) + square * (np.float32(62370) + square * (np.float32(3150) + square * np.float32(28)))
    return np.divide(above, below)


@compiled
def _sigmoid(value: np.float32) -> np.float32:
    half = np.float32(0.5)
    return half + half * _tanh(half * value)


@compiled
def _run_lstm(
    from_inputs: Sums,
    recurrent: Fixed,
    scales: Floats,
    bias: Floats,
    firsts: Integers,
    stride: int,
    running: Integers,
    output: Fixed,
    offset: int,
) -> None:
    """Advances all sentences together from their `firsts`, and adds the states to the tokens' output.

    `running` says how many sentences are left at each step.
    """
    width = len(bias) // 4
    cells, states = np.zeros((len(firsts), width), np.float32), np.zeros((len(firsts), width), np.int16)
    gates = np.empty(len(bias), np.float32)
    input_gate, forget_gate, candidate, output_gate = gates, gates[width:], gates[2 * width :], gates[3 * width :]
    for step in range(len(running)):
        sums = product(states[: running[step]], recurrent)
        for row in range(len(sums)):
            token = firsts[row] + step * stride
            cell, target = cells[row], output[token, offset:]
            for unit in range(len(gates)):
                total = np.int32(sums[row, unit] + from_inputs[token, unit])
                gates[unit] = np.float32(total) * scales[unit] + bias[unit]
            for unit in range(width):
                kept = _sigmoid(forget_gate[unit]) * cell[unit]
                cell[unit] = kept + _sigmoid(input_gate[unit]) * _tanh(candidate[unit])
            for unit in range(width):
                states[row, unit] = _fixed(_sigmoid(output_gate[unit]) * _tanh(cell[unit]))
            for unit in range(width):
                target[unit] += states[row, unit]


@compiled
def _fixed_rows(values: Floats) -> Fixed:
    fixed = np.empty(values.shape, np.int16)
    for row in range(len(values)):
        for unit in range(values.shape[1]):
            fixed[row, unit] = _fixed(values[row, unit])
    return fixed


@compiled
def _arc_scores(dependents: Fixed, heads: Fixed, distances: Floats, classes: Integers) -> Floats:
    length, width = heads.shape
    scale = 1 / (ONE * ONE * np.sqrt(width))
    scores = np.empty((length, length), np.float32)
    for token in range(length):
        for head in range(length):
            match = np.int32(0)
            for unit in range(width):
                match = np.int32(match + dependents[token, unit] * heads[head, unit])
            scores[token, head] = match * scale + distances[token, classes[token, head]]
    return scores

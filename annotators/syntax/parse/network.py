"""The trained network, run in fixed point: stacked bidirectional LSTMs, then scores for arcs and relations.

Every operand of a matrix product is a whole number, small enough for float32 to hold each sum exactly. So the order in
which BLAS adds cannot matter, and a sentence's scores are the same in any batch.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...common.columns import Integers
from ...common.compiled import compiled
from ...common.hashing import Hashes, find_all, hash_table

Floats = NDArray[np.float32]

ONE = 128
"""The fixed-point value of 1.0."""
LIMIT = 6
"""No activation is larger."""
DIRECTIONS = ("forward", "backward")
_DISTANCE_STEPS = (1, 2, 3, 4, 5, 7, 10, 15, 23)
DISTANCE_CLASSES = 2 * len(_DISTANCE_STEPS) + 1


@dataclass(frozen=True)
class Dense:
    """An affine map from fixed-point rows, with 8-bit weights and a scale for each output."""

    weights: Floats
    scales: Floats
    bias: Floats

    def __call__(self, rows: Floats) -> Floats:
        sums = rows @ self.weights
        sums *= self.scales
        sums += self.bias
        return sums


class Network:
    def __init__(self, arrays: Mapping[str, NDArray[Any]]) -> None:
        self._arrays = arrays
        self.relations: list[str] = arrays["relations"].tolist()
        self._table = hash_table(arrays["keys"])
        names = [name.removesuffix(".weights") for name in arrays if name.endswith(".weights")]
        self._dense = {
            name: Dense(arrays[f"{name}.weights"].astype(np.float32), arrays[f"{name}.scales"], arrays[f"{name}.bias"])
            for name in names
        }

    def encode(self, features: Hashes, bounds: Integers) -> Floats:
        """Each token in its context. `bounds` delimits the sentences, which must come longest first."""
        rows = find_all(self._table, features.ravel()).reshape(features.shape)
        states = _embed(self._arrays["embeddings"], self._arrays["embedding_scales"], rows)
        lengths = np.diff(bounds)
        running = np.searchsorted(-lengths, -np.arange(lengths[0]))
        forward = [bounds[:count] + step for step, count in enumerate(running)]
        backward = [bounds[1 : count + 1] - 1 - step for step, count in enumerate(running)]
        for layer in range(int(self._arrays["depth"])):
            left, right = (self._dense[f"{direction}{layer}"] for direction in DIRECTIONS)
            width = len(left.bias) // 4
            # Each layer after the first adds to the one below it.
            output = states.copy() if layer else np.zeros((len(states), 2 * width), np.float32)
            _run_lstm(left, states, forward, output, 0)
            _run_lstm(right, states, backward, output, width)
            states = output
        return states

    def arc_scores(self, states: Floats, bounds: Integers) -> Iterator[Floats]:
        """For each sentence, the score of each dependent (row) with each head (column), or with itself as the root."""
        dependents, heads = (_fixed_rows(self._dense[name](states)) for name in ("dependent", "head"))
        distances = self._dense["distance"](states)
        classes = distance_classes(bounds[1] - bounds[0])
        for start, end in pairwise(bounds.tolist()):
            yield _arc_scores(dependents[start:end], heads[start:end], distances[start:end], classes)

    def relation_scores(self, states: Floats, heads: Integers) -> Floats:
        hidden = self._dense["pair_dependent"](states)
        _add_heads(hidden, self._dense["pair_head"](states), heads)
        return self._dense["relation"](hidden)


def distance_classes(length: int) -> Integers:
    """The class of the way from each dependent (row) to each head (column)."""
    offsets = np.arange(length) - np.arange(length)[:, None]
    return len(_DISTANCE_STEPS) + np.sign(offsets) * np.searchsorted(_DISTANCE_STEPS, np.abs(offsets), side="right")


def _run_lstm(gates: Dense, inputs: Floats, steps: list[Integers], output: Floats, offset: int) -> None:
    """Advances all sentences together; `steps` lists the tokens read at each step."""
    width = len(gates.bias) // 4
    # All the inputs' shares at once: for a few sentences, a product costs little more than reading its weights.
    from_inputs, recurrent = inputs @ gates.weights[width:], gates.weights[:width]
    cells, states = np.zeros((2, len(steps[0]), width), np.float32)
    for tokens in steps:
        sums = states[: len(tokens)] @ recurrent
        _advance(sums, from_inputs, tokens, gates.scales, gates.bias, cells, states, output, offset)


@compiled
def _fixed(value: np.float32) -> np.float32:
    return np.rint(min(max(value, np.float32(-LIMIT)), np.float32(LIMIT)) * np.float32(ONE))


@compiled
def _embed(embeddings: NDArray[np.int8], scales: Floats, rows: Integers) -> Floats:
    states = np.zeros((len(rows), embeddings.shape[1]), np.float32)
    for token in range(len(rows)):
        for row in rows[token]:
            if row >= 0:
                scale = scales[row]
                for unit in range(states.shape[1]):
                    states[token, unit] += np.float32(embeddings[row, unit]) * scale
        for unit in range(states.shape[1]):
            states[token, unit] = _fixed(states[token, unit])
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
def _advance(
    sums: Floats,
    from_inputs: Floats,
    tokens: Integers,
    scales: Floats,
    bias: Floats,
    cells: Floats,
    states: Floats,
    output: Floats,
    offset: int,
) -> None:
    """One LSTM step. The new states replace the old, and are added to the tokens' output."""
    width = cells.shape[1]
    for row, token in enumerate(tokens):
        gates, cell, state, own, target = sums[row], cells[row], states[row], from_inputs[token], output[token, offset:]
        for unit in range(len(gates)):
            gates[unit] = (gates[unit] + own[unit]) * scales[unit] + bias[unit]
        input_gate, forget_gate = gates[:width], gates[width:]
        candidate, output_gate = gates[2 * width :], gates[3 * width :]
        for unit in range(width):
            cell[unit] = _sigmoid(forget_gate[unit]) * cell[unit] + _sigmoid(input_gate[unit]) * _tanh(candidate[unit])
        for unit in range(width):
            state[unit] = _fixed(_sigmoid(output_gate[unit]) * _tanh(cell[unit]))
        for unit in range(width):
            target[unit] += state[unit]


@compiled
def _fixed_rows(values: Floats) -> NDArray[np.int16]:
    fixed = np.empty(values.shape, np.int16)
    for row in range(len(values)):
        for unit in range(values.shape[1]):
            fixed[row, unit] = np.int32(_fixed(values[row, unit]))
    return fixed


@compiled
def _arc_scores(
    dependents: NDArray[np.int16], heads: NDArray[np.int16], distances: Floats, classes: Integers
) -> Floats:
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


@compiled
def _add_heads(hidden: Floats, as_head: Floats, heads: Integers) -> None:
    for token in range(len(heads)):
        own, other = hidden[token], as_head[heads[token]]
        for unit in range(len(own)):
            own[unit] = _fixed(max(own[unit] + other[unit], np.float32(0)))

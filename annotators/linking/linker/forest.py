"""Gradient-boosted trees, stored and run as arrays."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ...common.compiled import compiled
from ..common.ranking import Array

_BATCH = 128


class Forest(NamedTuple):
    """Each tree is full: node `n` has the children `2n + 1` and `2n + 2`. The leaves reached add up to a logit."""

    inputs: Array
    """The names of the attributes that it reads."""
    tested: Array
    """For each tree and node, a place in `inputs`."""
    thresholds: Array
    """A greater value goes right."""
    leaves: Array

    def logits(self, attributes: Mapping[str, Array]) -> Array:
        matrix, depth = input_matrix(attributes, self.inputs.tolist()), self.tested.shape[1].bit_length()
        logits = np.zeros(len(matrix))
        _add_leaves(matrix, self.tested, self.thresholds, self.leaves, depth, logits)
        return logits


def input_matrix(attributes: Mapping[str, Array], names: Sequence[str]) -> Array:
    return np.ascontiguousarray(np.array([attributes[name] for name in names], np.float32).T)


@compiled
def _add_leaves(matrix: Array, tested: Array, thresholds: Array, leaves: Array, depth: int, logits: Array) -> None:
    """A batch of rows goes down a tree level by level, so that no step waits for the one before."""
    nodes = np.empty(_BATCH, np.uint32)
    for start in range(0, len(matrix), _BATCH):
        batch, sums = matrix[start : start + _BATCH], logits[start : start + _BATCH]
        for tree in range(len(leaves)):
            nodes[:] = 0
            for _ in range(depth):
                for row in range(len(batch)):
                    node = nodes[row]
                    nodes[row] = 2 * node + 1 + (batch[row, tested[tree, node]] > thresholds[tree, node])
            for row in range(len(batch)):
                sums[row] += leaves[tree, nodes[row] - tested.shape[1]]

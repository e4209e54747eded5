"""The kinds of array that annotators pass around, and a few steps that numpy is slow to start on a short one."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Integers = NDArray[np.int64]
Flags = NDArray[np.bool_]


def rolled(column: NDArray[Any], step: int) -> NDArray[Any]:
    """`np.roll` by 1 or -1."""
    return np.concatenate((column[-step:], column[:-step]))


def is_among(column: NDArray[Any], values: ArrayLike) -> Flags:
    """`np.isin`."""
    ordered = np.array(values)
    ordered.sort()
    if not len(ordered):
        return np.zeros(column.shape, np.bool_)
    return ordered.take(ordered.searchsorted(column), mode="clip") == column


def changes(column: NDArray[Any]) -> Flags:
    """Whether each row opens a run of one value."""
    opens = np.ones(len(column), np.bool_)
    opens[1:] = column[1:] != column[:-1]
    return opens

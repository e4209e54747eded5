"""`argmax` for compiled loops."""

from typing import Any

from numpy.typing import NDArray

from ..compiled import compiled


@compiled
def argmax(values: NDArray[Any]) -> int:
    """The first place of the highest value. Numba's own would import scipy.linalg at every start."""
    best = 0
    for place in range(1, len(values)):
        if values[place] > values[best]:
            best = place
    return best

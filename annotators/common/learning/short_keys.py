"""Large lexicons are stored by sorted 32-bit keys, which take half the room of whole hashes."""

import numpy as np
from numpy.typing import NDArray

from ..columns import Integers
from ..hashing import Hashes

ShortKeys = NDArray[np.uint32]


def short_keys(hashes: Hashes) -> ShortKeys:
    return (hashes >> 24).astype(np.uint32)


def rows_of(keys: ShortKeys, hashes: Hashes) -> Integers:
    """Each hash's row among the sorted keys, or -1."""
    wanted = short_keys(hashes)
    rows = keys.searchsorted(wanted).clip(max=len(keys) - 1)
    return np.where(keys[rows] == wanted, rows, -1)

"""Feature templates over whole columns."""

from collections.abc import Sequence
from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..hashing import Hashes, mixes


def conjoin(templates: Sequence[Sequence[NDArray[Any]]]) -> Hashes:
    """A row for each example and a feature for each template: the hash of its number and its columns' values."""
    examples = len(templates[0][0])
    return np.column_stack([reduce(mixes, parts, np.full(examples, number)) for number, parts in enumerate(templates)])

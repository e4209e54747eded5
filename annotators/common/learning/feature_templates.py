"""Feature templates over whole columns."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..compiled import compiled
from ..hashing import Hashes, mix


def conjoin(templates: Sequence[Sequence[NDArray[Any]]]) -> Hashes:
    """A row for each example and a feature for each template: the hash of its number and its columns' values."""
    features = np.empty((len(templates[0][0]), len(templates)), np.int64)
    for number, columns in enumerate(templates):
        _hash_template(np.array(columns, np.int64), number, features)
    return features


@compiled
def _hash_template(columns: NDArray[np.int64], number: int, features: Hashes) -> None:
    for example in range(columns.shape[1]):
        key = number
        for column in range(len(columns)):
            key = mix(key, columns[column, example])
        features[example, number] = key

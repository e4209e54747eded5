"""A table of numbers that numpy fills in by column, and compiled loops read by row."""

from typing import Any

import numpy as np

from ..common.ranking import Array


class Records:
    """Each column is an attribute, as in `numpy.recarray`, which takes microseconds over every access."""

    table: Array
    rows: Array
    """The same memory as records."""

    def __init__(self, table: Array, record: np.dtype[Any]) -> None:
        vars(self).update(zip(record.names or (), table.T, strict=True), table=table, rows=table.view(record)[:, 0])

    def __len__(self) -> int:
        return len(self.table)

    def __getitem__(self, name: str) -> Array:
        return vars(self)[name]

    def __setitem__(self, name: str, values: Any) -> None:
        self[name][:] = values

    __setattr__ = __setitem__

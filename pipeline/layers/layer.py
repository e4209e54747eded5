"""One layer of one shard, in memory: read-only columns whose rows are grouped by article."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import chain, repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..errors import LayerError
from .schema import Schema
from .strings import CanonicalStrings, Strings

Array = NDArray[Any]
_DTYPES: dict[type, Any] = {int: np.int32, float: np.float32, bool: np.bool_}
_ACCEPTED_KINDS: dict[type, str] = {int: "iu", float: "iuf", bool: "b"}


class Layer:
    """Article `i` owns rows `bounds[i]` to `bounds[i + 1]`. Positions count from the start of their article."""

    def __init__(
        self, columns: Mapping[str, Array | Strings], counts: Sequence[int] | Array, failed: Mapping[int, str] = {}
    ) -> None:
        self.columns = {
            name: column.canonical() if isinstance(column, Strings) else column for name, column in columns.items()
        }
        self.counts = np.asarray(counts, np.int64)
        self.bounds = np.zeros(len(self.counts) + 1, np.int64)
        self.counts.cumsum(out=self.bounds[1:])
        self.failed = dict(failed)
        """The cause, for each article that lacks this layer."""
        for column in self.columns.values():
            (column.codes if isinstance(column, Strings) else column).flags.writeable = False

    @classmethod
    def from_rows(cls, schema: Schema[Any], rows_by_article: Iterable[Iterable[tuple[Any, ...]]]) -> "Layer":
        groups = [list(rows) for rows in rows_by_article]
        first = next(chain.from_iterable(groups), ())
        if isinstance(first, str | Mapping) or not isinstance(first, Iterable):
            raise _bad_rows(schema, f"was given {first!r:.60} as a row")
        try:
            values = list(zip(*chain.from_iterable(groups), strict=True)) or [()] * len(schema.columns)
        except (TypeError, ValueError) as error:
            raise _bad_rows(schema, "was given rows of different shapes") from error
        counts = [len(rows) for rows in groups]
        names = getattr(first, "_fields", schema.columns)
        return cls(typed_columns(schema, dict(zip(names, values, strict=False)), sum(counts)), counts)

    @classmethod
    def join(cls, parts: Sequence["Layer"]) -> "Layer":
        """The parts' articles, one after another."""
        columns: dict[str, Array | Strings] = {}
        for name, first in parts[0].columns.items():
            pieces: list[Any] = [part.columns[name] for part in parts]
            columns[name] = Strings.join(pieces) if isinstance(first, Strings) else np.concatenate(pieces)
        shifts = np.cumsum([0, *(len(part.counts) for part in parts)]).tolist()
        failed = {shifts[i] + article: cause for i, part in enumerate(parts) for article, cause in part.failed.items()}
        return cls(columns, np.concatenate([part.counts for part in parts]), failed)

    def __len__(self) -> int:
        return self.bounds.item(-1)

    def select(self, articles: Sequence[int]) -> "Layer":
        chosen = np.asarray(articles, np.int64)
        counts = self.counts[chosen]
        rows = np.arange(counts.sum()) + np.repeat(self.bounds[chosen] - (np.cumsum(counts) - counts), counts)
        failed = {new: self.failed[old] for new, old in enumerate(articles) if old in self.failed}
        return Layer({name: column[rows] for name, column in self.columns.items()}, counts, failed)

    def article_of_rows(self) -> Array:
        return np.arange(len(self.counts), dtype=np.int32).repeat(self.counts)

    def values(self, column: str, article: int) -> list[Any]:
        """One article's part of a column, as a new list."""
        (array, spellings), bounds = self._arrays[column], self._bounds
        part = array[bounds[article] : bounds[article + 1]]
        return (part if spellings is None else spellings.take(part)).tolist()

    @cached_property
    def _bounds(self) -> list[int]:
        return self.bounds.tolist()

    @cached_property
    def _arrays(self) -> dict[str, tuple[Array, Array | None]]:
        """Each column's numbers, and the strings that they stand for, if any."""
        return {
            name: (each.codes, np.array(each.values, object)) if isinstance(each, Strings) else (each, None)
            for name, each in self.columns.items()
        }


def _bad_rows(schema: Schema[Any], problem: str) -> LayerError:
    advice = f"Give each row as {schema.row.__name__}({', '.join(schema.columns)})."
    return LayerError("bad-row", f"Layer '{schema.name}' {problem}.", advice)


def typed_columns(schema: Schema[Any], given: Mapping[str, Any], rows: int) -> dict[str, Array | Strings]:
    """The given values in the schema's order and types, with defaults filled in."""

    def refuse(problem: str) -> LayerError:
        return LayerError("bad-column", f"Layer '{schema.name}' {problem}.", f"It holds {', '.join(schema.columns)}.")

    if unknown := [name for name in given if name not in schema.columns]:
        raise refuse(f"has no column '{unknown[0]}'")
    columns: dict[str, Array | Strings] = {}
    for name, column in schema.columns.items():
        if name not in given and name not in schema.defaults:
            raise refuse(f"lacks its column '{name}'")
        values = given[name] if name in given else [schema.defaults[name]] * rows
        if len(values) != rows:
            raise refuse(f"has {len(values)} values in '{name}' for {rows} rows")
        if column.type is str:
            strings = values if isinstance(values, Strings) else CanonicalStrings.of(values)
            if not all(map(isinstance, strings.values, repeat(str))):
                raise refuse(f"needs str values in '{name}'")
            columns[name] = strings
        else:
            array = np.asarray(values)
            if rows and (array.ndim != 1 or array.dtype.kind not in _ACCEPTED_KINDS[column.type]):
                raise refuse(f"needs {column.type.__name__} values in '{name}'")
            columns[name] = array.astype(_DTYPES[column.type])
    return columns

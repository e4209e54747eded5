"""A column of interned strings."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray


@dataclass(frozen=True, slots=True)
class Strings:
    """Row `i` holds `values[codes[i]]`, so that work on a string is done once for all its rows."""

    codes: NDArray[np.integer]
    values: Sequence[str]

    @classmethod
    def of(cls, strings: Iterable[str]) -> "Strings":
        rows = list(strings)
        code_of = {value: code for code, value in enumerate(dict.fromkeys(rows))}
        return cls(np.fromiter(map(code_of.__getitem__, rows), np.int32, len(rows)), list(code_of))

    @classmethod
    def join(cls, parts: Sequence["Strings"]) -> "Strings":
        shifts = np.cumsum([0, *(len(part.values) for part in parts)])
        codes = [part.codes + shift for part, shift in zip(parts, shifts, strict=False)]
        return cls(np.concatenate(codes), [value for part in parts for value in part.values])

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, rows: slice | NDArray[Any]) -> "Strings":
        return Strings(self.codes[rows], self.values)

    def tolist(self) -> list[str]:
        values = self.values
        if len(self.codes) < len(values):  # one article's rows must not cost the whole shard's vocabulary
            return [values[code] for code in self.codes.tolist()]
        return np.array(values, dtype=object)[self.codes].tolist()

    def map(self, function: Callable[[str], Any], dtype: DTypeLike) -> NDArray[Any]:
        """The function's value for each row, computed once for each distinct string."""
        return np.fromiter(map(function, self.values), dtype, len(self.values)).take(self.codes)

    def among(self, *wanted: str) -> NDArray[np.bool_]:
        """Whether each row holds one of these strings."""
        return self.map(frozenset(wanted).__contains__, np.bool_)

    def respelled(self, function: Callable[[str], str]) -> "Strings":
        """Each row with the function's spelling of it. Rows that come out alike share a code."""
        return Strings.of(map(function, self.values))[self.codes]

    def canonical(self) -> "Strings":
        """The same rows with only the values in use, each once, in order of appearance."""
        rows = len(self.codes)
        first_rows = np.empty(len(self.values), np.intp)
        first_rows.fill(rows)
        np.minimum.at(first_rows, self.codes, np.arange(rows))
        used = first_rows.argsort()[: np.count_nonzero(first_rows < rows)]
        values = tuple(map(self.values.__getitem__, used.tolist()))
        if len(set(values)) < len(values):
            return self.respelled(lambda value: value).canonical()
        recoded = np.empty(len(self.values), np.int32)
        recoded[used] = np.arange(len(used))
        return CanonicalStrings(recoded.take(self.codes), values)


class CanonicalStrings(Strings):
    """What a layer holds. Nobody may change it."""

    __slots__ = ()

    @classmethod
    def of(cls, strings: Iterable[str]) -> "CanonicalStrings":
        interned = Strings.of(strings)
        return cls(interned.codes, tuple(interned.values))

    def canonical(self) -> Strings:
        return self

"""Model files: named arrays with a format version, never pickles."""

from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from ....pipeline.errors import InputError

FORMAT_VERSION = 1
Record = TypeVar("Record")


def save_arrays(path: Path, **arrays: Any) -> None:
    """Compressed only where that saves three quarters, since unpacking slows every start."""
    arrays = {"format_version": FORMAT_VERSION} | arrays
    partial = path.with_suffix(".partial.npz")
    np.savez_compressed(partial, allow_pickle=False, **arrays)
    if 4 * partial.stat().st_size > sum(np.asarray(each).nbytes for each in arrays.values()):
        np.savez(partial, allow_pickle=False, **arrays)
    partial.replace(path)


def load_arrays(path: Path, *names: str, newest: int = FORMAT_VERSION) -> dict[str, NDArray[Any]]:
    """The named arrays, or else all."""
    with np.load(path, allow_pickle=False) as saved:
        if (version := saved["format_version"]) > newest:
            raise InputError("newer-model", f"{path} has format version {version}.", "Upgrade mucoref to use it.")
        return {name: saved[name] for name in names or saved}


def load_record(kind: type[Record], path: Path) -> Record:
    """A dataclass of arrays, from a file that `save_arrays(path, **vars(record))` wrote."""
    return kind(**load_arrays(path, *kind.__annotations__))

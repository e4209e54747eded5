"""Model files that users name: each says what it is for, and any other file is refused."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any
from zipfile import BadZipFile
from zlib import error as ZlibError

from numpy.typing import NDArray

from ....pipeline.errors import InputError, UsageError
from .arrays import load_arrays, save_arrays


def save_model(path: Path, kind: str, **arrays: Any) -> None:
    save_arrays(path, kind=kind, **arrays)


def load_model(path: Path, kind: str, required: Iterable[str], newest: int) -> dict[str, NDArray[Any]]:
    advice = f"Name a file that `mucoref train` wrote for the layer '{kind}'. A neural one goes in neural_linker.model."
    refusal = UsageError("not-a-model", f"{path} is not a {kind} model.", advice)
    try:
        saved = load_arrays(path, newest=newest)
    except InputError as error:
        raise UsageError(error.code, error.problem, error.advice) from error
    except (ValueError, KeyError, TypeError, EOFError, BadZipFile, ZlibError) as error:
        raise refusal from error
    if str(saved.get("kind")) != kind or not saved.keys() >= set(required):
        raise refusal
    return saved

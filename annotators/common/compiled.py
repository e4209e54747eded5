"""Compiles hot loops with numba, and keeps them between processes."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import numba
from platformdirs import user_cache_path

from ...pipeline.layers.code import code_digest

Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function) -> Function:
    """`numba.njit` with a cache that follows the code.

    Numba alone would miss an edit to a function called from another file, so the folder is named by all the code that
    the module imports. It lies outside the package, which may be read-only.
    """
    root = Path(os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("mucoref"))
    previous, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(root / code_digest(function.__module__)[:16])
    try:
        return numba.njit(cache=True, nogil=True)(function)
    finally:
        numba.config.CACHE_DIR = previous

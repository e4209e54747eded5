"""Compiles hot loops with numba, and keeps them between processes."""

import logging
import os
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import numba
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys
from platformdirs import user_cache_path

from ...pipeline.layers.code import code_digest

logger = logging.getLogger(__name__)
Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function) -> Function:
    """`numba.njit` with a cache that follows the code.

    Numba alone would miss an edit to a function called from another file, so the folder is named by all the code that
    the module imports. It lies outside the package, which may be read-only.
    """
    dispatcher = numba.njit(nogil=True)(function)
    root = Path(os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("mucoref"))
    previous, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(root / code_digest(function.__module__)[:16])
    try:
        dispatcher._cache = _QuickCache(function)
    except RuntimeError:
        _say_once(f"{root} cannot be written, so every run will compile. Set NUMBA_CACHE_DIR to a folder that can.")
    finally:
        numba.config.CACHE_DIR = previous
    return dispatcher


class _QuickCache(FunctionCache):
    """Loads machine code without loading the compiler, which is a fifth of a cold start.

    This leans on numba's internals, which is why setup.cfg caps its version.
    """

    def load_overload(self, signature: Any, context: Any) -> Any:
        rtsys.initialize(context)
        with self._guard_against_spurious_io_errors():
            if loaded := self._load_overload(signature, context):
                return loaded
        _say_once("Compiling mucoref's inner loops for this machine. This happens once, and takes under a minute.")
        return None


@cache
def _say_once(message: str) -> None:
    logger.warning(message)

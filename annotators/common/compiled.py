"""Compiles hot loops with numba, and keeps them between processes."""

import logging
import os
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar

import numba
from numba.core import event
from platformdirs import user_cache_path

from ...pipeline.layers.loading import loaded_code

logger = logging.getLogger(__name__)
Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function) -> Function:
    """`numba.njit` with a cache that follows the code, and that mends itself.

    Numba alone would miss an edit to a function called from another file, so the folder is named by all the code that
    the module imports. It lies outside the package, which may be read-only.
    """
    root = Path(os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("mucoref"))
    folder, config = root / loaded_code(function.__module__).digest()[:16], numba.config
    previous = config.CACHE_DIR, config.CACHE_LOCATOR_CLASSES
    # The other locators would fall back on the installation.
    config.CACHE_DIR, config.CACHE_LOCATOR_CLASSES = str(folder), "UserProvidedCacheLocator"
    try:
        dispatcher = numba.njit(nogil=True, cache=True)(function)
    except RuntimeError:
        _say_unwritable(root)
        return numba.njit(nogil=True)(function)
    finally:
        config.CACHE_DIR, config.CACHE_LOCATOR_CLASSES = previous
    if not config.DISABLE_JIT:
        dispatcher.compile = partial(_compile, dispatcher, dispatcher.compile, root)
    return dispatcher


def _compile(dispatcher: Any, compile: Callable[[Any], Any], root: Path, signature: Any) -> Any:
    """Numba lets every fault of its cache through. A fault in the function itself comes again, and is raised."""
    for _ in range(2):  # for a file that cannot be loaded, and then for one that cannot be saved
        try:
            with event.install_listener("numba:compile", _Announcer()):
                return compile(signature)
        except numba.NumbaError:
            raise
        except OSError:
            _say_unwritable(root)
        except Exception:
            logger.debug("The compiled code of %s cannot be loaded.", dispatcher.__name__, exc_info=True)
        for file in Path(dispatcher.stats.cache_path).glob(f"*.{dispatcher.__name__}-*.nb[ci]"):
            with suppress(OSError):
                file.unlink()
    return compile(signature)


class _Announcer(event.Listener):
    def on_start(self, event: Any) -> None:
        _say_once("Compiling mucoref's inner loops for this machine. This happens once, and takes under a minute.")

    def on_end(self, event: Any) -> None:
        pass


def _say_unwritable(root: Path) -> None:
    _say_once(f"{root} cannot be written, so every run will compile. Set NUMBA_CACHE_DIR to a folder that can.")


@cache
def _say_once(message: str) -> None:
    logger.warning(message)

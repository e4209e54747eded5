"""Compiles hot loops with numba, and keeps them between processes."""

import logging
import os
from collections.abc import Callable
from contextlib import suppress
from functools import cache, cached_property, partial, update_wrapper
from pathlib import Path
from threading import RLock
from typing import Any, TypeVar, cast

from platformdirs import user_cache_path

from ...pipeline.layers.loading import loaded_code
from ...pipeline.notices import say_once

logger = logging.getLogger(__name__)
Function = TypeVar("Function", bound=Callable[..., Any])
# Each wrapper that numba need not make shortens the first run.
_CALLED_BY_PYTHON = {"nogil": True, "no_cfunc_wrapper": True}
_CALLED_BY_LOOPS = {"no_cfunc_wrapper": True, "no_cpython_wrapper": True}
_configuring = RLock()


def compiled(function: Function) -> Function:
    """`numba.njit` with a cache that follows the code, and that mends itself.

    Numba alone would miss an edit to a function called from another file, so the folder is named by all the code that
    the module imports. It lies outside the package, which may be read-only.
    """
    return cast(Function, _Loop(function))


def emitted(emit: Callable[..., None]) -> Callable[..., None]:
    """A procedure for compiled loops to call, whose LLVM code `emit(context, builder, types, arguments)` writes."""
    return _Emitted(emit)


class _Loop:
    """Imports numba at its first call, since a run that reuses its layers may make none."""

    def __init__(self, function: Callable[..., Any]) -> None:
        update_wrapper(self, function)
        self._function, self._code = function, loaded_code(function.__module__)

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        return self._for_python(*arguments, **keywords)

    @cached_property
    def for_loops(self) -> Any:
        """It needs no cache, as its code becomes part of its callers'."""
        return _numba().njit(**_CALLED_BY_LOOPS)(self._function)

    @cached_property
    def _for_python(self) -> Any:
        root = Path(os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("mucoref"))
        folder, numba = root / self._code.digest()[:16], _numba()
        config = numba.config
        with _configuring:
            previous = config.CACHE_DIR, config.CACHE_LOCATOR_CLASSES
            # The other locators would fall back on the installation.
            config.CACHE_DIR, config.CACHE_LOCATOR_CLASSES = str(folder), "UserProvidedCacheLocator"
            try:
                dispatcher = numba.njit(cache=True, **_CALLED_BY_PYTHON)(self._function)
            except RuntimeError:
                _say_unwritable(root)
                return numba.njit(**_CALLED_BY_PYTHON)(self._function)
            finally:
                config.CACHE_DIR, config.CACHE_LOCATOR_CLASSES = previous
        if not config.DISABLE_JIT:
            dispatcher.compile = partial(_compile, dispatcher, dispatcher.compile, root)
        return dispatcher


class _Emitted(_Loop):
    @cached_property
    def for_loops(self) -> Any:
        numba = _numba()

        @numba.extending.intrinsic
        def instructions(context: Any, arguments: Any) -> Any:
            def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
                self._function(context, builder, arguments, numba.core.cgutils.unpack_tuple(builder, values[0]))

            return numba.void(arguments), emit

        return numba.njit(**_CALLED_BY_LOOPS)(lambda *arguments: instructions(arguments))


@cache
def _numba() -> Any:
    import numba
    import numba.extending

    numba.extending.typeof_impl.register(_Loop, lambda loop, context: numba.typeof(loop.for_loops))
    return numba


def _compile(dispatcher: Any, compile: Callable[[Any], Any], root: Path, signature: Any) -> Any:
    """Numba lets every fault of its cache through. A fault in the function itself comes again, and is raised."""
    import numba
    from numba.core import event

    class Announcer(event.Listener):
        def on_start(self, event: Any) -> None:
            say_once("Compiling mucoref's inner loops for this machine. Each is compiled once, within a minute.")

        def on_end(self, event: Any) -> None:
            pass

    for _ in range(2):  # for a file that cannot be loaded, and then for one that cannot be saved
        try:
            with event.install_listener("numba:compile", Announcer()):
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


def _say_unwritable(root: Path) -> None:
    say_once(f"{root} cannot be written, so every run will compile. Set NUMBA_CACHE_DIR to a folder that can.")

"""Keeps the code that runs the same as the code on disk, by which layers are named."""

import importlib
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from importlib.util import cache_from_source
from pathlib import Path
from types import ModuleType
from typing import TypeVar
from weakref import WeakKeyDictionary

from .code import Code, file_digest, is_own, scan, scan_loaded

Loaded = TypeVar("Loaded")
_STARTED = time.time()
_lock = threading.RLock()
_scans: WeakKeyDictionary[ModuleType, Code] = WeakKeyDictionary()
_users_modules: dict[str, Path] = {}
_loaded_from: dict[Path, str] = {}
"""The digests that those modules, and the data files that they name, had when they were loaded."""


def loaded_code(module: str) -> Code:
    """A loaded module's code as it was scanned first, so that its digest is that of the code which runs."""
    if sys.modules[module] not in _scans:
        _scans[sys.modules[module]] = scan_loaded(module)
    return _scans[sys.modules[module]]


def load_afresh(module: str, load: Callable[[], Loaded], path: Path | None = None) -> Loaded:
    """Calls `load` to import a user's annotator. If any of its modules may have changed, they are all loaded anew."""
    with _lock:
        importlib.invalidate_caches()
        search_path, code = sys.path[:], scan(module, path)
        loaded = _load(module, load, path, code)
        if sys.path != search_path and (wider := scan(module, path)).sources != code.sources:
            return _load(module, load, path, wider)  # it has said where its modules are
        return loaded


def _load(module: str, load: Callable[[], Loaded], path: Path | None, code: Code) -> Loaded:
    modules = {name: source for name, source in code.sources.items() if not is_own(name) and source != path}
    is_known = all(_users_modules.get(name) == source for name, source in modules.items() if name in sys.modules)
    suspects = modules | (_loaded_beside(path) if path and code.computes_imports else {})
    if not is_known or code.computes_imports or not all(map(_is_as_loaded, _loaded_from)):
        _forget(suspects)
    drop_old_bytecode(suspects)
    _users_modules.update(modules)
    _loaded_from.update({source: code.digests[name] for name, source in modules.items()})
    loaded = load()
    files = code.data_files  # found now, before another annotator's module of the same name takes its place
    _loaded_from.update({file: file_digest(file) for file in files if modules})
    _scans.update({sys.modules[name]: code for name in (module, *modules) if name in sys.modules})
    return loaded


def drop_old_bytecode(modules: dict[str, Path]) -> None:
    """Python would take it for current after an edit of the same size within one second."""
    for source in (source for name, source in modules.items() if not is_own(name)):
        for compiled in Path(cache_from_source(str(source))).parent.glob(f"{source.stem}.*.pyc"):
            with suppress(OSError):
                if compiled.stat().st_mtime <= source.stat().st_ctime:
                    compiled.unlink()


def why_unwatched(code: Code) -> str:
    """Why a scan of this process's code may not tell what runs; empty if it does."""
    if not code.sources:
        return "its code is in no file"
    if code.not_found:
        return f"it may import {min(code.not_found)}, which cannot be found"
    if code.computes_imports:
        return f"{code.sources[min(code.computes_imports)].name} loads code by a name that is computed"
    for path in (*(path for name, path in code.sources.items() if is_own(name)), *code.libraries.values()):
        if not (path.exists() and _is_older_than_process(path)):
            return f"{path} has changed since this Python process started"
    return ""


def _is_older_than_process(path: Path) -> bool:
    return not _STARTED < path.stat().st_mtime <= time.time()  # a later time is another machine's clock


def _is_as_loaded(path: Path) -> bool:
    return path.is_file() and file_digest(path) == _loaded_from[path]


def _loaded_beside(path: Path) -> dict[str, Path]:
    files = {name: vars(each).get("__file__") for name, each in sys.modules.copy().items() if type(each) is ModuleType}
    return {name: Path(file) for name, file in files.items() if file and Path(file).parent == path.parent}


def _forget(modules: dict[str, Path]) -> None:
    for name, source in (_users_modules | modules).items():
        if source.suffix == ".py" and name != "__main__":
            sys.modules.pop(name, None)
            parent, _, last = name.rpartition(".")
            # `from package import module` would find it there, if the package has no file and so stays.
            if isinstance(getattr(sys.modules.get(parent), last, None), ModuleType):
                delattr(sys.modules[parent], last)
    _users_modules.clear()
    _loaded_from.clear()

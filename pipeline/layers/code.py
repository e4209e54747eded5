"""Finds the source files and data files that a module's behaviour rests on."""

import hashlib
import re
import sys
from functools import cache
from importlib.util import resolve_name
from pathlib import Path
from types import ModuleType

# Parsing whole modules would add a tenth of a second to every start.
_IMPORT = re.compile(r"^([ \t]*)(?:from ([\w.]+) )?import (\([^)]*\)|[\w., ]+|\*)", re.MULTILINE)


def file_digest(path: Path) -> str:
    status = path.stat()
    return _file_digest(path, status.st_size, status.st_mtime_ns)


@cache
def _file_digest(path: Path, size: int, changed: int) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def code_digest(module: str) -> str:
    """Covers the module and all that it imports, at any depth, from its own package or folder."""
    return _code_digest(sys.modules[module])


@cache  # by the loaded module, so that the digest is that of the code which runs
def _code_digest(module: ModuleType) -> str:
    sources = _reachable(module.__name__, lazy_too=True)
    return hashlib.sha256(" ".join(file_digest(sources[name]) for name in sorted(sources)).encode()).hexdigest()


def data_files(module: str) -> list[Path]:
    """The files that module-level `Path` constants name in that code."""
    loaded = (sys.modules[name] for name in sorted(_reachable(module, lazy_too=False)) if name in sys.modules)
    paths = (value for each in loaded for value in vars(each).values() if isinstance(value, Path))
    return [path for path in dict.fromkeys(paths) if path.is_file()]


def _reachable(module: str, lazy_too: bool) -> dict[str, Path]:
    package = module.partition(".")[0]
    root = getattr(sys.modules[package], "__file__", None)
    found: dict[str, Path] = {}
    waiting = [module]
    while waiting:
        name = waiting.pop()
        if root and name not in found and (path := _source_of(name, package, root)):
            found[name] = path
            waiting += [imported for imported, lazy in _imports(name, path, file_digest(path)) if lazy_too or not lazy]
    return found


@cache
def _source_of(name: str, package: str, root: str) -> Path | None:
    parts = name.split(".")
    holder = _source_of(name.rpartition(".")[0], package, root) if parts[1:] else None
    if holder and holder.name != "__init__.py":  # a name inside a module
        return None
    if Path(root).name == "__init__.py":
        if parts.pop(0) != package:
            return None
    elif name == package:
        return Path(root)
    base = Path(root).parent.joinpath(*parts)
    candidates = [base / "__init__.py", base.with_suffix(".py")] if parts else [Path(root)]
    return next((path for path in candidates if path.is_file()), None)


@cache
def _imports(module: str, path: Path, version: str) -> list[tuple[str, bool]]:
    package = module if path.name == "__init__.py" else module.rpartition(".")[0]
    return [
        (name, bool(indent))
        for indent, origin, listed in _IMPORT.findall(path.read_text("utf-8"))
        for name in _imported_names(origin, listed, package)
    ]


def _imported_names(origin: str, listed: str, package: str) -> list[str]:
    """All that may be a module in `from origin import listed`, or with no origin in `import listed`."""
    names = re.findall(r"(?:^|,)[\s(]*([\w.]+)", re.sub("#.*", "", listed))
    if not origin:
        return names
    if origin.startswith(".") and not package:
        return []
    base = resolve_name(origin, package)
    return [base] * bool(origin.strip(".")) + [f"{base}.{name}" for name in names]

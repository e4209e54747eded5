"""Finds the source files and data files that a module's behaviour rests on."""

import ast
import hashlib
import re
import sys
from collections.abc import Iterator
from functools import cache
from importlib.util import resolve_name
from pathlib import Path
from types import ModuleType

# Parsing whole modules would add a tenth of a second to every start.
_IMPORT = re.compile(r"^([ \t]*)(from [\w.]+ import (?:\([^)]*\)|[\w ,*]+)|import [\w., ]+)", re.MULTILINE)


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
    statements = _IMPORT.findall(path.read_text("utf-8"))
    return [(name, bool(indent)) for indent, statement in statements for name in _imported_names(statement, package)]


def _imported_names(statement: str, package: str) -> Iterator[str]:
    try:
        node = ast.parse(statement).body[0]
    except SyntaxError:  # a line of prose that starts like an import
        return
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom) and (package or not node.level):
        base = resolve_name("." * node.level + (node.module or ""), package)
        if node.module:
            yield base
        yield from (f"{base}.{alias.name}" for alias in node.names)

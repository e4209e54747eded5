"""Finds the source files, data files and libraries that a module's behaviour rests on, by scanning its imports."""

import hashlib
import re
import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, partial
from importlib.machinery import all_suffixes
from importlib.util import resolve_name
from pathlib import Path

from .libraries import is_library

OWN_PACKAGE = __name__.partition(".")[0]
# Parsing whole modules would add a tenth of a second to every start.
_IMPORT = re.compile(r"[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import\b[ \t]*(\([^)]*\)|[\w., \t]+|\*)")
_NAMED_IMPORT = re.compile(r"""(?:import_module|__import__)\(["'](\w[\w.]*)["']\)""")
_IMPORT_CALL = re.compile(r"(?:import_module|__import__|spec_from_file_location|run_path|run_module)\(")

Finder = Callable[[str], Path | None]
"""Where a top-level module is: its file, or the folder of a package without `__init__.py`."""


@dataclass
class Code:
    """Each field is by the name under which the module is imported."""

    sources: dict[str, Path] = field(default_factory=dict)
    digests: dict[str, str] = field(default_factory=dict)
    """Of the sources, as they were when they were scanned."""
    at_start: set[str] = field(default_factory=set)
    """The sources that no function has to be called to import."""
    libraries: dict[str, Path] = field(default_factory=dict)
    not_found: set[str] = field(default_factory=set)
    computes_imports: set[str] = field(default_factory=set)
    """The sources that import by a name which no scan can tell."""

    def digest(self) -> str:
        named = sorted(f"{path.name} {self.digests[name]}" for name, path in self.sources.items())
        return hashlib.sha256(" ".join(named).encode(errors="replace")).hexdigest()

    @cached_property
    def data_files(self) -> list[Path]:
        """The files that module-level `Path` constants name. Ask once the modules are loaded."""
        loaded = (sys.modules[name] for name in sorted(self.at_start) if name in sys.modules)
        paths = (value for each in loaded for value in list(vars(each).values()) if isinstance(value, Path))
        return [path for path in dict.fromkeys(paths) if path.is_file()]


def file_digest(path: Path) -> str:
    status = path.stat()
    return _file_digest(path, status.st_size, status.st_mtime_ns, status.st_ctime_ns)


@cache
def _file_digest(path: Path, *version: int) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def is_own(module: str) -> bool:
    return module.partition(".")[0] == OWN_PACKAGE


def scan_loaded(module: str) -> Code:
    file = getattr(sys.modules[module], "__file__", None)
    return scan(module, Path(file)) if file else Code()


def scan(module: str, path: Path | None = None, search_path: Sequence[Path] | None = None) -> Code:
    """The module and all that it imports, at any depth, as far as the libraries and Python's own modules.

    `search_path` is that of another Python process, whose first entry is its script's folder.
    """
    find: Finder = cache(_in_this_process if search_path is None else partial(_on_path, search_path))
    code, package = Code(), module.partition(".")[0]
    waiting = [(module, True)]
    while waiting:
        name, at_start = waiting.pop()
        top = name.partition(".")[0]
        if name in (code.at_start if at_start else code.sources):
            continue
        if name == module and path:
            source: Path | None = path
        elif top == OWN_PACKAGE:
            source = _own_source(name)
        elif not (place := find(top)):
            code.not_found |= {top} - sys.stdlib_module_names
            continue
        elif top != package and is_library(top, place):
            code.libraries[top] = place
            continue
        else:
            source = _below(place, name.split(".")[1:])
        if top not in (name, OWN_PACKAGE):  # a package's `__init__` runs too
            waiting.append((name.rpartition(".")[0], at_start))
        if source and not source.is_dir():
            code.sources[name], code.digests[name] = source, file_digest(source)
            code.at_start |= {name} if at_start else set()
            imports, computes_imports = _imports(name, source, code.digests[name])
            code.computes_imports |= {name} if computes_imports else set()
            for each, is_late in imports:
                # Of its own code, mucoref imports late only what trains, whose libraries shape no layer.
                if top != OWN_PACKAGE or is_own(each) or (at_start and find(each.partition(".")[0])):
                    waiting.append((each, at_start and not is_late))
    return code


def _in_this_process(top: str) -> Path | None:
    """Where an import would find it now, even if another of its name is loaded."""
    if top in sys.stdlib_module_names:
        return None
    spec = next(filter(None, (finder.find_spec(top, None) for finder in sys.meta_path)), None)
    if spec and spec.has_location and spec.origin:
        return Path(spec.origin) if Path(spec.origin).exists() else None
    return next(map(Path, spec.submodule_search_locations or ()), None) if spec else None


def _on_path(folders: Sequence[Path], top: str) -> Path | None:
    places = [_child(folder, top) for folder in (folders[:1] if top in sys.stdlib_module_names else folders)]
    return min(filter(None, places), key=Path.is_dir, default=None)


@cache
def _own_source(name: str) -> Path | None:
    parent, _, last = name.rpartition(".")
    if not parent:
        return Path(__file__).parents[__name__.count(".") - 1] / "__init__.py"
    return _below(_own_source(parent), [last])


def _below(place: Path | None, parts: Iterable[str]) -> Path | None:
    for part in parts:
        if place is None or not (place.name == "__init__.py" or (place.suffix != ".py" and place.is_dir())):
            return None  # a name inside a module
        place = _child(place.parent if place.name == "__init__.py" else place, part)
    return place


def _child(folder: Path, name: str) -> Path | None:
    files = (folder / file for file in (f"{name}/__init__.py", *(name + suffix for suffix in all_suffixes())))
    return next(filter(Path.is_file, files), folder / name if (folder / name).is_dir() else None)


@cache
def _imports(module: str, path: Path, version: str) -> tuple[list[tuple[str, bool]], bool]:
    """Each name that may be a module, with whether it is imported late; and whether any other name is computed."""
    if path.suffix != ".py" and path.name.endswith(tuple(all_suffixes())):
        return [], False
    text = re.sub(r"\\\r?\n", " ", path.read_bytes().decode("utf-8-sig", "replace"))
    package = module if path.name == "__init__.py" else module.rpartition(".")[0]
    imports = []
    for word in re.finditer(r"import\b", text):
        line = text.rfind("\n", 0, word.start()) + 1
        start = max(line, *(text.rfind(mark, line, word.start()) + 1 for mark in ";:"))
        if found := _IMPORT.match(text, start):
            is_late = text[line] in " \t"
            imports += [(name, is_late) for name in _imported_names(found[1], found[2], package)]
    if is_own(module):
        return imports, False
    named = _NAMED_IMPORT.findall(text)
    return imports + [(name, False) for name in named], len(_IMPORT_CALL.findall(text)) > len(named)


def _imported_names(origin: str | None, listed: str, package: str) -> list[str]:
    """All that may be a module in `from origin import listed`, or with no origin in `import listed`."""
    names = re.findall(r"(?:^|,)[\s(]*(\w[\w.]*)", re.sub("#.*", "", listed))
    if not origin:
        return names
    try:
        base = resolve_name(origin, package)
    except ImportError:
        return []
    return [base] * bool(origin.strip(".")) + [f"{base}.{name}" for name in names]

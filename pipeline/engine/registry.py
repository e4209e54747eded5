"""Finds annotators: by entry point, the built-in ones like anyone else's, or in a Python file."""

import inspect
import sys
import zlib
from functools import cache, partial
from importlib.machinery import ModuleSpec
from importlib.metadata import EntryPoint, entry_points
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType

from ..errors import UsageError, choices_advice
from ..layers import Annotator
from ..layers.code import is_own
from ..layers.loading import load_afresh

_added_to_path: set[str] = set()


@cache
def installed_annotators() -> dict[str, EntryPoint]:
    # The built-in ones come last, so that installing a plug-in never changes what a name means.
    points = sorted(entry_points(group="mucoref.annotators"), key=lambda point: is_own(point.module))
    return {point.name: point for point in points}


def find_annotator(name: str, folder: Path) -> type[Annotator]:
    """`name` is an entry point's name, `FILE.py` or `FILE.py:Class`."""
    file, suffix, class_name = name.rpartition(".py")
    in_file = bool(suffix) and class_name[:1] in ("", ":")
    if not in_file and name not in installed_annotators():
        advice = choices_advice(name, [*sorted(installed_annotators()), "the path of a .py file"])
        raise UsageError("unknown-annotator", f"There is no annotator '{name}'.", advice)
    try:
        if in_file:
            found = _class_in_file((folder / f"{file}.py").resolve(), class_name[1:])
        else:
            found = _plug_in(installed_annotators()[name])
    except UsageError:
        raise
    except Exception as error:
        problem = f"Annotator '{name}' cannot be loaded: {type(error).__name__}: {error}."
        raise UsageError("broken-annotator", problem, "Mend it, or choose another.") from error
    if not _is_annotator(found) or not hasattr(found, "writes"):
        advice = "Subclass ArticleAnnotator, set `writes` and define `annotate_article`."
        raise UsageError("broken-annotator", f"'{name}' is not a complete annotator.", advice)
    return found


def _is_annotator(value: object) -> bool:
    return isinstance(value, type) and issubclass(value, Annotator) and not inspect.isabstract(value)


def _plug_in(point: EntryPoint) -> type[Annotator]:
    return point.load() if is_own(point.module) else load_afresh(point.module, point.load)


def _search_first(folder: str) -> None:
    """As a script can, a file may import the modules beside it: those, and not another annotator's of the same name."""
    if folder in _added_to_path or folder not in sys.path:
        _added_to_path.add(folder)
        ours = [each for each in sys.path if each in _added_to_path and each != folder]
        sys.path[:] = [*(each for each in sys.path if each not in _added_to_path), folder, *ours]


def _executed(spec: ModuleSpec, path: Path) -> ModuleType:
    module = sys.modules[spec.name] = module_from_spec(spec)
    exec(compile(path.read_bytes(), path, "exec"), vars(module))
    return module


def _class_in_file(path: Path, class_name: str) -> type[Annotator]:
    spec = spec_from_file_location(f"mucoref_file_{zlib.crc32(bytes(path)):08x}", path)
    assert spec and spec.loader
    _search_first(str(path.parent))
    module = load_afresh(spec.name, partial(_executed, spec, path), path)
    own = [value for value in vars(module).values() if _is_annotator(value) and value.__module__ == spec.name]
    names = ", ".join(f"{path.name}:{each.__name__}" for each in own)
    advice = f"Name one of: {names}." if own else "Define one with `writes` and `annotate_article`."
    if class_name:
        if not hasattr(module, class_name):
            raise UsageError("broken-annotator", f"{path} has no class '{class_name}'.", advice)
        return getattr(module, class_name)
    if len(own) != 1:
        raise UsageError("broken-annotator", f"{path} defines {len(own)} complete annotators.", advice)
    return own[0]

"""Finds annotators: by entry point, the built-in ones like anyone else's, or in a Python file."""

import inspect
import sys
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path

from ..errors import UsageError, choices_advice
from ..layers import Annotator


@cache
def installed_annotators() -> dict[str, EntryPoint]:
    # The built-in ones come last, so that installing a plug-in never changes what a name means.
    points = sorted(entry_points(group="mucoref.annotators"), key=lambda point: point.module.startswith("mucoref."))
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
            found = installed_annotators()[name].load()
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


def _class_in_file(path: Path, class_name: str) -> type[Annotator]:
    spec = spec_from_file_location(f"mucoref_file_{path.stem.replace('.', '_')}", path)
    assert spec and spec.loader
    module = sys.modules[spec.name] = module_from_spec(spec)
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))  # as a script can, it may import the modules beside it
    # Python's bytecode cache would miss an edit of the same size within one second.
    exec(compile(path.read_bytes(), path, "exec"), vars(module))
    if class_name:
        return getattr(module, class_name)
    own = [value for value in vars(module).values() if _is_annotator(value) and value.__module__ == spec.name]
    if len(own) != 1:
        advice = f"Define one with `writes` and `annotate_article`, or name one as {path.name}:ClassName."
        raise UsageError("broken-annotator", f"{path} defines {len(own)} complete annotators.", advice)
    return own[0]

"""Writes reference.md from the docstrings of the public Python names."""

import ast
import inspect
import re
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import Any

import mucoref
from mucoref.pipeline.answers.entities import Entity
from mucoref.pipeline.answers.passages import Plural, Quotation
from mucoref.pipeline.answers.rewriting import Replacement
from mucoref.pipeline.engine.training import Training
from mucoref.pipeline.explanations import Connection, Explanation
from mucoref.pipeline.phrases import ResolvedPhrase
from mucoref.pipeline.results import Judgement, Mention, Span
from mucoref.pipeline.scoring.api import Score, from_clusters, read_key
from mucoref.pipeline.scoring.comparison import Comparison
from mucoref.pipeline.scoring.mistakes import mistakes

PAGE = Path(__file__).with_name("reference.md")
OPENING = """# Python reference

This page is made from the docstrings by `python docs/write_reference.py`. [Python](python.md) has examples."""
PUBLIC = [getattr(mucoref, name) for name in sorted(mucoref.__all__)]
FUNCTIONS = [*filter(inspect.isfunction, PUBLIC)]
SCORING_FUNCTIONS: list[Any] = [read_key, from_clusters, mistakes]
ROWS = [Mention, Judgement, Span, Entity, Quotation, Plural, Replacement, Explanation, Connection]
RESULTS = [*ROWS, Score, Comparison, Training, ResolvedPhrase]
# Members that serve the views and the engine, and may change.
INTERNAL = {
    *("shard", "index", "column", "span", "link_layers", "judgements_of", "explainer"),
    *("shards", "shard_records", "load_shard", "offset_in_source", "of", "lines", "verb"),
}


def page() -> str:
    parts = [OPENING, "## Functions"]
    for function in FUNCTIONS:
        parts += _function(f"mucoref.{function.__name__}", function)
    for other in SCORING_FUNCTIONS:
        module = "mistakes" if other is mistakes else "api"
        parts += [*_function(other.__name__, other), f"Import it from `mucoref.pipeline.scoring.{module}`."]
    parts.append("## Classes")
    for kind in filter(inspect.isclass, PUBLIC):
        parts += _class(f"mucoref.{kind.__name__}", kind)
    parts.append("## Results")
    for kind in RESULTS:
        parts += _class(kind.__name__, kind)
    return "\n\n".join(parts) + "\n"


def methods(kind: type) -> dict[str, Callable[..., Any]]:
    return {name: member for name, member in _members(kind).items() if inspect.isfunction(member)}


def _function(name: str, function: Callable[..., Any], is_method: bool = False) -> list[str]:
    parameters = list(inspect.signature(function).parameters.values())[is_method:]
    signature = inspect.Signature([each.replace(annotation=each.empty) for each in parameters])
    return [f"{'####' if is_method else '###'} `{name}`", f"`{name}{signature}`", *_sections(function)]


def _sections(documented: Any) -> Iterator[str]:
    for paragraph in inspect.cleandoc(documented.__doc__).split("\n\n"):
        if paragraph.startswith("Args:"):
            arguments = (each.split(": ", 1) for each in re.split(r"\n    (?=\w)", paragraph)[1:])
            yield _table("Argument", [(names.split(", "), text) for names, text in arguments])
        else:
            yield _one_line(paragraph).replace("Returns:", "**Returns:**")


def _class(name: str, kind: type) -> Iterator[str]:
    yield from (f"### `{name}`", *_sections(kind))
    properties = {name: each for name, each in _members(kind).items() if isinstance(each, property | cached_property)}
    if rows := [*_fields(kind), *(([name], str(each.__doc__)) for name, each in properties.items())]:
        yield _table("Attribute", rows)
    for method_name, method in methods(kind).items():
        yield from _function(method_name, method, is_method=True)


def _own_classes(kind: type) -> list[type]:
    return [each for each in reversed(kind.__mro__) if each.__module__.startswith("mucoref")]


def _members(kind: type) -> dict[str, Any]:
    return {name: each for base in _own_classes(kind) for name, each in vars(base).items() if _is_public(name)}


def _fields(kind: type) -> Iterator[tuple[list[str], str]]:
    """A field's docstring follows it, and also covers the fields just before it that have none."""
    names: list[str] = []
    for base in _own_classes(kind):
        definition: Any = ast.parse(inspect.getsource(base)).body[0]
        for node, following in pairwise([*definition.body, None]):
            match node, following:
                case ast.AnnAssign(target=ast.Name(name)), ast.Expr(ast.Constant(str(text))) if _is_public(name):
                    yield [*names, name], text
                    names = []
                case ast.AnnAssign(target=ast.Name(name)), _ if _is_public(name):
                    names.append(name)


def _is_public(name: str) -> bool:
    return not name.startswith("_") and name not in INTERNAL


def _table(heading: str, rows: list[tuple[list[str], str]]) -> str:
    lines = (f"| `{'`, `'.join(names)}` | {_one_line(text)} |" for names, text in rows)
    return "\n".join([f"| {heading} | Meaning |", "|---|---|", *lines])


def _one_line(text: str) -> str:
    return " ".join(text.split())


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")

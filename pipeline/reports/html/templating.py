"""The templates. Every value is escaped on its way in, so that text from an article stays text."""

from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ...explanations import percent
from ..explanation import code_names
from ..terminal import counted, shortened

STATIC = Path(__file__).with_name("static")


def render(template: str, **values: Any) -> str:
    return _environment().get_template(template).render(values)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader([Path(__file__).with_name("templates"), STATIC]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(
        counted=counted, shortened=shortened, grouped="{:,}".format, percent=lambda share: f"{100 * share:.1f}"
    )
    environment.filters.update(chance=percent, code_names=code_names)
    return environment

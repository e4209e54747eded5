"""Resolved text, from a `replacements` layer that is computed on demand. A swap thus never has it to redo."""

from ..layers.structure import REPLACEMENTS
from ..results import ArticleResult
from .on_demand import with_layer


def resolved_text(result: ArticleResult, descriptions: bool = False) -> str:
    rewritten = with_layer(result, REPLACEMENTS.name, descriptions=descriptions)
    parts: list[str] = []
    position = 0
    for start, end, text in rewritten.rows(REPLACEMENTS) if rewritten else ():
        parts += result.text[position:start], text
        position = end
    return "".join(parts) + result.text[position:]

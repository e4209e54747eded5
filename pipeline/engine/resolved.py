"""Resolved text, from a `replacements` layer that is computed on demand. A swap thus never has it to redo."""

from functools import cache

from ..layers import CHAINS, Article
from ..layers.structure import REPLACEMENTS
from ..results import ArticleResult
from .memory import apply
from .pipeline_file import load_pipeline
from .plan import Step, plan


def resolved_text(result: ArticleResult, descriptions: bool = False) -> str:
    shard, index = result.shard, result.index
    article = Article(shard, index)
    present = frozenset(name for name, layer in shard.layers.items() if index not in layer.failed)
    if not article.column(CHAINS, "start"):
        return article.text
    steps = _steps(present, descriptions)
    needed = present.intersection(layer for step in steps for layer in step.inputs)
    [rewritten] = apply(steps, shard.showing(needed).select([index]))
    parts: list[str] = []
    position = 0
    for start, end, text in rewritten.rows(REPLACEMENTS):
        parts += article.text[position:start], text
        position = end
    return "".join(parts) + article.text[position:]


@cache
def _steps(present: frozenset[str], descriptions: bool) -> list[Step]:
    """Only the built-in annotators run here, whatever made the run."""
    settings = ["replacements=replacements", f"replacements.descriptions={descriptions}"]
    return plan(load_pipeline("penn", settings), [REPLACEMENTS.name], given=present)

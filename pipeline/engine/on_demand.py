"""Layers that are computed when they are asked for. No run or swap pays for them."""

import json
from collections.abc import Collection
from functools import lru_cache
from typing import Any
from weakref import WeakKeyDictionary

from ..errors import LayerError
from ..layers import CHAINS, Article, Layer, Link, Shard
from ..results import ArticleResult
from .compute import compute_degrading
from .pipeline_file import load_pipeline
from .plan import Step, plan
from .threads import one_thread

_LAYERS = ("chain_links", "referents", "plurals", "reported_speech", "attributions", "replacements")
_MOST_KEPT = 16
_computed: WeakKeyDictionary[Shard, dict[tuple[str, str], Layer]] = WeakKeyDictionary()


def with_layer(result: ArticleResult, layer: str, **options: Any) -> Article | None:
    """The article with this layer too; None if it has no chains because something failed.

    Whoever asks of one article mostly asks of the next, so the whole shard is done at once.
    """
    shard, index = result.shard, result.index
    if lacking := [name for name, each in shard.layers.items() if index in each.failed]:
        if CHAINS.name in lacking:
            return None
        shard, index = shard.showing(set(shard.layers).difference(lacking)).select([index]), 0
    extended = shard_with_layer(shard, layer, **options)
    if cause := extended.layers[layer].failed.get(index):
        raise LayerError("no-answer", f"Article '{result.doc}' has no {layer}. {cause}", "Please report this.")
    return Article(extended, index)


def shard_with_layer(shard: Shard, layer: str, **options: Any) -> Shard:
    kept = _computed.setdefault(shard, {})
    if len(kept) > _MOST_KEPT:
        kept.clear()
    links = tuple(name for name, each in shard.layers.items() if each.columns.keys() >= set(Link._fields))
    for step in steps_for(layer, shard.layers, links, **options):
        key = step.layer, step.annotator.model_dump_json()
        if key not in kept:
            with one_thread():
                kept[key] = compute_degrading(step, shard)
        shard = shard.plus(step.layer, kept[key])
    return shard


def steps_for(layer: str, present: Collection[str], links: tuple[str, ...] = (), **options: Any) -> list[Step]:
    """Only the built-in annotators run here, whatever made the run."""
    return _steps(layer, frozenset(present), links, json.dumps(options))


@lru_cache(maxsize=64)
def _steps(layer: str, present: frozenset[str], links: tuple[str, ...], options: str) -> list[Step]:
    pipeline = load_pipeline("penn", [f"{name}={name}" for name in _LAYERS])
    pipeline.layers["chain_links"].options["links"] = links
    pipeline.layers[layer].options |= json.loads(options)
    return plan(pipeline, [layer], given=present)

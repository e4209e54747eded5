"""Computes one layer of one shard, so that a failure costs one article that layer and no more."""

import logging
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from ..errors import MucorefError
from ..layers import Layer, Shard
from ..layers.check import check_layer
from .plan import Step

logger = logging.getLogger(__name__)
LACKS_INPUT = "It lacks a layer that it needs."


def compute(step: Step, shard: Shard) -> Layer:
    """The checked layer; an exception passes through."""
    annotator, schemas = step.annotator, step.schemas
    # A command does not declare its inputs' columns, so it gets the text as written.
    prose = shard.prose if shard.prose and all(schema.columns for schema in schemas) else None
    seen = shard.as_read(schemas) if prose else shard
    layer = annotator.annotate(seen.showing(step.inputs))
    check_layer(annotator.writes, layer, seen)
    return prose.as_written(annotator.writes, layer) if prose else layer


def compute_degrading(step: Step, shard: Shard) -> Layer:
    """The layer, in which `failed` gives the cause for each article that has no rows because something went wrong."""
    if not any(shard.layers[name].failed for name in step.inputs):
        return _isolating_failures(step, shard)
    groups: dict[tuple[str, ...], list[int]] = defaultdict(list)
    for article in range(len(shard)):
        groups[tuple(name for name in step.inputs if article in shard.layers[name].failed)].append(article)
    parts = [_without(lacking, step, shard.select(articles)) for lacking, articles in groups.items()]
    grouped_order = [article for articles in groups.values() for article in articles]
    return Layer.join(parts).select(np.argsort(grouped_order).tolist())


def _without(lacking: Sequence[str], step: Step, shard: Shard) -> Layer:
    if any(name in step.required for name in lacking):
        return _failed(step, len(shard), LACKS_INPUT)
    return _isolating_failures(step, shard.showing(name for name in shard.layers if name not in lacking))


def _isolating_failures(step: Step, shard: Shard) -> Layer:
    try:
        return compute(step, shard)
    except (Exception, SystemExit) as error:
        if len(shard) == 1:
            logger.debug("Annotator '%s' failed.", step.annotator_name, exc_info=True)
            cause = str(error) if isinstance(error, MucorefError) else f"{type(error).__name__}: {error}"
            return _failed(step, 1, f"Annotator '{step.annotator_name}' failed on layer '{step.layer}': {cause}")
    middle = len(shard) // 2
    halves = (range(middle), range(middle, len(shard)))
    return Layer.join([_isolating_failures(step, shard.select(half)) for half in halves])


def _failed(step: Step, articles: int, cause: str) -> Layer:
    empty = Layer.from_rows(step.annotator.writes, [()] * articles)
    return Layer(empty.columns, empty.counts, dict.fromkeys(range(articles), cause))

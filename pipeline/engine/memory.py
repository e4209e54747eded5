"""Annotates in memory, with no run folder."""

from collections.abc import Iterable
from pathlib import Path

from ..layers import Shard
from .compute import compute
from .pipeline_file import load_pipeline
from .plan import Step, plan
from .threads import one_thread


def annotate(
    shard: Shard, *layers: str, pipeline: str | Path = "penn", settings: Iterable[str] = (), scheme: str | None = None
) -> Shard:
    """The shard with these layers and whatever they need that it lacks. A failure raises."""
    return apply(plan(load_pipeline(pipeline, settings, scheme), layers or None, given=shard.layers), shard)


def apply(steps: Iterable[Step], shard: Shard) -> Shard:
    with one_thread():
        for step in steps:
            shard = shard.plus(step.layer, compute(step, shard))
    return shard

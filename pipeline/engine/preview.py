"""Says what a run would compute, and why, without computing or writing anything."""

import logging
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from ..layers.fingerprint import content_digest
from ..layers.schema import TEXT
from ..layers.text_layer import text_layer
from ..run_folder import is_run_folder, read_manifest
from .intake import shards_of
from .job import Job
from .task import Task, reusable

logger = logging.getLogger(__name__)


@dataclass
class Forecast:
    """For one layer, counted in articles."""

    reused: int = 0
    computed: int = 0
    perhaps: int = 0
    reasons: dict[str, None] = field(default_factory=dict)

    def add(self, articles: int, reason: str, is_sure: bool) -> None:
        self.computed += articles * is_sure
        self.perhaps += articles * (not is_sure)
        self.reasons[reason] = None


def preview(job: Job) -> dict[str, Forecast]:
    task = job.task
    earlier_run = next((run for run in (task.run, task.other_run) if run and is_run_folder(run)), None)
    before = read_manifest(earlier_run)["pipeline"]["layers"] if earlier_run else {}
    changes = {layer: _change(before.get(layer), now) for layer, now in job.manifest["pipeline"]["layers"].items()}
    for articles in job.holdings.dropped:
        logger.warning("Would drop %s.", articles)
    forecasts: dict[str, Forecast] = defaultdict(Forecast)
    files = job.holdings.read(task.pipeline.reader, lambda _, error: logger.warning("Would fail: %s", error))
    for shard in shards_of(files):
        text = content_digest(text_layer([entry.article.text for entry in shard]))
        if _stored_digest(task, TEXT, text):
            forecasts[TEXT].reused += len(shard)
            _follow(task, {TEXT: text}, len(shard), changes, forecasts)
        else:
            for layer in (TEXT, *changes):
                forecasts[layer].add(len(shard), "new or changed articles", is_sure=True)
    return forecasts


def _follow(
    task: Task, digests: dict[str, str], articles: int, changes: dict[str, str], forecasts: dict[str, Forecast]
) -> None:
    """Walks one shard's layers for as long as their inputs are known."""
    for step in task.steps:
        forecast, change = forecasts[step.layer], changes[step.layer]
        if step.unwatched:
            forecast.add(articles, step.unwatched, is_sure=True)
        elif unknown := [layer for layer in step.inputs if layer not in digests]:
            forecast.add(articles, change or f"it reads {', '.join(unknown)}", is_sure=bool(change))
        elif digest := _stored_digest(task, step.layer, step.fingerprint(digests)):
            digests[step.layer] = digest
            forecast.reused += articles
        else:
            forecast.add(articles, change or "no whole, intact result is stored for these inputs", is_sure=True)


def _stored_digest(task: Task, layer: str, name: str) -> str | None:
    stored = reusable(task.run, layer, name) or reusable(task.other_run, layer, name)
    return stored.digest if stored else None


def _change(before: dict[str, Any] | None, now: dict[str, Any]) -> str:
    """How a layer's annotator differs from the last run's; empty if it does not."""
    if before is None:
        return "the layer is new"
    if before["causes"] == now["causes"]:
        return "" if before["reads"] == now["reads"] else "it reads other layers"
    if before["annotator"] != now["annotator"]:
        return f"the annotator was {before['annotator']} and is now {now['annotator']}"
    differing = (
        cause for cause in before["causes"] | now["causes"] if before["causes"].get(cause) != now["causes"].get(cause)
    )
    return f"{', '.join(differing)} changed"

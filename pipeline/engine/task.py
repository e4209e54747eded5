"""The one routine that every worker runs: all the layers of one shard, each reused or computed."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path

from ..layers import ArticleText, Layer, Shard
from ..layers.fingerprint import content_digest, value_digest
from ..layers.schema import TEXT
from ..layers.store import LayerStore, Stored, layer_file
from ..layers.text_layer import text_layer
from ..results import ArticleResult, Mention
from .compute import LACKS_INPUT, compute_degrading
from .pipeline_file import Pipeline
from .plan import Step, plan
from .threads import one_thread


@dataclass
class Effort:
    """Counted in articles and CPU seconds."""

    computed: int = 0
    reused: int = 0
    seconds: float = 0.0


@dataclass
class ShardResult:
    mentions: list[list[Mention]]
    words: int = 0
    fingerprints: dict[str, str] = field(default_factory=dict)
    efforts: dict[str, Effort] = field(default_factory=dict)
    failures: list[tuple[int, str, str]] = field(default_factory=list)
    """The article's index, the layer and the cause."""
    files: dict[str, str] = field(default_factory=dict)
    """The digest of each layer's file, by its path from the run folder."""
    identity: str = ""
    """That of the task as the worker planned it."""

    @classmethod
    def lost(cls, articles: int, cause: str) -> "ShardResult":
        return cls([[] for _ in range(articles)], failures=[(index, "", cause) for index in range(articles)])


@dataclass(frozen=True)
class Task:
    pipeline: Pipeline
    run: Path
    other_run: Path | None = None

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        """Annotators stay behind: each worker builds its own."""
        return Task, (self.pipeline, self.run, self.other_run)

    @cached_property
    def steps(self) -> list[Step]:
        return plan(self.pipeline)

    @cached_property
    def identity(self) -> str:
        """A digest of all that its layers depend on beside the text; empty if some of that cannot be watched."""
        causes = [(step.layer, step.inputs, step.causes) for step in self.steps]
        return "" if any(step.unwatched for step in self.steps) else value_digest(causes)

    @one_thread()
    def __call__(self, texts: Sequence[ArticleText]) -> ShardResult:
        result = ShardResult([], sum(len(each.text.split()) for each in texts), identity=self.identity)
        text = text_layer(texts)
        digests = {TEXT: content_digest(text)}
        self._obtain(TEXT, digests[TEXT], lambda: text, result)
        shard = Shard(texts)
        for step in self.steps:
            name = step.fingerprint(digests)
            stored = self._obtain(step.layer, name, partial(compute_degrading, step, shard), result)
            shard, digests[step.layer] = shard.plus(step.layer, stored.layer), stored.digest
        result.mentions = [ArticleResult("", shard, index).mentions for index in range(len(shard))]
        return result

    def _obtain(self, layer: str, name: str, compute: Callable[[], Layer], result: ShardResult) -> Stored:
        started = time.thread_time()
        stored = reusable(self.run, layer, name)
        is_here = stored is not None
        stored = stored or reusable(self.other_run, layer, name)
        is_reused = stored is not None
        if stored is None:
            computed = compute()
            stored = Stored(computed, content_digest(computed))
        if not name:  # under its content's digest, where no later run looks for it
            name = stored.digest
        file_digest = stored.file_digest if is_here else LayerStore(self.run).save(layer, name, stored)
        result.files[layer_file(layer, name)] = file_digest
        articles, failed = len(stored.layer.counts), stored.layer.failed
        done, seconds = articles - len(failed), time.thread_time() - started
        result.fingerprints[layer] = name
        result.efforts[layer] = Effort(0, done, seconds) if is_reused else Effort(done, 0, seconds)
        result.failures += [(index, layer, cause) for index, cause in sorted(failed.items()) if cause != LACKS_INPUT]
        return stored


def reusable(run: Path | None, layer: str, name: str) -> Stored | None:
    """A layer in which the annotator failed on an article is tried again."""
    stored = LayerStore(run).load(layer, name) if run and name else None
    return stored if stored and set(stored.layer.failed.values()) <= {LACKS_INPUT} else None

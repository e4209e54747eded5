"""Teaches a pipeline's trainable annotator from keys, and measures what that gains on keys held out."""

import logging
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from ..errors import InputError, MucorefError, UsageError, choices_advice
from ..formats.plain import plain_article
from ..layers import ArticleText, Shard
from ..layers.fingerprint import content_digest
from ..layers.marked import MarkedDocument, Mention
from ..layers.schema import TEXT
from ..layers.text_layer import text_layer
from ..layers.trainable import Trainable
from ..results import ArticleResult
from ..run_folder import read_manifest
from ..scoring.api import Score, read_key, score
from ..scoring.loading import Side
from ..trained_on import record_training, text_digest
from .compute import compute
from .memory import apply
from .pipeline_file import Pipeline, load_pipeline
from .plan import Step, plan
from .sharding import shards
from .task import reusable

logger = logging.getLogger(__name__)
_ONE_HELD_OUT_IN = 5
# brat files are mostly corrected exports, of a run under the default scheme.
_MUC_BY_DEFAULT = ("muc", "brat", "run")


@dataclass(frozen=True)
class Training:
    """What `train` did."""

    model: Path
    """The file that was written."""
    layer: str
    """The layer that learned."""
    scheme: str
    """The scheme that it learned."""
    keys: int
    """The number of articles that it learned from."""
    reused_layers: int
    """The number of layer files that came from `reuse_from`."""
    before: Score | None
    """The `Score` of the starting model on the held-out keys, or `None` if none could be held out."""
    after: Score | None
    """The same after training on the other keys."""


def train(
    keys: Side,
    out: str | Path,
    *,
    from_scratch: bool = False,
    pipeline: str | Path = "default",
    layer: str | None = None,
    scheme: str | None = None,
    settings: Iterable[str] = (),
    reuse_from: str | Path | None = None,
    encoding: str | None = None,
) -> Training:
    """Trains a linker on your keys, as `mucoref train` does.

    A fifth of the keys is held out to measure the gain, and then the model is trained on them all.

    Args:
        keys: The true chains, in any form that `score` takes.
        out: The model file to write. Name it in the setting `LAYER.model` to use it.
        from_scratch: Learn from the keys alone, and not on top of the pipeline's model.
        pipeline, settings: As for `resolve`.
        layer: The layer whose annotator learns. By default it is the last one that can.
        scheme: What the keys mark. The default is `muc7` for MUC markup and brat, and else `ontonotes`.
        reuse_from: A run on the same articles, whose layers are reused.
        encoding: The encoding of the keys. By default it is detected.

    Returns:
        A `Training`.
    """
    out, other_run = Path(out), Path(reuse_from) if reuse_from else None
    chosen = load_pipeline(pipeline, settings, scheme)
    _, learner = _learner(plan(chosen), layer)
    learner.check_training(from_scratch)
    _check_target(out, learner)
    if other_run:
        read_manifest(other_run)
    documents = read_key(keys, encoding=encoding, reader=chosen.reader)
    if not any(len(chain) > 1 for document in documents for chain in document.chains()):
        raise InputError("no-links", "The keys hold no chain to learn from.", "Give files with COREF tags or chains.")
    chosen.scheme = chosen.scheme or next(filter(None, (each.scheme for each in documents)), None)
    chosen.scheme = chosen.scheme or (
        "muc7" if any(each.format in _MUC_BY_DEFAULT for each in documents) else "ontonotes"
    )
    steps = plan(chosen)
    layer, annotator = _learner(steps, layer)
    inputs = [step for step in plan(chosen, [layer]) if step.layer != layer]
    out.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=out.parent, prefix=".") as scratch:
        draft = Path(scratch, "model.npz").resolve()
        shard, reused = _annotated(documents, inputs, other_run)
        before = after = None
        learned = next(step.trained_on for step in steps if step.layer == layer)
        if held := _held_out(documents, set(learned)):
            rest = sorted(set(range(len(documents))).difference(held))
            logger.info("Training on %d of the keys, to measure on the other %d.", len(rest), len(held))
            annotator.train(shard.select(rest), [documents[index] for index in rest], draft, from_scratch)
            tests = shard.select(held), [documents[index] for index in held]
            before, after = _scored(chosen, *tests), _scored(_with_model(chosen, layer, draft), *tests)
        logger.info("Training on all the keys.")
        annotator.train(shard, documents, draft, from_scratch)
        record_training(draft, [*([] if from_scratch else learned), *map(text_digest, documents)])
        draft.replace(out)
    return Training(out, layer, chosen.scheme, len(documents), reused, before, after)


def _learner(steps: Sequence[Step], layer: str | None) -> tuple[str, Trainable]:
    learners = {step.layer: step.annotator for step in steps if isinstance(step.annotator, Trainable)}
    if not learners:
        raise UsageError("not-trainable", "No annotator of this pipeline can be trained.", "Use --pipeline default.")
    layer = layer or list(learners)[-1]
    if layer not in learners:
        raise UsageError("not-trainable", f"The layer '{layer}' cannot be trained.", choices_advice(layer, learners))
    return layer, learners[layer]


def _check_target(out: Path, annotator: Trainable) -> None:
    try:
        if out.exists():
            annotator.check_model(out)
    except (MucorefError, OSError) as error:
        problem = f"{out} exists, and is not a model that this one could replace."
        raise UsageError("not-a-model", problem, "Give --out a new file name.") from error


def _held_out(documents: Sequence[MarkedDocument], learned: Container[str]) -> list[int]:
    """Every fifth of the keys that have links, or the last of a few. One that the model has learned is no test."""
    linked = [index for index, each in enumerate(documents) if len(each.chains()) < len(each.mentions)]
    new = [index for index in linked if text_digest(documents[index]) not in learned] if len(linked) > 1 else []
    return new[_ONE_HELD_OUT_IN - 1 :: _ONE_HELD_OUT_IN] or new[-1:]


def _annotated(documents: Sequence[MarkedDocument], steps: Sequence[Step], run: Path | None) -> tuple[Shard, int]:
    """The keys' articles with the steps' layers. Shards are cut as in a run, so that its layers fit."""
    named = [(document.doc, document.article or plain_article(document.text)) for document in documents]
    parts, reused = [], 0
    for batch in shards(named, lambda each: (each[0], len(each[1].text))):
        texts: list[ArticleText] = [text for _, text in batch]
        shard, digests = Shard(texts), {TEXT: content_digest(text_layer(texts))}
        for step in steps:
            stored = reusable(run, step.layer, step.fingerprint(digests))
            layer = stored.layer if stored else compute(step, shard)
            shard, digests[step.layer] = shard.plus(step.layer, layer), content_digest(layer)
            reused += stored is not None
        parts.append(shard)
    return Shard.join(parts), reused


def _with_model(pipeline: Pipeline, layer: str, model: Path) -> Pipeline:
    amended = pipeline.model_copy(deep=True)
    amended.layers[layer].options["model"], amended.layers[layer].folders["model"] = str(model), model.parent
    return amended


def _scored(pipeline: Pipeline, shard: Shard, keys: Sequence[MarkedDocument]) -> Score:
    shard = apply(plan(pipeline, given=shard.layers), shard)
    responses = []
    for index, (key, text) in enumerate(zip(keys, shard.texts, strict=True)):
        found = ArticleResult(key.doc, shard, index).mentions
        responses.append(replace(key, mentions=[Mention(*text.source_span(*each[1:3]), each.chain) for each in found]))
    return score(keys, responses)

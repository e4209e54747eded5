"""The `neural_linker` annotator."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from pydantic import Field

from ....pipeline.errors import UsageError
from ....pipeline.layers import Article, ArticleAnnotator, ScoredLink, Shard
from ....pipeline.layers.marked import MarkedDocument
from ....pipeline.layers.trainable import Trainable
from ....pipeline.shipped import resource
from ...common.anaphora.scene import SCENE, SCENE_EXTRAS, Scene
from ...common.keys import MUC, ONTONOTES, Coverage, key_of
from ...common.schemas.entities import ENTITIES, NAMES
from ...common.schemas.linker import LINKER, NEURAL_LINKER
from .identities import identities
from .marks import RULE_SCHEMAS
from .model import Device, load_model, require, require_device
from .passage import read_passage
from .resolution import Opinions, Resolution
from .rows import link_rows, span_rows

SHIPPED_MODEL = resource("models/neural_linker.onnx")
_VALUES = ("date", "money", "number")
"""MUC links these to what they measure. The linear linker knows how; the corpora show the network too few."""


class NeuralLinker(Trainable, ArticleAnnotator):
    """Scores each mention's antecedents and span with an encoder that also sees what the other layers found."""

    writes = NEURAL_LINKER
    reads = SCENE
    may_read = (*SCENE_EXTRAS, ENTITIES, *RULE_SCHEMAS, LINKER)

    scheme: Literal["muc7", "muc6", "ontonotes"] = "muc7"
    threshold: float = Field(0.38, gt=0, lt=1)
    """The least probability of a link, against having no antecedent: raise it for precision, lower it for recall."""
    linear_weight: float = Field(0.5, ge=0, le=1)
    """The share of the `linker` layer in each probability."""
    device: Device = "cpu"

    def check(self) -> None:
        require("neural", "onnxruntime", "tokenizers")
        require_device(self.device)
        if self.model:
            self.check_model(self.model)

    def check_model(self, path: Path) -> None:
        load_model(path)

    def annotate_article(self, article: Article) -> list[ScoredLink]:
        scene = Scene(article)
        if not scene.mentions:
            return []
        model = load_model(self.model or SHIPPED_MODEL, self.device)
        passage = read_passage(scene, model.spell)
        resolution = Resolution(
            passage, identities(scene, passage), _opinions(scene), self._trust(scene), self.threshold
        )
        for pair in _vetoed_names(scene):
            resolution.keep_apart(*pair)
        decisions = list(resolution.decisions(model, self._coverage.scheme))
        rows = [row for decision in decisions for row in link_rows(scene, decision)]
        return [*rows, *span_rows(scene, decisions)] if self.scheme == "ontonotes" else rows

    def check_training(self, from_scratch: bool) -> None:
        if from_scratch:
            problem = "An encoder cannot learn English from a set of keys alone."
            raise UsageError("not-trainable", problem, "Leave out --from-scratch, or add --layer linker.")
        require("neural-train", "torch", "onnx")

    def train(self, shard: Shard, keys: Sequence[MarkedDocument], out: Path, from_scratch: bool) -> None:
        from .tuning import fine_tune

        fine_tune(self.model or SHIPPED_MODEL, shard, [key_of(key, "user", self._coverage) for key in keys], out)

    def _trust(self, scene: Scene) -> list[float]:
        if LINKER not in scene.article or not self.linear_weight:
            return [0] * len(scene.mentions)
        deferred = () if self.scheme == "ontonotes" else _VALUES
        return [1 if each.kind in deferred else self.linear_weight for each in scene.mentions]

    @property
    def _coverage(self) -> Coverage:
        return ONTONOTES if self.scheme == "ontonotes" else MUC


def _vetoed_names(scene: Scene) -> list[tuple[int, int]]:
    vetoes = (link for link in scene.article.rows(NAMES) if link.verdict == "veto") if NAMES in scene.article else ()
    pairs = ((scene.index.row(*link[:2]), scene.index.row(*link[2:4])) for link in vetoes)
    return [pair for pair in pairs if min(pair) >= 0]


def _opinions(scene: Scene) -> Opinions:
    opinions: dict[int, dict[int, float]] = {}
    for link in scene.article.rows(LINKER) if LINKER in scene.article else ():
        one, other = sorted((scene.index.row(*link[:2]), scene.index.row(*link[2:4])))
        if one >= 0:
            opinions.setdefault(other, {})[one] = link.probability
    return opinions

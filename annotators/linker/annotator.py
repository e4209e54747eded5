"""The `linker` annotator."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from ...pipeline.formats.marked import MarkedDocument
from ...pipeline.layers import Layer, Shard, Strings
from ...pipeline.layers.code import file_digest
from ...pipeline.layers.trainable import Trainable
from ...resources import resource
from ..common.anaphora.scene import SCENE, SCENE_EXTRAS
from ..common.keys import MUC, ONTONOTES, key_of
from ..common.schemas.linker import LINKER
from .decoding import decide
from .model import STYLES, Model
from .notes import RULE_LAYERS
from .pairs import read_pairs
from .rows import link_layer
from .trust import TRUSTED_RULES, with_trusted

SHIPPED_MODEL = resource("models/linker.npz")


class Linker(Trainable):
    """Ranks each mention's candidates against a new entity, looks again at the best, and links the likely."""

    writes = LINKER
    reads = SCENE
    may_read = (*SCENE_EXTRAS, *RULE_LAYERS)

    threshold: float = Field(0.33, ge=0, le=1)
    """The least probability of a link: raise it for precision, lower it for recall."""
    trusted: dict[str, Annotated[float, Field(ge=0, le=1)]] = TRUSTED_RULES
    """Rules whose links have at least this probability, whatever the model says."""
    scheme: Literal["muc7", "muc6", "ontonotes"] = "muc7"

    def check(self) -> None:
        if self.model:
            self._model()

    def check_model(self, path: Path) -> None:
        Model.load(path)

    def annotate(self, shard: Shard) -> Layer:
        style = STYLES.index("ontonotes" if self.scheme == "ontonotes" else "muc")
        model, pairs = self._model(), read_pairs(shard, np.full(len(shard), style))
        if not len(pairs.mentions):
            return Layer.from_rows(LINKER, [()] * len(shard))
        finalists, logits = model.judge(pairs)
        judged = 1 / (1 + np.exp(-logits))
        rows, probabilities = with_trusted(pairs, finalists.rows, judged, self.trusted, self.scheme != "ontonotes")
        probabilities = np.round(probabilities, 2)
        decisions = sorted(decide(pairs, rows, probabilities, self.threshold), key=lambda each: rows[each[0]])
        places = np.array([place for place, _ in decisions], np.int64)
        verdicts = Strings.of(verdict for _, verdict in decisions)
        return link_layer(shard, pairs, model, rows[places], verdicts, probabilities[places], places >= len(judged))

    def train(self, shard: Shard, keys: Sequence[MarkedDocument], out: Path, from_scratch: bool) -> None:
        from .training import adapt, train

        coverage = ONTONOTES if self.scheme == "ontonotes" else MUC
        truths = [key_of(key, "user", coverage) for key in keys]
        (train(shard, truths) if from_scratch else adapt(self._model(), shard, truths)).save(out)

    def _model(self) -> Model:
        path = self.model or SHIPPED_MODEL
        return _load(path, file_digest(path))


@lru_cache(maxsize=2)
def _load(path: Path, version: str) -> Model:
    return Model.load(path)

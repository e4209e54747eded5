"""The `linker` annotator."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from ....pipeline.layers import Layer, Shard, Strings
from ....pipeline.layers.code import file_digest
from ....pipeline.layers.marked import MarkedDocument
from ....pipeline.layers.trainable import Trainable
from ....pipeline.shipped import resource
from ...common.anaphora.scene import SCENE, SCENE_EXTRAS
from ...common.keys import MUC, ONTONOTES, Coverage, key_of
from ...common.schemas.linker import LINKER
from .decoding import decide
from .model import STYLES, Model
from .notes import RULE_LAYERS
from .pairs import read_pairs
from .rows import link_layer
from .trust import TRUSTED_RULES, with_trusted

SHIPPED_MODEL = resource("models/linker.npz")
THRESHOLDS = {"muc": 0.38, "ontonotes": 0.3}


class Linker(Trainable):
    """Ranks each mention's candidates against a new entity, looks again at the best, and links the likely."""

    writes = LINKER
    reads = SCENE
    may_read = (*SCENE_EXTRAS, *RULE_LAYERS)

    threshold: float | None = Field(None, ge=0, le=1)
    """The least probability of a link: raise it for precision, lower it for recall. By default it suits the scheme."""
    trusted: dict[str, Annotated[float, Field(ge=0, le=1)]] = TRUSTED_RULES
    """Rules whose links have at least this probability, whatever the model says."""
    scheme: Literal["muc7", "muc6", "ontonotes"] = "muc7"

    def check(self) -> None:
        if self.model:
            self._model()

    def check_model(self, path: Path) -> None:
        Model.load(path)

    def annotate(self, shard: Shard) -> Layer:
        style = self._coverage().scheme
        threshold = THRESHOLDS[style] if self.threshold is None else self.threshold
        model, pairs = self._model(), read_pairs(shard, np.full(len(shard), STYLES.index(style)))
        if not len(pairs.mentions):
            return Layer.from_rows(LINKER, [()] * len(shard))
        listed, judged = model.judge(pairs)
        rows, probabilities = with_trusted(pairs, listed, judged, self.trusted, self._coverage().links_attributes)
        probabilities = np.round(probabilities, 2)
        decisions = sorted(decide(pairs, rows, probabilities, threshold), key=lambda each: rows[each[0]])
        places = np.array([place for place, _ in decisions], np.int64)
        verdicts = Strings.of(verdict for _, verdict in decisions)
        return link_layer(shard, pairs, model, rows[places], verdicts, probabilities[places], places >= len(judged))

    def train(self, shard: Shard, keys: Sequence[MarkedDocument], out: Path, from_scratch: bool) -> None:
        from .training import adapt, train

        truths = [key_of(key, "user", self._coverage()) for key in keys]
        (train(shard, truths) if from_scratch else adapt(self._model(), shard, truths)).save(out)

    def _coverage(self) -> Coverage:
        return ONTONOTES if self.scheme == "ontonotes" else MUC

    def _model(self) -> Model:
        path = self.model or SHIPPED_MODEL
        return _load(path, file_digest(path))


@lru_cache(maxsize=2)
def _load(path: Path, version: str) -> Model:
    return Model.load(path)

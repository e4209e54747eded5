"""The `linker` annotator."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Literal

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
from .decoding import LINKED, decide
from .evidence import heaviest_features
from .model import STYLES, Model
from .notes import RULE_LAYERS
from .pairs import read_pairs

SHIPPED_MODEL = resource("models/linker.npz")


class Linker(Trainable):
    """Ranks each mention's candidates against a new entity, looks again at the best, and links the likely."""

    writes = LINKER
    reads = SCENE
    may_read = (*SCENE_EXTRAS, *RULE_LAYERS)

    threshold: float = Field(0.4, ge=0, le=1)
    """The least probability of a link: raise it for precision, lower it for recall."""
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
        probabilities = np.round(1 / (1 + np.exp(-logits)), 2)
        decisions = sorted(decide(pairs, finalists.rows, probabilities, self.threshold))
        places = np.array([place for place, _ in decisions], np.int64)
        rules, rows = Strings.of(rule for _, rule in decisions), finalists.rows[places]
        is_link = rules.map(LINKED.__eq__, bool)
        evidence = heaviest_features(pairs, model, rows[is_link], finalists.buckets[places[is_link]])
        evidence_codes = np.full(len(rows), len(evidence.values))
        evidence_codes[is_link] = evidence.codes
        anaphors, antecedents = pairs.options.own[rows], pairs.options.other[rows]
        return shard.layer(
            LINKER,
            start=pairs.mentions.start[anaphors],
            end=pairs.mentions.end[anaphors],
            antecedent_start=pairs.mentions.start[antecedents],
            antecedent_end=pairs.mentions.end[antecedents],
            rule=rules,
            verdict=Strings(is_link.astype(np.int32), ["lost", "link"]),
            evidence=Strings(evidence_codes, [*evidence.values, ""]),
            probability=probabilities[places],
        )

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

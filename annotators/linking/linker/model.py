"""The linker's model: a ranker, a forest that takes a second look, and a correction learned from a user's keys."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ...common.learning.model_file import load_model, save_model
from ...common.learning.ranking import Array, Weights, batches
from .features import CUES, TEMPLATES
from .forest import Forest
from .pairs import Pairs
from .shortlist import Shortlist, shortlist

KIND = "linker"
STYLES = ("muc", "ontonotes", "tne", "masc", "litbank", "craft", "gap")
"""The ways of annotating that a model can tell apart. New ones go at the end."""
_FOREST_ARRAYS = [f"forest_{name}" for name in Forest._fields]
_CUE_STARTS = np.cumsum([0, *map(len, CUES.values())])[:-1]


class Finalists(NamedTuple):
    """Some of the shortlisted pairs."""

    rows: Array
    buckets: Array
    """The features of each pair, and then those of its mention as a new entity."""
    traits: dict[str, Array]


def finalists(pairs: Pairs, ranker: Weights, listed: Shortlist, places: Array) -> Finalists:
    rows, new_rows, traits = listed.rows[places], listed.new_rows[places], listed.traits(pairs, places)
    linked, new = TEMPLATES.buckets(pairs.options, rows), TEMPLATES.buckets(pairs.options, new_rows)
    cues = np.add.reduceat(ranker.steps[linked], _CUE_STARTS, axis=1, dtype=np.int32).T * ranker.scale
    buckets = np.hstack([linked, new[:, : len(TEMPLATES.alone)]])
    return Finalists(rows, buckets, traits | {f"cue.{name}": sums for name, sums in zip(CUES, cues, strict=True)})


@dataclass(frozen=True)
class Model:
    ranker: Weights
    forest: Forest
    correction: Weights | None = None

    @classmethod
    def load(cls, path: Path) -> "Model":
        saved = load_model(path, KIND, ["ranker", "ranker_scale", *_FOREST_ARRAYS])

        def weights(name: str) -> Weights:
            return Weights(saved[name], float(saved[f"{name}_scale"]))

        forest = Forest(*(saved[name] for name in _FOREST_ARRAYS))
        return cls(weights("ranker"), forest, weights("correction") if "correction" in saved else None)

    def save(self, path: Path) -> None:
        arrays = dict[str, Any](zip(_FOREST_ARRAYS, self.forest, strict=True))
        for name, weights in (("ranker", self.ranker), ("correction", self.correction)):
            if weights:
                arrays |= {name: weights.steps, f"{name}_scale": weights.scale}
        save_model(path, KIND, **arrays)

    def judge(self, pairs: Pairs) -> tuple[Array, Array]:
        """The rows worth a second look, and for each the probability that its two mentions corefer."""
        listed = shortlist(pairs, self.ranker.scores(TEMPLATES, pairs.options))
        parts = (finalists(pairs, self.ranker, listed, places) for places in batches(np.arange(len(listed.rows))))
        return listed.rows, 1 / (1 + np.exp(-np.concatenate(list(map(self.logits, parts)))))

    def logits(self, chosen: Finalists) -> Array:
        logits = self.forest.logits(chosen.traits)
        return logits + self.correction.sums(chosen.buckets) if self.correction else logits

"""The linker's model: a ranker, a forest that takes a second look, and a correction learned from a user's keys."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ....pipeline.errors import UsageError
from ....pipeline.shipped import resource
from ...common.learning.model_file import load_model, save_model
from ..common.ranking import Array, Templates, Weights, batches
from .attributes import ATTRIBUTES
from .forest import Forest
from .pairs import PAIR_ATTRIBUTES, Pairs
from .shortlist import FirstPass, Shortlist

KIND, FORMAT_VERSION = "linker", 2
VERSION_1_FEATURES = resource("models/linker-version-1.json")
"""What every model of that version was trained with, which its file does not say."""
STYLES = ("muc", "ontonotes", "tne", "masc", "litbank", "craft", "gap")
"""The ways of annotating that a model can tell apart. New ones go at the end."""
_FOREST_ARRAYS = [f"forest_{name}" for name in Forest._fields]


@dataclass(frozen=True)
class Features:
    """What a model was trained with. It keeps them, so that a change to `templates.py` spoils no trained model."""

    groups: dict[str, list[str]]
    alone: list[str]
    bits: int
    rules: list[str]
    """The rules of the link layers that it has seen."""
    extra_kinds: list[str]
    """The kinds of `extra_mentions` that it links under `ontonotes`."""

    @cached_property
    def templates(self) -> Templates:
        paired = [template for group in self.groups.values() for template in group]
        return Templates(ATTRIBUTES, PAIR_ATTRIBUTES, paired, self.alone, self.bits)


class Finalists(NamedTuple):
    """Some of the shortlisted pairs."""

    rows: Array
    buckets: Array
    """The features of each pair, and then those of its mention as a new entity."""
    attributes: dict[str, Array]


def finalists(pairs: Pairs, features: Features, ranker: Weights, listed: Shortlist, places: Array) -> Finalists:
    rows, attributes = listed.rows[places], listed.attributes(pairs, places)
    linked, new = (features.templates.buckets(pairs.options, each) for each in (rows, listed.new_rows[places]))
    bounds = np.cumsum([0, *map(len, features.groups.values())])
    sums = np.add.reduceat(ranker.steps[linked], bounds[:-1], axis=1, dtype=np.int32).T * ranker.scale
    attributes |= {f"cue.{name}": each for name, each in zip(features.groups, sums, strict=True)}
    return Finalists(rows, np.hstack([linked, new[:, : len(features.alone)]]), attributes)


@dataclass(frozen=True)
class Model:
    features: Features
    ranker: Weights
    forest: Forest
    correction: Weights | None = None

    @property
    def templates(self) -> Templates:
        return self.features.templates

    @classmethod
    def load(cls, path: Path) -> "Model":
        saved = load_model(path, KIND, ["ranker", "ranker_scale", *_FOREST_ARRAYS], FORMAT_VERSION)

        def weights(name: str) -> Weights:
            return Weights(saved[name], float(saved[f"{name}_scale"]))

        stated = VERSION_1_FEATURES.read_text("utf-8") if saved["format_version"] == 1 else str(saved["features"])
        features = Features(**json.loads(stated))
        used = {
            part for group in (*features.groups.values(), features.alone) for each in group for part in each.split()
        }
        if unknown := {part.rpartition(".")[2] for part in used} - {*ATTRIBUTES, *PAIR_ATTRIBUTES}:
            problem = f"{path} was trained with the attribute '{min(unknown)}', which this linker lacks."
            raise UsageError("unknown-feature", problem, "Use the code that trained it, or train it again.")
        forest = Forest(*(saved[name] for name in _FOREST_ARRAYS))
        return cls(features, weights("ranker"), forest, weights("correction") if "correction" in saved else None)

    def save(self, path: Path) -> None:
        arrays = dict[str, Any](zip(_FOREST_ARRAYS, self.forest, strict=True))
        for name, weights in (("ranker", self.ranker), ("correction", self.correction)):
            if weights:
                arrays |= {name: weights.steps, f"{name}_scale": weights.scale}
        save_model(path, KIND, format_version=FORMAT_VERSION, features=json.dumps(asdict(self.features)), **arrays)

    def judge(self, blocks: Iterable[Pairs], mentions: int) -> tuple[Pairs, Array, Array]:
        """The pairs that still matter, the rows worth a second look, and for each the probability that it corefers."""
        pairs, listed = self._shortlist(blocks, mentions)
        places = batches(np.arange(len(listed.rows)))
        parts = (finalists(pairs, self.features, self.ranker, listed, each) for each in places)
        return pairs, listed.rows, 1 / (1 + np.exp(-np.concatenate(list(map(self.logits, parts)))))

    def _shortlist(self, blocks: Iterable[Pairs], mentions: int) -> tuple[Pairs, Shortlist]:
        first_pass, kept, chosen, size = FirstPass(mentions), [], [], 0
        for block in blocks:
            rows = first_pass.choose(block, self.ranker.scores(self.templates, block.options))
            is_kept = block.proposed | (block.options.own == block.options.other)
            is_kept[rows] = True
            kept.append(block.select(is_kept))
            chosen.append(size + is_kept.cumsum()[rows] - 1)
            size += is_kept.sum()
        pairs = Pairs.join(kept)
        return pairs, first_pass.shortlist(pairs.options, np.concatenate(chosen))

    def logits(self, chosen: Finalists) -> Array:
        logits = self.forest.logits(chosen.attributes)
        return logits + self.correction.sums(chosen.buckets) if self.correction else logits

"""The `linker` annotator."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Annotated

import numpy as np
from pydantic import Field

from ....pipeline.layers import Shard
from ....pipeline.layers.code import file_digest
from ....pipeline.shipped import resource
from ...common.schemas.linker import LINKER
from ...common.schemas.mentions import MENTIONS
from ...common.schemas.tags import POS
from ..common.candidates import RULE_LAYERS, Candidates, candidates_of, with_extra_mentions
from ..common.keys import Key
from ..common.linker import LearnedLinker, Scored
from ..common.ranking import Array
from .evidence import heaviest_features
from .model import STYLES, Features, Model
from .pairs import Pairs, pairs_in_blocks, rule_code

SHIPPED_MODEL = resource("models/linker.npz")
BLOCK = 4096
"""The mentions whose pairs are in memory at a time."""
_OWN_RULE = "learned"
_FEW_KEYS = 12


class Linker(LearnedLinker):
    """Ranks each mention's candidates against a new entity, and looks again at the best."""

    writes = LINKER

    trusted: dict[str, Annotated[float, Field(ge=0, le=1)]] = Field(default_factory=dict)
    """Rules whose links have at least this probability, whatever the model says."""

    def check(self) -> None:
        if self.model:
            self._model()

    def cited_rules(self) -> list[tuple[str, Collection[str], Collection[str]]]:
        return [("trusted", self.trusted, RULE_LAYERS)]

    def check_model(self, path: Path) -> None:
        Model.load(path)

    def extra_kinds(self) -> Collection[str]:
        return kinds_linked(self._model().features, self.coverage.scheme)

    def score(self, shard: Shard, articles: list[Candidates]) -> Scored:
        model = self._model()
        styles = np.full(len(shard), STYLES.index(self.coverage.scheme))
        pairs, *judged = model.judge(pairs_in_blocks(shard, articles, styles, BLOCK), len(shard[MENTIONS]))
        rows, probabilities = self._with_trusted(pairs, *judged)

        def reasons(places: Array) -> tuple[list[str], list[str]]:
            """A link is named after the rule that proposed it too, if one did."""
            chosen = rows[places]
            codes = (pairs.between.rule[chosen] * pairs.proposed[chosen]).tolist()
            return [pairs.rule_names[code] or _OWN_RULE for code in codes], heaviest_features(pairs, model, chosen)

        return Scored(pairs.options.own[rows], pairs.options.other[rows], probabilities, _spans(shard), reasons)

    def learn(self, shard: Shard, keys: Sequence[Key], out: Path, from_scratch: bool) -> None:
        from .training import NEW_FEATURES, adapt, batch_of, no_links, train

        features = NEW_FEATURES if from_scratch else self._model().features
        shard = with_extra_mentions(shard, kinds_linked(features, self.coverage.scheme))
        if not len(shard[MENTIONS]):
            raise no_links()
        batch = batch_of(shard, candidates_of(shard, self.link_layers), keys, by_sentence=len(keys) < _FEW_KEYS)
        (train([batch]) if from_scratch else adapt(self._model(), batch)).save(out)

    def _with_trusted(self, pairs: Pairs, rows: Array, probabilities: Array) -> tuple[Array, Array]:
        if not self.trusted:
            return rows, probabilities
        floors = np.zeros(len(pairs.proposed))
        for rule, probability in self.trusted.items():
            floors[pairs.proposed & (pairs.between.rule == rule_code(pairs.vocabulary[rule]))] = probability
        floors[rows] = np.maximum(floors[rows], probabilities)
        return np.flatnonzero(floors), floors[floors > 0]

    def _model(self) -> Model:
        path = self.model or SHIPPED_MODEL
        return _load(path, file_digest(path))


def kinds_linked(features: Features, scheme: str) -> list[str]:
    """MUC marks no verb, and nothing inside a name or a date."""
    return [kind for kind in features.extra_kinds if scheme == "ontonotes" or kind in ("nominal", "adverb")]


def _spans(shard: Shard) -> Array:
    """Whole phrases, with their possessive endings."""
    starts, ends = shard.array(MENTIONS, "start"), shard.array(MENTIONS, "end")
    is_ending = np.append(shard.strings(POS, "tag").among("POS"), False)
    is_ending[shard.bounds(POS.name)] = False
    return np.stack([starts, ends + (is_ending[ends] & (ends == shard.array(MENTIONS, "min_end")))], 1)


@lru_cache(maxsize=2)
def _load(path: Path, version: str) -> Model:
    return Model.load(path)

"""What every learned linker does around its scorer."""

from abc import abstractmethod
from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from typing import ClassVar, Literal, NamedTuple

import numpy as np
from pydantic import Field

from ....pipeline.layers import Layer, Shard, Strings
from ....pipeline.layers.layer import Array
from ....pipeline.layers.marked import MarkedDocument
from ....pipeline.layers.trainable import Trainable
from ...common.anaphora.scene import SCENE, SCENE_EXTRAS
from ...common.schemas.entities import ENTITIES
from ...common.schemas.linker import EXTRA_MENTIONS
from ...common.schemas.mentions import MENTIONS
from .candidates import Candidates, candidates_of, with_extra_mentions
from .decoder import LEAST_LOST, LINKED, decode, same_speaker
from .keys import MUC, ONTONOTES, Coverage, Key, key_of


class Scored(NamedTuple):
    """A scorer's offers, in the order of their anaphors. Mentions and tokens count from the start of the shard."""

    anaphors: Array
    antecedents: Array
    probabilities: Array
    spans: Array
    """For each mention, its start and end as OntoNotes has them."""
    reasons: Callable[[Array], tuple[Sequence[str], Sequence[str]]]
    """The rule and the evidence for each of these offers."""


class LearnedLinker(Trainable):
    """A subclass gives probabilities. Which links are made, and how they are written, is the same for all."""

    reads = SCENE
    may_read = (*SCENE_EXTRAS, ENTITIES, EXTRA_MENTIONS)
    reads_links: ClassVar[bool] = True

    threshold: float = Field(0.35, ge=0, le=1)
    """The least probability that a mention belongs to an entity: raise it for precision, lower it for recall."""
    scheme: Literal["muc7", "muc6", "ontonotes"] = "muc7"

    @abstractmethod
    def extra_kinds(self) -> Collection[str]:
        """The kinds of `extra_mentions` that the model knows."""

    @abstractmethod
    def score(self, shard: Shard, articles: list[Candidates]) -> Scored:
        """The shard has at least one mention."""

    @abstractmethod
    def learn(self, shard: Shard, keys: Sequence[Key], out: Path, from_scratch: bool) -> None: ...

    @property
    def coverage(self) -> Coverage:
        return ONTONOTES if self.scheme == "ontonotes" else MUC

    def train(self, shard: Shard, keys: Sequence[MarkedDocument], out: Path, from_scratch: bool) -> None:
        self.learn(shard, [key_of(key, "user", self.coverage) for key in keys], out, from_scratch)

    def annotate(self, shard: Shard) -> Layer:
        shard = with_extra_mentions(shard, self.extra_kinds())
        if not len(shard[MENTIONS]):
            return Layer.from_rows(self.writes, [()] * len(shard))
        articles = candidates_of(shard, self.link_layers)
        return self._layer(shard, articles, _with_speakers(shard, articles, self.score(shard, articles)))

    def _layer(self, shard: Shard, articles: list[Candidates], scored: Scored) -> Layer:
        scored = scored._replace(probabilities=np.round(scored.probabilities, 2))
        places, verdicts = self._decided(shard, articles, scored)
        is_link = verdicts == LINKED
        rules, evidence = verdicts.copy(), np.full(len(places), "", object)
        rules[is_link], evidence[is_link] = scored.reasons(places[is_link])
        columns = {}
        for side, rows in (("", scored.anaphors[places]), ("antecedent_", scored.antecedents[places])):
            printed = np.where(is_link[:, None] & (self.scheme == "ontonotes"), scored.spans[rows], -1)
            for edge, name in enumerate(("start", "end")):
                columns[f"{side}{name}"] = shard.array(MENTIONS, name)[rows]
                columns[f"{side}printed_{name}"] = printed[:, edge]
        return shard.layer(
            self.writes,
            rule=rules.tolist(),
            verdict=Strings(is_link.astype(np.int32), ["lost", "link"]),
            evidence=evidence.tolist(),
            probability=scored.probabilities[places],
            **columns,
        )

    def _decided(self, shard: Shard, articles: list[Candidates], scored: Scored) -> tuple[Array, Array]:
        """The places of the offers that are worth a row, and for each `LINKED` or why it lost."""
        kept = np.flatnonzero(scored.probabilities >= min(self.threshold, LEAST_LOST))
        firsts = shard.bounds(MENTIONS.name)
        bounds = np.searchsorted(scored.anaphors[kept], firsts).tolist()
        verdicts, is_decided = np.empty(len(kept), object), np.zeros(len(kept), np.bool_)
        for article, first, low, high in zip(articles, firsts, bounds, bounds[1:], strict=False):
            own = kept[low:high]
            offers = scored.probabilities[own], scored.anaphors[own] - first, scored.antecedents[own] - first
            for place, verdict in decode(article, offers, self.threshold) if low < high else ():
                verdicts[low + place], is_decided[low + place] = verdict, True
        return kept[is_decided], verdicts[is_decided]


def _with_speakers(shard: Shard, articles: list[Candidates], scored: Scored) -> Scored:
    """A speaker's every `I` is one person, however long they were silent. A scorer looks only so far back."""
    firsts = shard.bounds(MENTIONS.name).tolist()
    pairs = [
        (first + anaphor, first + antecedent)
        for article, first in zip(articles, firsts, strict=False)
        for anaphor, antecedent in same_speaker(article.scene)
    ]
    if not pairs:
        return scored
    sure = (*np.array(pairs).T, np.ones(len(pairs), scored.probabilities.dtype))
    anaphors, antecedents, probabilities = map(np.append, sure, scored[:3])
    order = np.argsort(anaphors, kind="stable")

    def reasons(places: Array) -> tuple[Sequence[str], Sequence[str]]:
        own = order[places] - len(pairs)
        rules, evidence = np.full(len(places), "speaker", object), np.full(len(places), "the same speaker", object)
        rules[own >= 0], evidence[own >= 0] = scored.reasons(own[own >= 0])
        return rules.tolist(), evidence.tolist()

    return Scored(anaphors[order], antecedents[order], probabilities[order], scored.spans, reasons)

"""Reads an article window by window, and gives each mention to the likeliest entity so far."""

from collections.abc import Iterator, Mapping
from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np

from ....pipeline.layers.layer import Array
from ....pipeline.partition import Partition
from .identities import Identity, objection
from .marks import MARKS
from .model import Model
from .passage import Passage
from .traits import RULE_LAYERS

_RECENT_MENTIONS, _CARRIED_ENTITIES = 400, 150
_POINTERS = [MARKS.index(name) for name in ("namesake", "speaker", *RULE_LAYERS)]
_NEGLIGIBLE, _LEAST_LINK = 0.002, 0.02

Opinions = Mapping[int, Mapping[int, float]]
"""Another linker's probabilities, by the rows in `mentions` of the anaphor and the antecedent."""


class Option(NamedTuple):
    """An entity that a mention may belong to, and its likeliest mention."""

    probability: float
    antecedent: int
    objection: str


class Decision(NamedTuple):
    row: int
    span: tuple[int, int]
    link: Option | None
    losers: list[Option]
    """The likeliest first."""


class Resolution:
    """Mentions are known by their rows in `mentions`, save where a name says `place`: that counts the passage's."""

    def __init__(
        self, passage: Passage, identities: list[Identity], opinions: Opinions, trust: list[float], threshold: float
    ) -> None:
        """`trust` is, for each mention, the share of the opinions in its probabilities."""
        self._passage, self._opinions, self._trust = passage, opinions, trust
        self._least_odds = threshold / (1 - threshold)
        self._places = np.argsort(passage.order)
        self._entities = Partition()
        self._identities, self._merged = identities, dict[int, Identity]()
        self._latest: dict[int, int] = {}
        """The latest place of each entity with several mentions, the most recent last."""

    def keep_apart(self, one: int, other: int) -> None:
        self._entities.separate(one, other)

    def decisions(self, model: Model, scheme: str) -> Iterator[Decision]:
        passage = self._passage
        vectors = np.empty((len(passage.order), model.vector_size), np.float32)
        for cuts in pairwise(passage.cuts()):
            own = passage.mentions_in(*cuts)
            if own.start == own.stop:
                continue
            memory = self._memory(own)
            reading = model.read(passage.inputs(cuts), scheme, vectors[memory], passage.marks[memory])
            vectors[own] = reading.vectors
            candidates = passage.order[np.append(memory, np.arange(own.start, own.stop))[reading.candidates]]
            heads = passage.places[own, 0]
            spans = np.stack([heads - reading.starts.argmax(1), heads + reading.ends.argmax(1) + 1], 1)
            columns = passage.order[own], spans, candidates, _chances(reading.scores)
            for row, (start, end), antecedents, chances in zip(*(each.tolist() for each in columns), strict=True):
                yield Decision(row, (start, end), *self._decide(row, dict(zip(antecedents, chances, strict=True))))

    def _memory(self, own: slice) -> Array:
        """The recent mentions, the last of each entity before them, and whichever a rule or a name points to."""
        pointed = self._passage.marks[own][:, _POINTERS]
        pointed = self._places[pointed[pointed >= 0]]
        carried = np.fromiter(islice(reversed(self._latest.values()), _CARRIED_ENTITIES), np.int64)
        recent = np.arange(max(own.start - _RECENT_MENTIONS, 0), own.start)
        return np.unique(np.concatenate([pointed[pointed < own.start], carried, recent]))

    def _decide(self, row: int, chances: dict[int, float]) -> tuple[Option | None, list[Option]]:
        options = self._options(row, chances)
        none = 1 - sum(option.probability for option in options)
        best = next((option for option in options if not option.objection), None)
        if best is None or best.probability <= max(self._least_odds * none, _LEAST_LINK):
            return None, options
        identity = self._identity_of(best.antecedent).joined(self._identities[row], best.probability)
        self._entities.join(row, best.antecedent)
        entity = self._entities.find(row)
        self._merged[entity] = identity
        self._latest.pop(entity, None)
        self._latest[entity] = self._places[row]
        return best, [option for option in options if option is not best]

    def _options(self, row: int, chances: dict[int, float]) -> list[Option]:
        trust = self._trust[row]
        mixed = {other: (1 - trust) * chance for other, chance in chances.items() if chance > _NEGLIGIBLE}
        for other, chance in self._opinions.get(row, {}).items():
            mixed[other] = mixed.get(other, 0) + trust * chance
        members: dict[int, list[int]] = {}
        for other in sorted(mixed, key=mixed.__getitem__, reverse=True):
            members.setdefault(self._entities.find(other), []).append(other)
        members.pop(self._entities.find(row), None)
        options = []
        for rows in members.values():
            best, probability = rows[0], min(sum(map(mixed.__getitem__, rows)), 1)
            reason = objection(self._identities[row], self._identities[best], self._identity_of(best), probability)
            options.append(Option(probability, best, "vetoed" if self._entities.are_apart(row, best) else reason))
        return sorted(options, reverse=True)

    def _identity_of(self, row: int) -> Identity:
        """That of the mention's whole entity."""
        return self._merged.get(self._entities.find(row), self._identities[row])


def _chances(scores: Array) -> Array:
    """Each candidate's share, the rest being that of no antecedent, whose score is 0."""
    top = scores.max(1, keepdims=True, initial=0)
    odds = np.exp(scores - top)
    return odds / (odds.sum(1, keepdims=True) + np.exp(-top))

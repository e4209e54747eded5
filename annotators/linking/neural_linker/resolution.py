"""Reads an article window by window, and sums the shares of each mention's candidates by their entities so far."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, pairwise

import numpy as np

from ....pipeline.layers.layer import Array
from ..common.candidates import RULE_LAYERS
from ..common.decoder import Offer
from .comparisons import KEYS
from .model import Model
from .passage import Passage

_RECENT_MENTIONS, _CARRIED_ENTITIES = 500, 150
_POINTERS = [KEYS.index(name) for name in ("namesake", "speaker", *RULE_LAYERS)]
_NEGLIGIBLE = 0.003

Opinions = Mapping[int, Mapping[int, float]]
"""Another linker's probabilities, by the rows in `mentions` of the anaphor and the antecedent."""


class Resolution:
    """Mentions are known by their rows in `mentions`, save where a name says `place`: that counts the passage's."""

    def __init__(self, passage: Passage, opinions: Opinions, share_of_opinions: float) -> None:
        self._passage, self._opinions, self._share = passage, opinions, share_of_opinions
        self._places = np.argsort(passage.order)
        self._entities = list(range(len(passage.order)))
        """A first guess, which the decoder is not bound by."""
        self._latest: dict[int, int] = {}
        """The latest place of each entity with several mentions, the most recent last."""
        self.spans = np.zeros((len(passage.order), 2), np.int64)

    def offers(self, model: Model, scheme: str, counterparts: Sequence[Passage]) -> Iterator[Offer]:
        """From the mean of the passage's shares and its counterparts'. Fills in `spans` as it goes."""
        passage, readings = self._passage, [*counterparts, self._passage]
        vectors = np.empty((len(readings), len(passage.order), model.vector_size), np.float32)
        for cuts in pairwise(passage.pieces.cuts(model.window)):
            own = passage.mentions_in(*cuts)
            if own.start == own.stop:
                continue
            memory, rows, heads = self._memory(own), passage.order[own], passage.places[own, 0]
            seen = passage.order[np.append(memory, np.arange(own.start, own.stop))]
            shares = np.zeros((len(rows), len(seen)), np.float32)
            for version, known in zip(readings, vectors, strict=True):
                reading = model.read(version.inputs(cuts), scheme, known[memory], passage.keys[memory])
                known[own] = reading.vectors
                shares[np.arange(len(rows))[:, None], reading.candidates] += _shares(reading.scores) / len(readings)
            self.spans[rows] = np.stack([heads - reading.starts.argmax(1), heads + reading.ends.argmax(1) + 1], 1)
            for row, own_shares in zip(rows.tolist(), shares, strict=True):
                kept = np.flatnonzero(own_shares > _NEGLIGIBLE)
                yield from self._pooled(row, dict(zip(seen[kept].tolist(), own_shares[kept].tolist(), strict=True)))

    def _memory(self, own: slice) -> Array:
        """The recent mentions, the last of each entity before them, and whichever a rule or a name points to."""
        pointed = self._passage.keys[own][:, _POINTERS]
        pointed = self._places[pointed[pointed >= 0]]
        carried = np.fromiter(islice(reversed(self._latest.values()), _CARRIED_ENTITIES), np.int64)
        recent = np.arange(max(own.start - _RECENT_MENTIONS, 0), own.start)
        return np.unique(np.concatenate([pointed[pointed < own.start], carried, recent]))

    def _pooled(self, row: int, shares: dict[int, float]) -> list[Offer]:
        """An offer for each entity, which cites its likeliest mention."""
        mixed = {other: (1 - self._share) * share for other, share in shares.items()}
        for other, probability in self._opinions.get(row, {}).items():
            mixed[other] = mixed.get(other, 0) + self._share * probability
        pooled: dict[int, Offer] = {}
        for other in sorted(mixed, key=mixed.__getitem__, reverse=True):
            total, _, best = pooled.get(self._entities[other], (0, row, other))
            pooled[self._entities[other]] = Offer(min(total + mixed[other], 1), row, best)
        if pooled and (best_offer := max(pooled.values())).probability > 1 - sum(mixed.values()):
            entity = self._entities[row] = self._entities[best_offer.antecedent]
            self._latest.pop(entity, None)
            self._latest[entity] = self._places[row]
        return list(pooled.values())


def _shares(scores: Array) -> Array:
    """Each candidate's share, the rest being that of no antecedent, whose score is 0."""
    top = scores.max(1, keepdims=True, initial=0)
    odds = np.exp(scores - top)
    return odds / (odds.sum(1, keepdims=True) + np.exp(-top))

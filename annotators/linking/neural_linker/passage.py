"""An article as the network's inputs, in training and at run time alike."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ....pipeline.layers.layer import Array
from ...common.anaphora.scene import Scene
from ..common.candidates import Candidates
from .comparisons import mention_keys, rule_links
from .features import agreement_weights, lemma, mention_features, word_features
from .pieces import Pieces, Tokenizer

PLACES = ("head", "first", "last", "min_first", "min_last", "core_last", "sentence_first", "sentence_last")
REACH_LEFT, REACH_RIGHT = 20, 56
"""How many words, the head included, may begin a span and end it."""


class Passage(NamedTuple):
    pieces: Pieces
    word_features: Array
    places: Array
    """For each mention, the words of `PLACES`."""
    features: Array
    agreement: Array
    keys: Array
    order: Array
    """The row in `mentions` of each mention here, where they go by head so that each window has a run of them."""

    def mentions_in(self, start: int, end: int) -> slice:
        return slice(*np.searchsorted(self.places[:, 0], np.array([start, end], self.places.dtype)).tolist())

    def inputs(self, cuts: Sequence[int]) -> dict[str, Array]:
        """The windows between the cuts and their mentions, by the names in a model file. Words count from the first."""
        start, end = cuts[0], cuts[-1]
        rows = self.mentions_in(start, end)
        return self.pieces.inputs(cuts) | {
            "word_traits": self.word_features[start:end].astype(np.int64),
            "places": (self.places[rows] - start).clip(0, end - start - 1),
            "traits": self.features[rows].astype(np.int64),
            "weights": self.agreement[rows],
            "marks": self.keys[rows],
        }


def read_passage(candidates: Candidates, tokenizer: Tokenizer) -> Passage:
    """The article must have a mention."""
    scene = candidates.scene
    pieces = tokenizer.pieces(scene.article)
    lemmas, linked = [lemma(scene.syntax.lower[head]) for head in scene.heads], rule_links(candidates)
    order = np.argsort(scene.heads, kind="stable")
    return Passage(
        pieces,
        word_features(scene),
        _places(scene, pieces.sentence_bounds)[order],
        mention_features(scene, lemmas, linked.rules.values())[order],
        agreement_weights(scene)[order],
        mention_keys(candidates, lemmas, linked)[order],
        order,
    )


def _places(scene: Scene, sentence_bounds: Array) -> Array:
    rows = [(each.start, each.end, each.min_start, each.min_end, each.head, each.core_end) for each in scene.mentions]
    start, end, min_start, min_end, head, core_end = np.array(rows, np.int64).T
    sentence = np.searchsorted(sentence_bounds, head, "right")
    core_last = np.where(core_end < 0, end, core_end) - 1
    limits = sentence_bounds[sentence - 1], sentence_bounds[sentence] - 1
    return np.stack([head, start, end - 1, min_start, min_end - 1, core_last, *limits], 1)

"""An article as the network's inputs, in training and at run time alike."""

from collections.abc import Callable, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from ....pipeline.layers.layer import Array
from ...common.anaphora.scene import Scene
from .marks import MARKS, mention_marks, rule_links
from .traits import agreement_weights, lemma, mention_traits, word_traits

Speller = Callable[[str], Sequence[int]]
"""Gives a word's pieces, at least one."""

OPENING, CLOSING, MASKED = 101, 102, 103
"""BERT's `[CLS]`, `[SEP]` and `[MASK]`."""
WINDOW = 320
"""The most pieces that are encoded together."""
PLACES = ("head", "first", "last", "min_first", "min_last", "core_last", "sentence_first", "sentence_last")
REACH_LEFT, REACH_RIGHT = 20, 56
"""How many words, the head included, may begin a span and end it."""


class Passage(NamedTuple):
    pieces: Array
    piece_bounds: Array
    """Where each word's pieces begin, and where the last one's end."""
    sentence_bounds: Array
    word_traits: Array
    places: Array
    """For each mention, the words of `PLACES`."""
    traits: Array
    weights: Array
    marks: Array
    order: Array
    """The row in `mentions` of each mention here, where they go by head so that each window has a run of them."""

    def cuts(self, most: int = WINDOW, start: int = 0, end: int | None = None) -> list[int]:
        """The words at which windows of like size meet. Only a sentence too long for one window is cut."""
        bounds, cuts = self.piece_bounds, [start]
        end = len(bounds) - 1 if end is None else end
        while (left := bounds[end] - bounds[cuts[-1]]) > most:
            share = min(most, left // -(-left // most) + most // 10)
            word = int(np.searchsorted(bounds, bounds[cuts[-1]] + share, "right")) - 1
            sentence = int(self.sentence_bounds[np.searchsorted(self.sentence_bounds, word, "right") - 1])
            cuts.append(sentence if sentence > cuts[-1] else word)
        return [*cuts, end]

    def mark(self, name: str) -> Array:
        return self.marks[:, MARKS.index(name)]

    def mentions_in(self, start: int, end: int) -> slice:
        return slice(*np.searchsorted(self.places[:, 0], np.array([start, end], self.places.dtype)).tolist())

    def window_sizes(self, cuts: Sequence[int]) -> list[int]:
        return (np.diff(self.piece_bounds[cuts]) + 2).tolist()

    def inputs(self, cuts: Sequence[int]) -> dict[str, Array]:
        """The windows between the cuts, end to end, and their mentions. Words count from the first cut."""
        start, end, bounds = cuts[0], cuts[-1], self.piece_bounds
        windows = [([OPENING], self.pieces[bounds[one] : bounds[other]], [CLOSING]) for one, other in pairwise(cuts)]
        shifts = np.repeat(np.arange(len(windows)) * 2 + 1, np.diff(cuts)) - bounds[start]
        firsts, lasts = bounds[start:end] + shifts, bounds[start + 1 : end + 1] + shifts - 1
        pieces, rows = np.concatenate(list(chain.from_iterable(windows))), self.mentions_in(start, end)
        return {
            "pieces": pieces,
            "owners": np.searchsorted(lasts, np.arange(len(pieces))).clip(max=end - start - 1),
            "edges": np.stack([firsts, lasts], 1),
            "word_traits": self.word_traits[start:end].astype(np.int64),
            "places": (self.places[rows] - start).clip(0, end - start - 1),
            "traits": self.traits[rows].astype(np.int64),
            "weights": self.weights[rows],
            "marks": self.marks[rows],
        }


def read_passage(scene: Scene, spell: Speller) -> Passage:
    """The scene must have a mention."""
    syntax = scene.syntax
    spellings = list(map(spell, syntax.lower))
    sentence_bounds = np.flatnonzero(np.diff(syntax.sentences, prepend=-1, append=-1))
    lemmas, linked = [lemma(syntax.lower[head]) for head in scene.heads], rule_links(scene)
    order = np.argsort(scene.heads, kind="stable")
    return Passage(
        np.fromiter(chain.from_iterable(spellings), np.int64),
        np.cumsum([0, *map(len, spellings)]),
        sentence_bounds,
        word_traits(scene),
        _places(scene, sentence_bounds)[order],
        mention_traits(scene, lemmas, linked.rules)[order],
        agreement_weights(scene)[order],
        mention_marks(scene, lemmas, linked)[order],
        order,
    )


def _places(scene: Scene, sentence_bounds: Array) -> Array:
    start, end, min_start, min_end, head = np.array([each[:5] for each in scene.mentions], np.int64).T
    core_end = np.array([each.core_end for each in scene.mentions])
    sentence = np.searchsorted(sentence_bounds, head, "right")
    core_last = np.where(core_end < 0, end, core_end) - 1
    limits = sentence_bounds[sentence - 1], sentence_bounds[sentence] - 1
    return np.stack([head, start, end - 1, min_start, min_end - 1, core_last, *limits], 1)

"""Keys as training examples: runs of windows whose mentions have their true chains and spans."""

import hashlib
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ....pipeline.layers.layer import Array
from ..common.candidates import Candidates
from ..common.keys import Key
from ..common.truth import UNKNOWN, truth_of
from .model import Model
from .network import SCHEMES
from .passage import Passage, read_passage

_SECTION = 1600
"""The most pieces in one example."""
_PRONOUN_WEIGHT = 4.0
"""An example with one marked pronoun costs as many words as a dozen marked mentions elsewhere."""


class Lesson(NamedTuple):
    """What a teacher makes of an example."""

    word_states: Array
    candidates: Array
    """Each mention's best antecedents, counted from the example's first mention."""
    shares: Array
    """For each mention and scheme, the probability of having no antecedent, and then that of each candidate."""


class Example(NamedTuple):
    """The windows between the cuts of a passage. The arrays have a row for each of their mentions."""

    passage: Passage
    cuts: list[int]
    chains: Array
    """A column for each of `SCHEMES`."""
    weights: Array
    """How much the mention's link counts in each scheme: 0 where the key does not say."""
    is_complete: Array
    """Whether, in each scheme, a mention with no link is known to be alone."""
    spans: Array
    """How far its true first and last word are from its head, or `UNKNOWN`."""
    encoded: list[Array]
    """With a frozen encoder, its states for each window's words."""
    lesson: Lesson | None = None

    @property
    def size(self) -> int:
        return int(np.diff(self.passage.pieces.bounds[[self.cuts[0], self.cuts[-1]]])[0])


def examples_of(
    candidates: Candidates, keys: Sequence[Key], model: Model, cache: Path | None = None
) -> Iterator[Example]:
    """From the keys of one text. One that follows neither scheme teaches both. With none, only a teacher can."""
    if not len(candidates):
        return
    passage = read_passage(candidates, model.tokenizer)
    shape, heads = (len(candidates), len(SCHEMES)), passage.places[:, 0]
    chains, weights, is_complete = np.full(shape, UNKNOWN), np.zeros(shape, np.float32), np.zeros(shape, bool)
    spans = np.full((len(candidates), 2), UNKNOWN)
    for key in keys:
        own_chains, is_anaphor, own_spans = (each[passage.order] for each in truth_of(candidates, key))
        for column, scheme in enumerate(SCHEMES):
            if key.coverage.scheme in (scheme, "other"):
                chains[:, column], is_complete[:, column] = own_chains, key.coverage.is_complete
                weights[:, column] = is_anaphor * (_PRONOUN_WEIGHT if key.coverage.links_only_pronouns else 1)
        if key.coverage.scheme != "muc":
            distances = np.stack([heads - own_spans[:, 0], own_spans[:, 1] - 1 - heads], 1)
            spans = np.where(own_spans == UNKNOWN, UNKNOWN, distances)
    cuts, step = passage.pieces.cuts(model.window), _SECTION // model.window
    for section in (cuts[first : first + step + 1] for first in range(0, len(cuts) - 1, step)):
        rows = passage.mentions_in(section[0], section[-1])
        own_weights = weights[rows] * ~_continues_earlier(chains, rows)
        if own_weights.any() or (len(own_weights) and not keys):
            windows = map(passage.inputs, pairwise(section)) if model.is_frozen else ()
            encoded = [encoded_window(window, model, cache) for window in windows]
            yield Example(passage, section, chains[rows], own_weights, is_complete[rows], spans[rows], encoded)


def _continues_earlier(chains: Array, rows: slice) -> Array:
    """The mentions all of whose antecedents lie before the section."""
    continues = np.zeros(chains[rows].shape, bool)
    for column, own in enumerate(chains[rows].T):
        firsts = np.unique(own, return_index=True)[1]
        continues[firsts, column] = np.isin(own[firsts], chains[: rows.start, column])
    return continues


def encoded_window(window: dict[str, Array], model: Model, cache: Path | None) -> Array:
    """A file in the cache is named by its causes, so that a recipe which is run again finds it."""
    assert model.config
    config = model.config
    causes = repr((config.name, config.revision, config.outputs)).encode() + window["pieces"].tobytes()
    path = cache and cache / f"{hashlib.sha256(causes + window['edges'].tobytes()).hexdigest()[:32]}.npy"
    if path and path.exists():
        return np.load(path)
    states = model.encode(window).astype(np.float16)
    if path:
        path.parent.mkdir(parents=True, exist_ok=True)
        np.save(partial := path.with_suffix(".partial.npy"), states)
        partial.replace(path)
    return states

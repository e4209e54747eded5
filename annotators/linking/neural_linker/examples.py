"""Keys as training examples: each candidate mention with its true chain and span."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ....pipeline.layers import Shard
from ....pipeline.layers.layer import Array
from ...common.anaphora.scene import Scene
from ...common.key_alignment import align_key
from ...common.keys import Coverage, Key
from .passage import Passage, Speller, read_passage

UNKNOWN = -1
_SECTION = 1500
"""The most pieces in one example."""


class Example(NamedTuple):
    """The words from `start` to `end` of a passage. The arrays have a row for each mention of the whole passage."""

    passage: Passage
    start: int
    end: int
    chains: Array
    spans: Array
    """The first and last word of the true span, or `UNKNOWN`."""
    coverage: Coverage
    scheme: str
    """The name of its scheme or, where a corpus has a scheme of its own, of the corpus."""

    @property
    def size(self) -> int:
        return int(self.passage.piece_bounds[self.end] - self.passage.piece_bounds[self.start])


def examples_of(keys: Sequence[Key], shard: Shard, spell: Speller) -> Iterator[Example]:
    """The shard holds the keys' texts with the layers that the annotator reads."""
    for key, article in zip(keys, shard, strict=True):
        scene = Scene(article)
        if not scene.mentions:
            continue
        passage = read_passage(scene, spell)
        chains, spans = (each[passage.order] for each in _truth(key, scene))
        if key.coverage.links_only_pronouns:
            chains = _with_namesakes(chains, passage)
        scheme = key.corpus if key.coverage.scheme == "other" else key.coverage.scheme
        for start, end in pairwise(passage.cuts(_SECTION)):
            if np.count_nonzero(chains[passage.mentions_in(start, end)] != UNKNOWN) > 1:
                yield Example(passage, start, end, chains, spans, key.coverage, scheme)


def _truth(key: Key, scene: Scene) -> tuple[Array, Array]:
    count, numbers, sizes = len(scene.mentions), dict[int, int](), Counter(each.chain for each in key.mentions)
    chains, spans = np.full(count, UNKNOWN), np.full((count, 2), UNKNOWN)
    for row, (mention, start, end) in align_key(scene.article, key).items():
        chains[row] = numbers.setdefault(mention.chain, len(numbers))
        if key.coverage.has_whole_phrases and (sizes[mention.chain] > 1 or not key.coverage.is_complete):
            lacks_ending = key.coverage.scheme == "other" and scene.syntax.tags[end : end + 1] == ["POS"]
            spans[row] = start, end - 1 + lacks_ending
    if key.coverage.is_complete:
        chains = np.where(chains == UNKNOWN, len(numbers) + np.arange(count), chains)
    return chains, spans


def _with_namesakes(chains: Array, passage: Passage) -> Array:
    """Where only one mention of a name is marked, what holds for it holds for the name's other mentions."""
    names = passage.mark("name_chain").tolist()
    marked = {name: chain for name, chain in zip(names, chains.tolist(), strict=True) if chain != UNKNOWN}
    return np.where(chains == UNKNOWN, [marked.get(name, UNKNOWN) for name in names], chains)

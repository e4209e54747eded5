"""The chunker's labels, features and search."""

import numpy as np
from numpy.typing import NDArray

from ....pipeline.layers import TOKENS, Annotator, Layer, Shard
from ....pipeline.shipped import resource
from ...common.columns import Integers
from ...common.compiled import compiled
from ...common.hashing import Hashes, mixes
from ...common.learning.linear import LinearModel, argmax, shipped_model
from ...common.schemas.tags import CHUNKS, POS, TAG_NUMBERS, tag_numbers
from ..common.context import Context, features, parse_templates
from ..common.word_types import WordTypes

MODEL = resource("models/chunks.npz")
LABELS = ("outside", "only", "last", "first", "middle")
OUTSIDE, ONLY, LAST, FIRST, MIDDLE = range(len(LABELS))
"""A token's place in its chunk. The labels from FIRST on leave the chunk open."""

TEMPLATES = parse_templates(
    [
        *("word", "word@-1", "word@1", "word@-2", "word@2", "word@-1 word", "word word@1"),
        *("tag@-1 tag", "tag tag@1", "tag@-2 tag@-1", "tag@1 tag@2"),
        *("tag@-2 tag@-1 tag", "tag@-1 tag tag@1", "tag tag@1 tag@2", "tag@-3 tag@-2 tag@-1", "tag@1 tag@2 tag@3"),
        *("tag@-1 word", "word tag@1", "word@-1 tag", "tag word@1", "tag@-2 word@-1 tag", "tag word@1 tag@2"),
        *("class tag", "class@1 tag@1", "class@-1 tag@-1", "suffix3 tag", "shape@-1 shape", "shape shape@1"),
        *("tag@-2 tag@-1 tag tag@1", "tag@-1 tag tag@1 tag@2", "tag@-1 word tag@1", "tag tag@1 word@2"),
        *("word@-1 tag tag@1", "suffix2@-1 tag", "suffix2@1 tag@1", "case@-1 case case@1 tag"),
        *("class@-1 class", "class class@1"),
    ]
)
_BARRED_LABELS = {
    "POS": (ONLY, FIRST, MIDDLE, LAST),
    "-RRB-": (ONLY, FIRST),
    **dict.fromkeys((",", ".", ":", "-LRB-"), (ONLY, FIRST, LAST)),
}
_BLOCK = 2048  # tokens whose features fit in the processor's cache
_NEVER = -(1 << 40)


class BaseNounPhrases(Annotator):
    """Finds the noun phrases that hold no other. A possessive is split as `[NP] 's [NP]`."""

    writes = CHUNKS
    reads = (TOKENS, POS)

    def annotate(self, shard: Shard) -> Layer:
        starts, ends = find_chunks(shard, shipped_model(MODEL))
        return shard.layer(CHUNKS, start=starts, end=ends)


def tagged_context(shard: Shard) -> tuple[Context, Integers]:
    """The tokens with their tags, and the bounds of the sentences."""
    words = WordTypes.of(shard)
    return Context.of(words, tag_numbers(shard.strings(POS, "tag"))), words.bounds


def transition_keys() -> Hashes:
    """The feature that each label gives to the next token."""
    return mixes(-1, np.arange(len(LABELS)))[:, None]


def find_chunks(shard: Shard, model: LinearModel) -> tuple[Integers, Integers]:
    """The starts and the ends."""
    (slots, types, tags, columns), bounds = tagged_context(shard)
    blocks = np.split(slots, range(_BLOCK, len(slots), _BLOCK))
    scores = np.concatenate([model.scores(features(types, tags, columns, block, TEMPLATES)) for block in blocks])
    for tag, barred in _BARRED_LABELS.items():
        scores[np.ix_(tags[slots] == TAG_NUMBERS[tag], barred)] = np.iinfo(np.int32).min
    labels = best_labels(scores, model.scores(transition_keys()), bounds)
    return np.flatnonzero((labels == ONLY) | (labels == FIRST)), np.flatnonzero((labels == ONLY) | (labels == LAST)) + 1


@compiled
def best_labels(scores: NDArray[np.int32], transitions: NDArray[np.int32], bounds: Integers) -> Integers:
    """Viterbi's search for the best labels in which every chunk that opens also closes within its sentence."""
    labels = np.empty(len(scores), np.int64)
    parents = np.empty(scores.shape, np.int8)
    before, now = np.empty(MIDDLE + 1, np.int64), np.empty(MIDDLE + 1, np.int64)
    for sentence in range(len(bounds) - 1):
        before[:] = _NEVER
        before[OUTSIDE] = 0
        for token in range(bounds[sentence], bounds[sentence + 1]):
            for label in range(MIDDLE + 1):
                best, continues = 2 * _NEVER, label in (LAST, MIDDLE)
                for parent in range(FIRST, MIDDLE + 1) if continues else range(OUTSIDE, FIRST):
                    if before[parent] + transitions[parent, label] > best:
                        best, parents[token, label] = before[parent] + transitions[parent, label], parent
                now[label] = best + scores[token, label]
            before, now = now, before
        label = argmax(before[:FIRST])
        for token in range(bounds[sentence + 1] - 1, bounds[sentence] - 1, -1):
            labels[token], label = label, parents[token, label]
    return labels

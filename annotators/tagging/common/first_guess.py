"""What the tag dictionary says of each token, as the context from which a tagger starts."""

import numpy as np
from numpy.typing import NDArray

from ....pipeline.layers import Shard
from ...common.columns import Integers
from ...common.compiled import compiled
from ...common.hashing import Hashes, mix
from ...common.schemas.tags import NO_TAG
from .context import BEST_TAG, CANDIDATES, LIKELY_TAGS, ODDS, Context
from .dictionary import COSTS_PER_NAT, TagDictionary, shipped_dictionary
from .word_types import WordTypes

_LIKELY = 3 * COSTS_PER_NAT


def shipped_guess(shard: Shard) -> Context:
    words = WordTypes.of(shard)
    return first_guess(words, dictionary_opinions(words, shipped_dictionary()))


def first_guess(words: WordTypes, opinions: Hashes) -> Context:
    """Each token has its word's likeliest tag."""
    return Context.of(words, opinions[:, 0][words.types], opinions)


def dictionary_opinions(words: WordTypes, dictionary: TagDictionary) -> Hashes:
    """The columns from BEST_TAG to CANDIDATES, for each type. Sets of tags are bit masks."""
    return _opinions(dictionary.entries(words), dictionary.bounds, dictionary.tags, dictionary.costs)


def open_slots(context: Context) -> Integers:
    """The slots of the tokens that have more than one candidate."""
    candidates = context.columns[:, CANDIDATES]
    return context.slots[(candidates & (candidates - 1) != 0)[context.types[context.slots]]]


@compiled
def _opinions(entries: Integers, bounds: Integers, tags: NDArray[np.uint8], costs: NDArray[np.uint8]) -> Hashes:
    opinions = np.zeros((len(entries), CANDIDATES + 1 - BEST_TAG), np.int64)
    for word in range(len(entries)):
        first, end = bounds[entries[word]], bounds[entries[word] + 1]
        best, second = np.int64(tags[first]), np.int64(NO_TAG)
        gap = likely = candidates = np.int64(0)
        for candidate in range(first, end):
            tag, behind = np.int64(tags[candidate]), np.int64(costs[candidate]) - np.int64(costs[first])
            candidates |= 1 << tag
            if behind <= _LIKELY:
                likely |= 1 << tag
            if candidate == first + 1:
                second, gap = tag, behind // COSTS_PER_NAT
        opinions[word, 0], opinions[word, LIKELY_TAGS - BEST_TAG] = best, likely
        opinions[word, ODDS - BEST_TAG] = mix(mix(best, second), gap)
        opinions[word, CANDIDATES - BEST_TAG] = candidates
    return opinions

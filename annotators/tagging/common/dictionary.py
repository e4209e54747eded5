"""The tag dictionary: how likely each tag is for a word out of context, be the word known or not."""

from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ....pipeline.shipped import resource
from ...common.columns import Integers
from ...common.compiled import compiled
from ...common.hashing import Hashes, find, hash_table, mix
from ...common.learning.arrays import load_record, save_arrays
from .word_features import ALL_CAPITALS, CASE, EXACT, LOWER, SHAPE, SUFFIX, SUFFIXES, WORD_CLASS
from .word_types import ANYWHERE, WordTypes

TAG_DICTIONARY = resource("models/tag_dictionary.npz")

# A word is looked up by ever more general keys, from the last of these levels down to the first.
BY_CASE, BY_SHAPE, BY_WORD_CLASS, BY_SUFFIX = range(4)
IN_ANY_CASE = BY_SUFFIX + SUFFIXES
AS_WRITTEN = IN_ANY_CASE + 1
COSTS_PER_NAT = 16


@dataclass(frozen=True)
class TagDictionary:
    """Entry `i` has the key `keys[i]` and `sizes[i]` candidates in `tags` and `costs`, the likeliest first."""

    keys: Hashes
    sizes: NDArray[np.uint8]
    tags: NDArray[np.uint8]
    costs: NDArray[np.uint8]
    """Negative log probabilities, in steps of 1 / COSTS_PER_NAT."""

    def save(self, path: Path) -> None:
        save_arrays(path, keys=self.keys, sizes=self.sizes, tags=self.tags, costs=self.costs)

    @cached_property
    def bounds(self) -> Integers:
        return np.append(0, np.cumsum(self.sizes, dtype=np.int64))

    @cached_property
    def table(self) -> NDArray[np.int64]:
        return hash_table(self.keys)

    def entries(self, words: WordTypes) -> Integers:
        """The most specific entry for each type."""
        return _look_up(self.table, entry_keys(words.features, words.places), case_is_doubtful(words))


@cache
def shipped_dictionary() -> TagDictionary:
    return load_record(TagDictionary, TAG_DICTIONARY)


def case_is_doubtful(words: WordTypes) -> NDArray[np.bool_]:
    """The types that may take the tags of the same word in another case."""
    return (words.places != ANYWHERE) | (words.features[:, CASE] == ALL_CAPITALS)


@compiled
def entry_keys(features: Hashes, places: Integers) -> Hashes:
    """Each type's key at each level."""
    keys = np.empty((len(features), AS_WRITTEN + 1), np.int64)
    for word in range(len(features)):
        key = keys[word]
        key[BY_CASE] = mix(features[word, CASE], places[word])
        key[BY_SHAPE] = mix(key[BY_CASE], features[word, SHAPE])
        key[BY_WORD_CLASS] = mix(key[BY_SHAPE], features[word, WORD_CLASS])
        for length in range(SUFFIXES):
            key[BY_SUFFIX + length] = mix(key[BY_WORD_CLASS], features[word, SUFFIX + length])
        key[IN_ANY_CASE] = mix(features[word, LOWER], np.int64(-1))
        key[AS_WRITTEN] = mix(key[BY_CASE], features[word, EXACT])
    return keys


@compiled
def _look_up(table: NDArray[np.int64], keys: Hashes, doubtful: NDArray[np.bool_]) -> Integers:
    entries = np.empty(len(keys), np.int64)
    for word in range(len(keys)):
        entries[word] = 0
        for level in range(AS_WRITTEN, -1, -1):
            entry = find(table, keys[word, level]) if doubtful[word] or level != IN_ANY_CASE else -1
            if entry >= 0:
                entries[word] = entry
                break
    return entries

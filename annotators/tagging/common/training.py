"""Tagged text to learn from, and the counting of the tag dictionary."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from ...common.columns import Integers
from ...common.hashing import Hashes
from ...common.schemas.tags import NO_TAG
from .context import Context
from .dictionary import AS_WRITTEN, COSTS_PER_NAT, IN_ANY_CASE, TagDictionary, case_is_doubtful, entry_keys
from .first_guess import dictionary_opinions, first_guess
from .word_types import WordTypes

Table = NDArray[np.float32]

FOLDS = 8
RARE = 10
"""Unknown words are taken to behave like those seen at most this often."""
SUFFIX_SMOOTHING, WORD_SMOOTHING = 4.0, 0.7
MIN_SUFFIX_COUNT = 3
MIN_ODDS = 0.003
"""A tag is a candidate if it is at least this likely, against the likeliest."""


class TaggedWords(NamedTuple):
    """All but `words` have a value for each token."""

    words: WordTypes
    tags: Integers
    weights: NDArray[np.float64]
    """0 for a token that must not be learned from."""
    folds: Integers

    def without(self, fold: int) -> "TaggedWords":
        return self._replace(weights=self.weights * (self.folds != fold))


def count_dictionary(text: TaggedWords) -> TagDictionary:
    keys, tables = zip(*_levels(text), strict=True)
    probabilities = np.concatenate(tables)
    entries, tags = np.nonzero(probabilities >= MIN_ODDS * probabilities.max(axis=1, keepdims=True))
    costs = -np.log(probabilities[entries, tags])
    order = np.lexsort((costs, entries))
    rounded = np.round(costs[order] * COSTS_PER_NAT).astype(np.uint8)
    return TagDictionary(
        np.concatenate(keys), np.bincount(entries).astype(np.uint8), tags[order].astype(np.uint8), rounded
    )


def jackknifed_guess(text: TaggedWords) -> Context:
    """The first guess for each fold by the dictionary of the others, so that words are as new as in a user's text."""
    words = text.words
    pairs, types = np.unique(text.folds * len(words.features) + words.types, return_inverse=True)
    folds, originals = np.divmod(pairs, len(words.features))
    opinions = [
        dictionary_opinions(words, count_dictionary(text.without(fold)))[originals[folds == fold]]
        for fold in np.unique(folds)
    ]
    return first_guess(
        WordTypes(types, words.bounds, words.features[originals], words.places[originals]), np.vstack(opinions)
    )


def _levels(text: TaggedWords) -> Iterator[tuple[Hashes, Table]]:
    """The keys and tag probabilities of each level, smoothed towards those of the level before."""
    words = text.words
    counts = np.zeros((len(words.features), NO_TAG + 1), np.float32)
    np.add.at(counts, (words.types, text.tags), text.weights.astype(np.float32))
    seen = counts[:, :NO_TAG].any(axis=1)
    counts, doubtful = counts[seen, :NO_TAG], case_is_doubtful(words)[seen]
    keys = entry_keys(words.features, words.places)[seen]
    totals = counts.sum(axis=1, keepdims=True)
    # Each rare word counts once; the frequent ones only stand in where there is no rare one, as for brackets.
    votes = counts / totals * np.where(totals <= RARE, np.float32(1), np.float32(0.05))
    prior = np.tile(votes.sum(axis=0) / votes.sum(), (len(counts), 1))
    for level in range(AS_WRITTEN + 1):
        of_words = level >= IN_ANY_CASE
        distinct, group = np.unique(keys[:, level], return_inverse=True)
        members = csr_matrix((np.ones(len(group), np.float32), (group, np.arange(len(group)))))
        found = members @ (counts if of_words else votes)
        smoothing = WORD_SMOOTHING if of_words else SUFFIX_SMOOTHING
        table = found + smoothing * _normalized(members @ prior)
        table = _normalized(table)
        kept = np.full(len(found), True) if of_words or not level else found.sum(axis=1) >= MIN_SUFFIX_COUNT
        yield distinct[kept], table[kept]
        heirs = doubtful if level == IN_ANY_CASE else kept[group]
        prior[heirs] = table[group[heirs]]


def _normalized(table: Table) -> Table:
    return table / table.sum(axis=1, keepdims=True)

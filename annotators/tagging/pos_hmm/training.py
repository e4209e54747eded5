"""Counts the transitions of the hidden Markov model."""

import numpy as np
from numpy.typing import NDArray

from ...common.columns import Integers
from ...common.hashing import Hashes
from ...common.schemas.tags import NO_TAG
from ..common.dictionary import COSTS_PER_NAT
from ..common.training import TaggedWords
from ..common.word_features import LOWER
from .model import BOUNDARY, Hmm, word_groups

Table = NDArray[np.float64]

OWN_WORDS = 120
MIN_STATE_COUNT = 20
MIN_CONTEXT_COUNT = 30
SMOOTHING = 10.0


def count_hmm(text: TaggedWords) -> Hmm:
    weights = text.weights * (text.tags != NO_TAG)
    own_words = _commonest_words(text, weights)
    groups = word_groups(text.words, own_words)[text.words.types]
    counts = _count((groups, text.tags), weights, (len(own_words) + 2, NO_TAG + 1))
    states, state_tags = _number_states(counts)
    contexts, transitions = _transitions(states[groups, text.tags], state_tags, weights, text.words.bounds)
    state_costs = _costs((counts + 0.5) / counts.sum())
    shared = states == states[0]
    # A word's rare tag goes through the common state, where the word is only one of many.
    state_costs[shared] = np.broadcast_to(state_costs[0], states.shape)[shared]
    return Hmm(own_words, states, state_costs, contexts, _costs(transitions))


def _commonest_words(text: TaggedWords, weights: Table) -> Hashes:
    keys, word_of_type = np.unique(text.words.features[:, LOWER], return_inverse=True)
    return keys[np.argsort(-np.bincount(word_of_type[text.words.types], weights), kind="stable")[:OWN_WORDS]]


def _number_states(counts: Table) -> tuple[NDArray[np.int16], Integers]:
    """The state for each word group and tag, and the tag of each state. Rare pairs share those of the small words."""
    own = counts >= MIN_STATE_COUNT
    own[0] = True
    numbers = np.cumsum(own).reshape(own.shape)
    return np.where(own, numbers, numbers[0]).astype(np.int16), np.append(NO_TAG, np.nonzero(own)[1])


def _transitions(
    states: NDArray[np.int16], state_tags: Integers, weights: Table, bounds: Integers
) -> tuple[NDArray[np.int16], Table]:
    """Rows of next-state probabilities: one for each state, and one for each common pair of states."""
    size = len(state_tags)
    third = np.insert(states, bounds[1:], BOUNDARY).astype(np.int64)
    weights = np.insert(weights, bounds[1:], weights[bounds[1:] - 1])
    second = np.roll(third, 1)
    first = np.where(second == BOUNDARY, BOUNDARY, np.roll(third, 2))

    unigrams = _count((third,), weights, (size,)) + 0.5
    after_tag = _smoothed(_count((state_tags[second], third), weights, (NO_TAG + 1, size)), unigrams / unigrams.sum())
    after_state = _smoothed(_count((second, third), weights, (size, size)), after_tag[state_tags])
    contexts, rows = np.tile(np.arange(size), (size, 1)), after_state
    # Pairs are refined twice: by the first state's tag, and then by that state itself.
    for kind_of_state in (state_tags, np.arange(size)):
        common = _count((kind_of_state[first], second), weights, (size, size)) >= MIN_CONTEXT_COUNT
        numbers = np.where(common, np.cumsum(common).reshape(common.shape), 0)[kind_of_state]
        parents = np.zeros(common.sum() + 1, np.int64)
        parents[numbers] = contexts
        counts = _count((numbers[first, second], third), weights, (len(parents), size))
        contexts = np.where(numbers > 0, numbers - 1 + len(rows), contexts)
        rows = np.concatenate([rows, _smoothed(counts, rows[parents])[1:]])
    return contexts.astype(np.int16), rows


def _count(indexes: tuple[Integers, ...], weights: Table, shape: tuple[int, ...]) -> Table:
    return (
        np.bincount(np.ravel_multi_index(indexes, shape), weights, int(np.prod(shape)))
        .reshape(shape)
        .astype(np.float64)
    )


def _smoothed(counts: Table, fallback: Table) -> Table:
    """Witten and Bell's estimate: the more kinds of outcome a context has had, the more it trusts the fallback."""
    trust = SMOOTHING * (np.count_nonzero(counts, axis=1, keepdims=True) + 1)
    return (counts + trust * fallback) / (counts.sum(axis=1, keepdims=True) + trust)


def _costs(probabilities: Table) -> NDArray[np.uint8]:
    return np.minimum(np.round(-np.log(probabilities) * COSTS_PER_NAT), 255).astype(np.uint8)

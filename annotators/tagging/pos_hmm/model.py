"""The hidden Markov model and its Viterbi search. All costs are negative log probabilities, as integers."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ...common.columns import Integers
from ...common.compiled import compiled
from ...common.hashing import Hashes, find_all, hash_table
from ..common.dictionary import COSTS_PER_NAT, TagDictionary
from ..common.word_features import ALL_CAPITALS, CAPITAL, CASE, LOWER
from ..common.word_types import INITIAL, WordTypes

BOUNDARY = 0
"""The state before and after a sentence."""
BEAM = 7 * COSTS_PER_NAT
MAX_PATHS = 24
_NEVER = 1 << 60
_COST, _PARENT, _TAG, _STATE, _CONTEXT = range(5)  # the columns of a path


def word_groups(words: WordTypes, own_words: Hashes) -> Integers:
    """For each type: 0 if it is small, 1 if capitalized, and from 2 on if it has states of its own."""
    own = find_all(hash_table(own_words), np.ascontiguousarray(words.features[:, LOWER]))
    capitalized = (words.features[:, CASE] == CAPITAL) | (words.features[:, CASE] == ALL_CAPITALS)
    return np.where(own >= 0, own + 2, capitalized & (words.places != INITIAL))


@dataclass(frozen=True)
class Hmm:
    """A state is a tag with a group of words. Emissions come from the tag dictionary, by Bayes's rule."""

    own_words: Hashes
    states: NDArray[np.int16]
    """By word group and tag."""
    state_costs: NDArray[np.uint8]
    """By word group and tag: the cost of the state out of context."""
    contexts: NDArray[np.int16]
    """For two states, the row of `transitions` that gives the cost of each next state."""
    transitions: NDArray[np.uint8]

    def tag(self, words: WordTypes, dictionary: TagDictionary) -> Integers:
        entries, groups = dictionary.entries(words)[words.types], word_groups(words, self.own_words)[words.types]
        model = self.states, self.state_costs, self.contexts, self.transitions
        return _viterbi(words.bounds, entries, groups, dictionary.bounds, dictionary.tags, dictionary.costs, *model)


@compiled
def _viterbi(
    bounds: Integers,
    entries: Integers,
    groups: Integers,
    entry_bounds: Integers,
    entry_tags: NDArray[np.uint8],
    entry_costs: NDArray[np.uint8],
    states: NDArray[np.int16],
    state_costs: NDArray[np.uint8],
    contexts: NDArray[np.int16],
    transitions: NDArray[np.uint8],
) -> Integers:
    """Paths that end in the same two states are merged. Those that end in the same state lie side by side."""
    tags = np.empty(len(entries), np.int64)
    longest = 0
    for sentence in range(len(bounds) - 1):
        longest = max(longest, bounds[sentence + 1] - bounds[sentence])
    paths = np.zeros((longest * MAX_PATHS + 1, 5), np.int32)
    paths[0, _CONTEXT] = contexts[BOUNDARY, BOUNDARY]
    for sentence in range(len(bounds) - 1):
        first, end, cheapest = 0, 1, 0
        for token in range(bounds[sentence], bounds[sentence + 1]):
            new_end, limit, cheapest = end, cheapest + BEAM, _NEVER
            for candidate in range(entry_bounds[entries[token]], entry_bounds[entries[token] + 1]):
                tag = entry_tags[candidate]
                state = states[groups[token], tag]
                emission = np.int64(entry_costs[candidate]) - np.int64(state_costs[groups[token], tag])
                last_state = -1
                for path in range(first, end):
                    cost = paths[path, _COST] + emission + np.int64(transitions[paths[path, _CONTEXT], state])
                    if paths[path, _COST] > limit or cost > cheapest + BEAM:
                        continue
                    if paths[path, _STATE] != last_state:
                        if new_end - end == MAX_PATHS:
                            break
                        last_state, new_end = paths[path, _STATE], new_end + 1
                    elif cost >= paths[new_end - 1, _COST]:
                        continue
                    new = paths[new_end - 1]
                    new[_COST], new[_PARENT], new[_TAG], new[_STATE] = cost, path, tag, state
                    new[_CONTEXT] = contexts[last_state, state]
                    cheapest = min(cheapest, cost)
            first, end = end, new_end
        best, cheapest = first, _NEVER
        for path in range(first, end):
            cost = paths[path, _COST] + np.int64(transitions[paths[path, _CONTEXT], BOUNDARY])
            if cost < cheapest:
                best, cheapest = path, cost
        for token in range(bounds[sentence + 1] - 1, bounds[sentence] - 1, -1):
            tags[token], best = paths[best, _TAG], paths[best, _PARENT]
    return tags

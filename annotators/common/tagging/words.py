"""A shard's tokens as the taggers see them."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....pipeline.layers import TOKENS, Shard
from ..hashing import Hashes
from ..sentence_bounds import sentence_bounds
from .tag_set import Numbers
from .traits import ALL_CAPITALS, CAPITAL, CASE, SIGN, word_traits

_OPENERS = frozenset("\"'([:")


class Words(NamedTuple):
    """Token `i` is of type `types[i]`. A capitalized form makes a second type where any word would be capitalized."""

    types: Numbers
    bounds: Numbers
    """The first token of each sentence, and then the number of tokens."""
    traits: Hashes
    """A row for each type."""
    initial: NDArray[np.bool_]
    """For each type, whether its capital may be due to its place alone."""

    @classmethod
    def of(cls, shard: Shard) -> "Words":
        forms, bounds = shard.strings(TOKENS, "form"), sentence_bounds(shard)
        traits = word_traits(forms.values)
        cases = traits[:, CASE][forms.codes]
        opens = np.zeros(len(forms) + 1, np.bool_)
        opens[1:] = forms.map(_OPENERS.__contains__, np.bool_)
        opens[bounds[:-1] + (cases[bounds[:-1]] == SIGN)] = True
        opens[bounds] = True
        moved = np.flatnonzero(opens[:-1] & ((cases == CAPITAL) | (cases == ALL_CAPITALS)))
        twins, twin_of_token = np.unique(forms.codes[moved], return_inverse=True)
        types = forms.codes.astype(np.int64)
        types[moved] = len(traits) + twin_of_token
        initial = np.arange(len(traits) + len(twins)) >= len(traits)
        return cls(types, bounds, np.concatenate([traits, traits[twins]]), initial)

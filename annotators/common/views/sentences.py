"""A shard's tokens by sentence: where each starts, and regular expressions over a letter for each token."""

import re
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from ....pipeline.layers import TOKENS, Shard
from ..columns import changes


def sentence_bounds(shard: Shard) -> NDArray[np.int64]:
    """The first token of each sentence that has any, and then the number of tokens."""
    sentences = shard.array(TOKENS, "sentence")
    return np.append(changes(sentences), True).nonzero()[0]


def match_tokens(
    pattern: re.Pattern[str], letters: NDArray[np.uint8], shard: Shard
) -> Iterator[tuple[int, re.Match[str]]]:
    """Each match and its first token. A line end stands before and after every sentence."""
    bounds = sentence_bounds(shard)
    matches = list(pattern.finditer(np.insert(letters, bounds, ord("\n")).tobytes().decode("latin-1")))
    starts = np.array([match.start() for match in matches], np.int64)
    tokens = starts - np.searchsorted(bounds + np.arange(len(bounds)), starts)
    return zip(tokens.tolist(), matches, strict=True)

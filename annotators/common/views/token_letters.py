"""A shard as a string with one letter for each token, so that a regular expression can match runs of tokens."""

import re
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from ....pipeline.layers import Shard
from .sentence_bounds import sentence_bounds


def match_tokens(
    pattern: re.Pattern[str], letters: NDArray[np.uint8], shard: Shard
) -> Iterator[tuple[int, re.Match[str]]]:
    """Each match and its first token. A line end stands before and after every sentence."""
    bounds = sentence_bounds(shard)
    matches = list(pattern.finditer(np.insert(letters, bounds, ord("\n")).tobytes().decode("latin-1")))
    starts = np.array([match.start() for match in matches], np.int64)
    tokens = starts - np.searchsorted(bounds + np.arange(len(bounds)), starts)
    return zip(tokens.tolist(), matches, strict=True)

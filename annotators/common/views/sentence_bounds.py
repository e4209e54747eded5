"""Where sentences start among a shard's tokens."""

import numpy as np
from numpy.typing import NDArray

from ....pipeline.layers import TOKENS, Shard


def sentence_bounds(shard: Shard) -> NDArray[np.int64]:
    """The first token of each sentence that has any, and then the number of tokens."""
    sentences = shard.array(TOKENS, "sentence")
    return np.append(np.flatnonzero(np.diff(sentences, prepend=-1)), len(sentences))

"""Whether the clause around a token speaks of the past or of the future, judged from tags alone."""

import numpy as np
from numpy.typing import NDArray

from ....pipeline.layers import TOKENS, Shard
from ...common.schemas.tags import FINITE_TAGS, POS

_LOOKS_AHEAD = frozenset({"will", "'ll", "wo", "shall", "would", "due", "scheduled", "expected", "plans", "payable"})


def clause_tenses(shard: Shard, tokens: NDArray[np.int64]) -> list[int]:
    """-1, 0 or 1 for each token, from the last sign of tense before it in its sentence, or else the first after it."""
    tags, sentences = shard.strings(POS, "tag"), shard.array(TOKENS, "sentence")
    is_future = shard.strings(TOKENS, "form").among(*_LOOKS_AHEAD)
    signs = np.flatnonzero(is_future | tags.among(*FINITE_TAGS))
    tenses = np.append(np.where(is_future[signs], 1, tags[signs].among("VBD") * -1), 0)
    sentence_of_sign = np.append(sentences[signs], -1)
    after = np.searchsorted(signs, tokens)
    nearest = np.where(sentence_of_sign[after - 1] == sentences[tokens], after - 1, after)
    return np.where(sentence_of_sign[nearest] == sentences[tokens], tenses[nearest], 0).tolist()

"""Part-of-speech tags, their numbers in the models, and base noun phrases."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....pipeline.layers import Schema, Strings, Token, TokenEnd
from ..columns import Integers

TAGS = (
    *("NN", "NNS", "NNP", "NNPS", "PRP", "PRP$", "WP", "WP$", "EX", "CD", "DT", "PDT", "WDT", "POS"),
    *("VB", "VBP", "VBZ", "VBD", "VBN", "VBG", "MD", "TO", "JJ", "JJR", "JJS", "RB", "RBR", "RBS", "WRB", "RP"),
    *("IN", "CC", "UH", "FW", "LS", "SYM", "$", ".", ",", ":", "``", "''", "-LRB-", "-RRB-", "HYPH", "NFP"),
)
NO_TAG = len(TAGS)
"""Stands beyond the ends of a sentence, and for a tag that the models do not know."""
TAG_NUMBERS = {tag: number for number, tag in enumerate(TAGS)}
NOUN_TAGS = frozenset({"NN", "NNS", "NNP", "NNPS"})
PLURAL_TAGS = frozenset({"NNS", "NNPS"})
FINITE_TAGS = frozenset({"VBD", "VBZ", "VBP", "MD"})


def tag_numbers(tags: Strings) -> Integers:
    return tags.map(lambda tag: TAG_NUMBERS.get(tag, NO_TAG), np.int64)


def tag_names(numbers: NDArray[Any]) -> Strings:
    return Strings(numbers, TAGS)


class Tag(NamedTuple):
    tag: str
    """A Penn Treebank tag, in the dialect of GUM and EWT: with HYPH and NFP, and TO only for the infinitive."""


class Chunk(NamedTuple):
    start: Token
    end: TokenEnd


POS_MAXENT = Schema("pos_maxent", Tag, per="tokens")
POS_BRILL = Schema("pos_brill", Tag, per="tokens")
POS_HMM = Schema("pos_hmm", Tag, per="tokens")
POS = Schema("pos", Tag, per="tokens")
CHUNKS = Schema("chunks", Chunk, disjoint=True)

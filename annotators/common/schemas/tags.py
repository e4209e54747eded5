"""Part-of-speech tags and base noun phrases."""

from typing import NamedTuple

from ....pipeline.layers import Schema, Token, TokenEnd

NOUN_TAGS = frozenset({"NN", "NNS", "NNP", "NNPS"})
PLURAL_TAGS = frozenset({"NNS", "NNPS"})
FINITE_TAGS = frozenset({"VBD", "VBZ", "VBP", "MD"})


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

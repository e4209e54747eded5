"""Part-of-speech tags, their numbers in the models, and base noun phrases."""

from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....pipeline.layers import Labels, Schema, Strings, Token, TokenEnd
from ..columns import Integers

TAGS = (
    *("NN", "NNS", "NNP", "NNPS", "PRP", "PRP$", "WP", "WP$", "EX", "CD", "DT", "PDT", "WDT", "POS"),
    *("VB", "VBP", "VBZ", "VBD", "VBN", "VBG", "MD", "TO", "JJ", "JJR", "JJS", "RB", "RBR", "RBS", "WRB", "RP"),
    *("IN", "CC", "UH", "FW", "LS", "SYM", "$", ".", ",", ":", "``", "''", "-LRB-", "-RRB-", "HYPH", "NFP"),
)
_RARE_TAGS = ("ADD", "AFX", "GW", "XX", "#", "(", ")")
"""Other taggers and treebanks have these too."""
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
    tag: Annotated[str, Labels("a Penn Treebank tag", TAGS + _RARE_TAGS)]
    """A Penn Treebank tag, in the dialect of GUM and EWT: with HYPH and NFP, and TO only for the infinitive."""


class Chunk(NamedTuple):
    start: Token
    end: TokenEnd


def tags(name: str) -> Schema[Tag]:
    """The schema of a tagger's layer. Any such layer joins the vote."""
    return Schema(name, Tag, per="tokens")


POS_MAXENT, POS_BRILL, POS_HMM, POS = map(tags, ("pos_maxent", "pos_brill", "pos_hmm", "pos"))
CHUNKS = Schema("chunks", Chunk, disjoint=True)

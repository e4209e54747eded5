"""Coordinated noun phrases."""

from typing import NamedTuple

from ....pipeline.layers import Schema, Token, TokenEnd
from .tags import Chunk


class Conjunct(NamedTuple):
    """One conjunct (`C`) of a phrase. The phrase's rows are adjacent and in order.

    The words between two conjuncts are the conjunction (`CC`), and the rest of the phrase is shared (`S`).
    """

    start: Token
    end: TokenEnd
    phrase_start: Token
    phrase_end: TokenEnd
    expansion: str
    """The conjunct with the shared words put back: `meat products` for `meat` in `meat and poultry products`."""


COORDINATION = Schema("coordination", Conjunct)
PHRASES = Schema("phrases", Chunk, disjoint=True)
"""Noun phrases that the caller has marked off. Where this layer is given, the resolver looks for no others."""

"""Names."""

from typing import Literal, NamedTuple

from ....pipeline.layers import Schema, Token, TokenEnd, links

NameType = Literal["person", "place", "corporation", "other"]


class Name(NamedTuple):
    """A name as MUC's `MIN` has it: with `Jr.` or `Inc.`, without article or title. No date is a name."""

    start: Token
    end: TokenEnd
    type: NameType
    """`corporation` stands for every organization."""
    title_start: Token
    """Where the titles before a person's name begin (`Mr.`, `Vice President`); `start` if it has none."""


ENTITIES = Schema("entities", Name, disjoint=True)
NAMES = links("names")
ALIAS, KEPT_APART = "alias", "kept-apart"
"""The rules of `names` that state the user's aliases. Their links and vetoes hold under every pipeline.

The `evidence` of an `ALIAS` row is the preferred name. The first use of a listed name is tied to itself, as evidence.
"""

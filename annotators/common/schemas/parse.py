"""Dependency trees."""

from typing import NamedTuple

from ....pipeline.layers import Schema, TokenOrNone

SUBJECTS = frozenset({"nsubj", "nsubj:pass", "nsubj:outer"})


class Arc(NamedTuple):
    head: TokenOrNone
    """-1 for the one root of each sentence."""
    relation: str
    """A Universal Dependencies relation as GUM has it, with subtypes such as `nmod:poss` and `acl:relcl`."""


PARSE = Schema("parse", Arc, per="tokens")

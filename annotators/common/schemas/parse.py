"""Dependency trees."""

from typing import Annotated, NamedTuple

from ....pipeline.layers import Labels, Schema, TokenOrNone

RELATIONS = (
    *("root", "nsubj", "obj", "iobj", "csubj", "ccomp", "xcomp", "obl", "vocative", "expl", "dislocated", "advcl"),
    *("advmod", "discourse", "aux", "cop", "mark", "nmod", "appos", "nummod", "acl", "amod", "det", "clf", "case"),
    *("conj", "cc", "fixed", "flat", "compound", "list", "parataxis", "orphan", "goeswith", "reparandum", "punct"),
    *("dep", "nsubj:pass", "nsubj:outer", "csubj:pass", "csubj:outer", "aux:pass", "obl:agent", "obl:unmarked"),
    *("nmod:poss", "nmod:unmarked", "nmod:desc", "acl:relcl", "advcl:relcl", "compound:prt", "det:predet"),
    "cc:preconj",
)
SUBJECTS = frozenset({"nsubj", "nsubj:pass", "nsubj:outer"})


class Arc(NamedTuple):
    head: TokenOrNone
    """-1 for the one root of each sentence."""
    relation: Annotated[str, Labels("a Universal Dependencies relation", RELATIONS)]
    """A Universal Dependencies relation as GUM has it, with subtypes such as `nmod:poss` and `acl:relcl`."""


PARSE = Schema("parse", Arc, per="tokens")

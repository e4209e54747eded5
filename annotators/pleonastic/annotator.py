"""Runs all the rules in one scan of the shard, then adds what only a tree can show."""

import numpy as np
from numpy.typing import NDArray

from ...pipeline.layers import TOKENS, Annotator, Layer, Shard
from ..common.schemas.agreement import PLEONASTIC
from ..common.schemas.parse import PARSE
from ..common.schemas.tags import POS
from ..common.token_letters import match_tokens
from .classes import class_letters, letter_of_class
from .rules import any_rule

_DISPLACED_CLAUSES = frozenset({"csubj", "csubj:pass", "advcl:relcl"})


class PleonasticIt(Annotator):
    writes = PLEONASTIC
    reads = (TOKENS, POS)
    may_read = (PARSE,)

    def annotate(self, shard: Shard) -> Layer:
        letters = class_letters(shard)
        rules = {token: match.lastgroup for token, match in match_tokens(any_rule(), letters, shard)}
        if PARSE in shard:
            parsed = np.flatnonzero((letters == ord(letter_of_class()["it"])) & _stands_in_for_clause(shard))
            rules = dict.fromkeys(parsed.tolist(), "displaced_clause") | rules
        tokens = sorted(rules)
        return shard.layer(PLEONASTIC, token=tokens, rule=[rules[token] for token in tokens])


def _stands_in_for_clause(shard: Shard) -> NDArray[np.bool_]:
    """Whether each token is an expletive whose predicate has a clause for its true subject, however far away."""
    heads, relations = shard.array(PARSE, "head"), shard.strings(PARSE, "relation")
    return relations.map("expl".__eq__, bool) & np.isin(
        heads, heads[relations.map(_DISPLACED_CLAUSES.__contains__, bool)]
    )

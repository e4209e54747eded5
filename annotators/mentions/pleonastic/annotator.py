"""Runs all the rules in one scan of the shard, then adds what only a tree can show."""

import numpy as np
from numpy.typing import NDArray

from ....pipeline.layers import TOKENS, Annotator, Layer, Shard
from ...common.columns import is_among
from ...common.schemas.agreement import PLEONASTIC
from ...common.schemas.parse import PARSE
from ...common.schemas.tags import POS
from ...common.views.sentences import match_tokens
from .classes import class_letters, letter_of_class
from .rules import any_rule


class PleonasticIt(Annotator):
    writes = PLEONASTIC
    reads = (TOKENS, POS)
    may_read = (PARSE,)

    def annotate(self, shard: Shard) -> Layer:
        letters = class_letters(shard)
        has_it = ord(letter_of_class()["it"]) in letters  # the rules are slow to compile
        matches = match_tokens(any_rule(), letters, shard) if has_it else ()
        rules = {token: match.lastgroup for token, match in matches}
        if PARSE in shard:
            rules = dict.fromkeys(_parsed_as_expletive(shard, letters), "displaced_clause") | rules
        tokens = sorted(rules)
        return shard.layer(PLEONASTIC, token=tokens, rule=[rules[token] for token in tokens])


def _parsed_as_expletive(shard: Shard, letters: NDArray[np.uint8]) -> list[int]:
    """Each `it` that the parser takes for an expletive, where its predicate has a whole clause for a true subject."""
    heads, relations = shard.array(PARSE, "head"), shard.strings(PARSE, "relation")

    def has_class(*names: str) -> NDArray[np.bool_]:
        return is_among(letters, [ord(letter_of_class()[name]) for name in names])

    def has_dependent(is_wanted: NDArray[np.bool_]) -> NDArray[np.bool_]:
        return is_among(np.arange(len(heads)), heads[is_wanted])

    is_whole = has_dependent(relations.among("nsubj", "nsubj:pass", "obj", "ccomp", "xcomp", "obl"))
    has_clause = has_dependent(is_whole & relations.among("csubj", "csubj:pass", "advcl:relcl"))
    is_predicate = has_clause & ~has_class("personal", "raising") & ~has_dependent(has_class("so", "enough"))
    is_predicate &= ~has_dependent(has_class("measure") & relations.among("obj"))  # `it took a charge to cover them`
    return np.flatnonzero(has_class("it") & relations.among("expl") & is_predicate[heads]).tolist()

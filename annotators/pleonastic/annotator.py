"""Runs all the rules in one scan of the shard."""

from ...pipeline.layers import TOKENS, Annotator, Layer, Shard
from ..common.schemas.agreement import PLEONASTIC
from ..common.schemas.tags import POS
from ..common.token_letters import match_tokens
from .classes import class_letters
from .rules import any_rule


class PleonasticIt(Annotator):
    writes = PLEONASTIC
    reads = (TOKENS, POS)

    def annotate(self, shard: Shard) -> Layer:
        found = {token: match.lastgroup for token, match in match_tokens(any_rule(), class_letters(shard), shard)}
        return shard.layer(PLEONASTIC, token=list(found), rule=list(found.values()))

"""The `pos_maxent` layer."""

from ....pipeline.layers import TOKENS, Annotator, Layer, Shard
from ....resources import resource
from ...common.learning.linear import shipped_model
from ...common.schemas.tags import POS_MAXENT
from ...common.tag_set import tag_names
from ..common.first_guess import shipped_guess
from .model import tag

MODEL = resource("models/pos_maxent.npz")


class MaxentTagger(Annotator):
    """Tags from left to right with a maximum-entropy model of a word, its neighbours and the tags so far."""

    writes = POS_MAXENT
    reads = (TOKENS,)

    def annotate(self, shard: Shard) -> Layer:
        return shard.layer(POS_MAXENT, tag=tag_names(tag(shipped_guess(shard), shipped_model(MODEL))))

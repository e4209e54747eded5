"""The `pos_maxent` layer."""

from ...pipeline.layers import TOKENS, Annotator, Layer, Shard
from ..common.schemas.tags import POS_MAXENT
from ..common.tagging.dictionary import shipped_dictionary
from ..common.tagging.tag_set import tag_names
from ..common.tagging.words import Words
from ..pos_hmm.annotator import _model


class MaxentTagger(Annotator):
    writes = POS_MAXENT
    reads = (TOKENS,)

    def annotate(self, shard: Shard) -> Layer:
        return shard.layer(POS_MAXENT, tag=tag_names(_model().tag(Words.of(shard), shipped_dictionary())))

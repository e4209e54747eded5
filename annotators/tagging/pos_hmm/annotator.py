"""The `pos_hmm` layer."""

from functools import cache

from ....pipeline.layers import TOKENS, Annotator, Layer, Shard
from ....pipeline.shipped import resource
from ...common.learning.arrays import load_record
from ...common.schemas.tags import POS_HMM, tag_names
from ..common.dictionary import shipped_dictionary
from ..common.word_types import WordTypes
from .model import Hmm

MODEL = resource("models/pos_hmm.npz")


class HmmTagger(Annotator):
    """Tags each sentence with its likeliest sequence under a trigram hidden Markov model."""

    writes = POS_HMM
    reads = (TOKENS,)

    def annotate(self, shard: Shard) -> Layer:
        return shard.layer(POS_HMM, tag=tag_names(_model().tag(WordTypes.of(shard), shipped_dictionary())))


@cache
def _model() -> Hmm:
    return load_record(Hmm, MODEL)

"""The `chunks` layer."""

from ....pipeline.layers import TOKENS, Annotator, Layer, Shard
from ....resources import resource
from ...common.learning.linear import shipped_model
from ...common.schemas.tags import CHUNKS, POS
from .model import find_chunks

MODEL = resource("models/chunks.npz")


class BaseNounPhrases(Annotator):
    """Finds the noun phrases that hold no other. A possessive is split as `[NP] 's [NP]`."""

    writes = CHUNKS
    reads = (TOKENS, POS)

    def annotate(self, shard: Shard) -> Layer:
        starts, ends = find_chunks(shard, shipped_model(MODEL))
        return shard.layer(CHUNKS, start=starts, end=ends)

"""The `pos_brill` layer."""

from functools import cache

from ....pipeline.layers import TOKENS, Annotator, Layer, Shard
from ....resources import resource
from ...common.columns import Integers
from ...common.learning.arrays import load_arrays
from ...common.schemas.tags import POS_BRILL
from ...common.tag_set import tag_names
from ..common.first_guess import shipped_guess
from .model import transform

MODEL = resource("models/pos_brill.npz")


class BrillTagger(Annotator):
    """Gives each word its likeliest tag, and then mends the tags by an ordered list of learned transformations."""

    writes = POS_BRILL
    reads = (TOKENS,)

    def annotate(self, shard: Shard) -> Layer:
        return shard.layer(POS_BRILL, tag=tag_names(transform(shipped_guess(shard), _rules())))


@cache
def _rules() -> Integers:
    return load_arrays(MODEL)["rules"]

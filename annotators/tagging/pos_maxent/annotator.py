"""The maximum-entropy tagger's features and search."""

import numpy as np
from numpy.typing import NDArray

from ....pipeline.layers import TOKENS, Annotator, Layer, Shard
from ....pipeline.shipped import resource
from ...common.columns import Integers
from ...common.compiled import compiled
from ...common.hashing import Hashes
from ...common.learning.linear import LinearModel, add_weights, argmax, shipped_model
from ...common.schemas.tags import POS_MAXENT, TAG_NUMBERS, tag_names
from ..common.context import Context, Templates, feature, parse_templates
from ..common.first_guess import open_slots, shipped_guess

MODEL = resource("models/pos_maxent.npz")
# Tags are known only to the left. To the right, `best`, `likely` and `odds` give the dictionary's view.
TEMPLATES = parse_templates(
    [
        *("form", "odds", "likely", "class case", "shape place", "suffix2", "suffix3", "prefix3"),
        *("tag@-1", "tag@-2 tag@-1", "tag@-3 tag@-2 tag@-1", "tag@-1 word", "tag@-1 likely", "tag@-1 best@1"),
        *("word@-1", "word@-2", "word@-3", "word@-1 word", "word@-2 tag@-1", "word@-1 best"),
        *("word@1", "word@2", "word word@1", "word best@1", "odds@1", "likely@2", "best@1 best@2", "likely likely@1"),
        *("case@-1 case place case@1", "best best@1 best@2 best@3"),
    ]
)


class MaxentTagger(Annotator):
    """Tags from left to right with a maximum-entropy model of a word, its neighbours and the tags so far."""

    writes = POS_MAXENT
    reads = (TOKENS,)

    def annotate(self, shard: Shard) -> Layer:
        return shard.layer(POS_MAXENT, tag=tag_names(tag(shipped_guess(shard), shipped_model(MODEL))))


def tag(context: Context, model: LinearModel) -> Integers:
    """Revises the context's first guess in place. A word with one candidate keeps it."""
    class_tags = np.array([TAG_NUMBERS[name] for name in model.classes])
    weights = model.table, model.weights, model.bias
    _tag_in_order(context.types, context.tags, context.columns, open_slots(context), TEMPLATES, *weights, class_tags)
    return context.tags[context.slots]


@compiled
def _tag_in_order(
    types: Integers,
    tags: Integers,
    columns: Hashes,
    slots: Integers,
    templates: Templates,
    table: NDArray[np.int64],
    weights: NDArray[np.int8],
    bias: NDArray[np.int32],
    class_tags: Integers,
) -> None:
    keys, scores = np.empty(len(templates), np.int64), np.empty(len(bias), np.int32)
    for slot in slots:
        for template in range(len(templates)):
            keys[template] = feature(types, tags, columns, slot, templates, template)
        for label in range(len(bias)):
            scores[label] = bias[label]
        add_weights(table, weights, keys, scores)
        tags[slot] = class_tags[argmax(scores)]

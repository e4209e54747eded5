"""The `learned_mentions` annotator."""

from typing import Any

import numpy as np
from pydantic import Field

from ....pipeline.layers import Annotator, Layer, Shard
from ....pipeline.shipped import resource
from ...common.learning.ranking import Array
from ...common.noun_phrases.markables import MARKABLE_EXTRAS, find_markables
from ...common.schemas.mentions import MENTIONS
from ...common.views.syntax import SYNTAX
from .model import Model, choose_edges, load_weights

MODEL = resource("models/mentions.npz")


class LearnedMentions(Annotator):
    """Starts from the rules' markables, chooses where each begins and ends, and drops those that refer to nothing."""

    writes = MENTIONS
    reads = SYNTAX
    may_read = MARKABLE_EXTRAS

    threshold: float = Field(0.1, ge=0, le=1)
    """A common noun or a number is dropped when it is less likely than this to be a mention."""

    def annotate(self, shard: Shard) -> Layer:
        proposed = Layer.from_rows(MENTIONS, map(find_markables, shard))
        return revise(load_weights(MODEL), shard.plus(MENTIONS.name, proposed), self.threshold)


def revise(model: Model, shard: Shard, threshold: float) -> Layer:
    columns: dict[str, Any] = {
        name: shard.strings(MENTIONS, name) if column.type is str else shard.array(MENTIONS, name)
        for name, column in MENTIONS.columns.items()
    }
    (starts, _), (ends, chances) = (choose_edges(model, shard, side) for side in ("start", "end"))
    may_go = shard.strings(MENTIONS, "kind").map(("nominal", "number").__contains__, bool)
    clashes = _clashing(starts, ends)
    starts, ends = np.where(clashes, columns["start"], starts), np.where(clashes, columns["end"], ends)
    columns |= {"start": starts, "end": ends, "core_end": np.minimum(shard.array(MENTIONS, "core_end"), ends)}
    kept = np.flatnonzero(~may_go | (chances >= threshold))
    rows = kept[np.unique(_span_keys(starts, ends)[kept], return_index=True)[1]]
    return shard.layer(MENTIONS, **{name: column[rows] for name, column in columns.items()})


def _span_keys(starts: Array, ends: Array) -> Array:
    """In text order, the longer first."""
    return (starts.astype(np.int64) << 32) - ends


def _clashing(starts: Array, ends: Array) -> Array:
    """Two heads that were given one span go back to the spans of the rules."""
    _, spans, counts = np.unique(_span_keys(starts, ends), return_inverse=True, return_counts=True)
    return counts[spans] > 1

"""What the model weighs, and its choice of spans. `a` is the head and `b` the outermost word."""

from functools import cache
from pathlib import Path

import numpy as np

from ....pipeline.layers import Shard
from ...common.learning.arrays import load_arrays, save_arrays
from ...common.learning.ranking import Array, Templates, Weights
from ...common.schemas.mentions import MENTIONS
from .edges import EDGE_TRAITS, END, START, TRAITS, edge_options

_EDGE = (
    "beyond a.kind",
    "beyond at_core a.determiner",
    "beyond length a.kind",
    "beyond a.relation",
    "beyond marks a.kind",
    "beyond b.tag b.outer_tag",
    "beyond b.outer_word",
    "beyond b.word",
    "beyond b.relation at_core",
    "beyond cut cut_tie",
    "beyond stray strays",
    "unclosed",
    "at_core b.outer_word a.kind",
    "at_core b.outer_word a.determiner",
    "at_core b.outer_word a.word",
    "at_core b.outer_word a.verb",
    "at_core b.outer_tag a.relation",
    "at_core a.outer_word a.kind",
    "at_core a.outer_word a.word",
    "at_core a.outer_tag marks",
    "cut cut_tie b.outer_word",
    "cut cut_tie a.kind b.outer_tag",
    "stray stray_word",
    "stray a.relation strays",
    "b.inner_tag b.tag b.outer_tag",
)
_NO_MENTION = (
    "a.kind a.determiner a.modifier",
    "a.kind a.relation a.tag",
    "a.word",
    "a.word a.determiner",
    "a.word a.relation",
    "a.word a.inner_word",
    "a.word a.outer_word",
    "a.word a.verb",
    "a.kind a.inner_tag a.outer_tag",
)
TEMPLATES = Templates(TRAITS, EDGE_TRAITS, _EDGE, _NO_MENTION, bits=19)
SIDES = {"start": START, "end": END}
Model = dict[str, Weights]
"""The weights for each side."""


@cache
def load_weights(path: Path) -> Model:
    saved = load_arrays(path)
    return {side: Weights(saved[side], float(saved[f"{side}_scale"])) for side in SIDES}


def save_weights(path: Path, model: Model) -> None:
    scales = {f"{side}_scale": weights.scale for side, weights in model.items()}
    save_arrays(path, **{side: weights.steps for side, weights in model.items()}, **scales)


def choose_edges(model: Model, shard: Shard, side: str) -> tuple[Array, Array]:
    """Each mention's start or end, and the probability that it is a mention."""
    edges, chances = shard.array(MENTIONS, side).copy(), np.ones(len(shard[MENTIONS]))
    options = edge_options(shard, SIDES[side])
    if len(options.own):
        scores, is_none = model[side].scores(TEMPLATES, options), options.own == options.other
        chances[options.own[is_none]] -= options.shares(scores)[is_none]
        best = options.best(np.where(is_none, -np.inf, scores))
        edges[options.own[best]] = options.other[best] - len(edges) + (side == "end")
    return edges, chances

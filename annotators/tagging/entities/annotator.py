"""Finds names with a learned tagger and rules, and types them."""

import numpy as np

from ....pipeline.layers import SENTENCES, TOKENS, Annotator, Layer, Shard
from ....pipeline.shipped import resource
from ...common.learning.linear import LinearModel, shipped_model
from ...common.schemas.entities import ENTITIES
from ...common.schemas.tags import CHUNKS, POS
from .boundaries import runs
from .features import boundary_features, candidates
from .spans import Spans, cut_names
from .types import name_types
from .words import Boundaries, TokenColumns

BOUNDARY_MODEL = resource("models/name_boundaries.npz")
TYPE_MODEL = resource("models/name_types.npz")
_JOINING_BIAS = 1.5
"""Two names seldom touch in running text, but often do in the lists and headings of the corpora."""


class Entities(Annotator):
    writes = ENTITIES
    reads = (SENTENCES, TOKENS, POS, CHUNKS)

    def annotate(self, shard: Shard) -> Layer:
        words = TokenColumns(shard)
        spans = find_names(words, shipped_model(BOUNDARY_MODEL))
        types = name_types(words, spans, shipped_model(TYPE_MODEL))
        return shard.layer(ENTITIES, start=spans.starts, end=spans.ends, type=types, title_start=spans.title_starts)


def find_names(words: TokenColumns, model: LinearModel) -> Spans:
    tokens = candidates(words)
    scores = model.scores(boundary_features(words, tokens)) * model.scale
    outside, begins, goes_on = (scores[:, model.classes.index(label)] for label in "OBI")
    bounds = Boundaries(np.zeros(len(words), bool), np.zeros(len(words), bool))
    bounds.inside[tokens] = np.logaddexp(begins, goes_on) > outside
    bounds.joined[tokens] = goes_on + _JOINING_BIAS > begins
    return cut_names(words, *runs(words, bounds))

"""Trains the maximum-entropy tagger."""

from typing import Any

import numpy as np

from ...common.learning.linear import LinearModel
from ...common.learning.maxent import train_maxent
from ...common.schemas.tags import tag_names
from ..common.context import features
from ..common.first_guess import open_slots
from ..common.training import TaggedWords, jackknifed_guess
from .annotator import TEMPLATES

OPTIONS: dict[str, Any] = {"min_count": 3, "min_weight": 0.1, "solver": "saga", "C": 0.7, "max_iter": 14}


def train_tagger(text: TaggedWords) -> LinearModel:
    context = jackknifed_guess(text)
    known = text.weights > 0
    context.tags[context.slots[known]] = text.tags[known]
    tokens = np.flatnonzero(np.isin(context.slots, open_slots(context)) & known)
    keys = features(context.types, context.tags, context.columns, context.slots[tokens], TEMPLATES)
    return train_maxent(keys, tag_names(text.tags[tokens]), sample_weight=text.weights[tokens], **OPTIONS)

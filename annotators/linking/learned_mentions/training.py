"""Trains the choice of spans from keys and the rules' mentions."""

from collections.abc import Mapping, Sequence

import numpy as np

from ....pipeline.layers import Shard
from ...common.key_alignment import align_key
from ...common.keys import Key
from ...common.learning.ranking import Array, Weights
from ...common.learning.ranking_training import RIGHT, UNKNOWN, WRONG, contests, fit_ranking
from ...common.schemas.mentions import MENTIONS
from ...common.schemas.parse import PARSE
from ...common.schemas.tags import POS
from .edges import edge_options
from .model import SIDES, TEMPLATES, Model

RIVALS, STRENGTH = 12, 0.03
_NO_MENTION, _NOT_KNOWN = -1, -2


def train(shard: Shard, keys: Sequence[Key], importance: Mapping[str, float] = {}) -> Model:
    """The shard has the rules' mentions. `importance` weighs the corpora, by name; the default is 1."""
    articles = shard[MENTIONS].article_of_rows()
    weights = np.array([importance.get(key.corpus, 1.0) for key in keys])[articles]
    has_singletons = np.array([key.coverage.has_singletons for key in keys])[articles]
    model = {}
    for (side, step), truth in zip(SIDES.items(), _true_edges(shard, keys), strict=True):
        options = edge_options(shard, step)
        is_none, own_truth = options.own == options.other, truth[options.own]
        labels = np.where(np.where(is_none, _NO_MENTION, options.other - len(truth)) == own_truth, RIGHT, WRONG)
        labels[(own_truth == _NOT_KNOWN) | (is_none & ~has_singletons[options.own])] = UNKNOWN
        held = contests(options, labels, np.zeros(len(labels)), RIVALS)
        model[side] = Weights.rounded(fit_ranking(TEMPLATES, options, held, weights, STRENGTH))
    return model


def _true_edges(shard: Shard, keys: Sequence[Key]) -> Array:
    """Each mention's first and last token in its key. A possessive ending is left to `chains`."""
    edges = np.empty((len(shard[MENTIONS]), 2), np.int64)
    is_ending = shard.strings(POS, "tag").map("POS".__eq__, bool)
    has_appositive = np.zeros(len(is_ending) + 1, bool)
    has_appositive[shard.array(PARSE, "head")[shard.strings(PARSE, "relation").map("appos".__eq__, bool)]] = True
    is_apposed = has_appositive[shard.array(MENTIONS, "head")]
    bounds = shard.bounds(MENTIONS.name)
    for article, key, low, high, shift in zip(shard, keys, bounds, bounds[1:], shard.bounds(POS.name), strict=False):
        edges[low:high] = _NO_MENTION if key.coverage.has_singletons else _NOT_KNOWN
        for row, (_, start, end) in align_key(article, key).items():
            edges[low + row] = shift + start, shift + end - 1 - is_ending[shift + end - 1]
        if key.coverage.scheme == "other":  # these end a phrase before its appositive
            edges[low:high][is_apposed[low:high], 1] = _NOT_KNOWN
    return edges.T

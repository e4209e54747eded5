"""Says which options a key makes right or wrong, and leaves unknown what its corpus does not annotate."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ....pipeline.layers import Shard
from ...common.key_alignment import align_key
from ...common.keys import Key
from ...common.learning.ranking import Array
from ...common.learning.ranking_training import RIGHT, UNKNOWN, WRONG
from ...common.schemas.mentions import MENTIONS
from .model import STYLES
from .pairs import Pairs
from .traits import CHOICES, HE_SHE, NAME

_ATTRIBUTES = [CHOICES["role"].index(role) for role in ("appositive", "predicate")]


class _Coverages(NamedTuple):
    """For each mention, what its key annotates."""

    is_complete: Array
    links_attributes: Array
    links_only_pronouns: Array


def styles_of(keys: Sequence[Key]) -> Array:
    return np.array(
        [STYLES.index(key.corpus if key.coverage.scheme == "other" else key.coverage.scheme) for key in keys]
    )


def label_options(shard: Shard, keys: Sequence[Key], pairs: Pairs) -> Array:
    """A new entity is right where no candidate is. A key that marks nothing in the date field says nothing of it."""
    mentions, (_, own, other, _) = pairs.mentions, pairs.options
    flags = ([getattr(key.coverage, name) for key in keys] for name in _Coverages._fields)
    coverage = _Coverages(*(np.array(each)[mentions.article] for each in flags))
    chains = _spread_to_namesakes(_chains(shard, keys), pairs, coverage.links_only_pronouns)
    is_attribute = np.isin(mentions.role, _ATTRIBUTES) & ~coverage.links_attributes
    known = coverage.is_complete | ((chains >= 0) & ~is_attribute)
    in_header = mentions.zone == CHOICES["zone"].index("date")
    known &= ~in_header | (np.bincount(mentions.article, in_header & (chains >= 0)) > 0)[mentions.article]
    is_anaphor = known & (~coverage.links_only_pronouns | (mentions.type == HE_SHE))
    is_same = (chains[own] == chains[other]) & (chains[own] >= 0)
    labels = np.where(is_anaphor[own] & known[other], np.where(is_same, RIGHT, WRONG), UNKNOWN)
    has_antecedent = np.bincount(own, (labels == RIGHT) & (own != other)) > 0
    alone = np.where(is_anaphor & ~coverage.links_only_pronouns, RIGHT, UNKNOWN)
    labels[own == other] = np.where(has_antecedent, WRONG, alone)
    return labels


def _chains(shard: Shard, keys: Sequence[Key]) -> Array:
    """Each mention's chain in its key, or -1."""
    chains = np.full(len(shard[MENTIONS]), -1)
    for article, key, first in zip(shard, keys, shard.bounds(MENTIONS.name), strict=False):
        for row, (marked, _, _) in align_key(article, key).items():
            chains[first + row] = marked.chain
    return chains


def _spread_to_namesakes(chains: Array, pairs: Pairs, where: Array) -> Array:
    """A key that marks one use of a name speaks for its other uses too."""
    entities, is_name = pairs.mentions.entity, pairs.mentions.type == NAME
    of_entity = np.full(len(chains), -1)
    marked = where & is_name & (chains >= 0)
    of_entity[entities[marked]] = chains[marked]
    return np.where(where & is_name & (chains < 0), of_entity[entities], chains)

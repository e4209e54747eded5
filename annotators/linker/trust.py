"""Keeps the links of rules that the training corpora cannot judge."""

from collections.abc import Mapping

import numpy as np

from ..common.learning.ranking import Array
from .notes import LINK
from .pairs import Pairs, rule_code
from .traits import NAME

TRUSTED_RULES = {
    "value": 0.7,
    "restated sum": 0.7,
    "same-date": 0.7,
    "leading-words": 0.7,
    "surname": 0.7,
    "noun-as-pronoun": 0.45,
    "speaker": 0.7,
    "speaking-organization": 0.8,
}
"""The corpora have little of this: MUC links a quantity to its value, and news shortens names and says `it said`."""


def with_trusted(
    pairs: Pairs, rows: Array, probabilities: Array, trusted: Mapping[str, float], links_attributes: bool
) -> tuple[Array, Array]:
    """The rows and their probabilities, followed by the trusted links, which leave a pronoun's rivals only the rest."""
    between, own = pairs.between, pairs.options.own
    proposed = np.flatnonzero(pairs.proposed((LINK,)) & (links_attributes | (between.patterns != LINK)))
    floors = np.zeros(len(proposed))
    for rule, probability in trusted.items():
        floors[between.rule[proposed] == rule_code(pairs.vocabulary[rule])] = probability
    added, floors = proposed[floors > 0], floors[floors > 0]
    caps = np.ones(len(pairs.mentions))
    caps[own[added]] = np.where(pairs.mentions.type[own[added]] < NAME, 1 - floors, 1)
    is_rival = pairs.mentions.chain[own[rows]] != pairs.mentions.chain[pairs.options.other[rows]]
    probabilities = np.where(is_rival, np.minimum(probabilities, caps[own[rows]]), probabilities)
    return np.append(rows, added), np.append(probabilities, floors)

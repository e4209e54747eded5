"""Keeps the links of rules that the training corpora cannot judge."""

from collections.abc import Mapping

import numpy as np

from ...common.learning.ranking import Array
from .notes import LINK, UPPER_SUBJECT
from .pairs import Pairs, rule_code
from .traits import CHOICES, HE_SHE, NAME

SELF_REPORT, SAME_DATE = "self-report", "same-date"
TRUSTED_RULES = {
    "value": 0.7,
    "restated sum": 0.7,
    SAME_DATE: 0.7,
    "leading-words": 0.7,
    "surname": 0.7,
    "noun-as-pronoun": 0.45,
    "speaker": 0.7,
    "speaking-organization": 0.8,
    SELF_REPORT: 0.8,
}
"""The corpora have little of this: MUC links a quantity to its value, and news shortens names and says `it said`."""


def with_trusted(
    pairs: Pairs, rows: Array, probabilities: Array, trusted: Mapping[str, float], links_attributes: bool
) -> tuple[Array, Array]:
    """The rows and their probabilities, followed by the trusted links, which leave a pronoun's rivals only the rest."""
    between, own = pairs.between, pairs.options.own
    only_muc_links = (between.patterns == LINK) | (between.rule == rule_code(pairs.vocabulary[SAME_DATE]))
    proposed = np.flatnonzero(pairs.proposed((LINK,)) & (links_attributes | ~only_muc_links))
    floors = np.zeros(len(proposed))
    for rule, probability in trusted.items():
        is_named = between.rule[proposed] == rule_code(pairs.vocabulary[rule])
        floors[_is_self_report(pairs, proposed) if rule == SELF_REPORT else is_named] = probability
    added, floors = proposed[floors > 0], floors[floors > 0]
    caps = np.ones(len(pairs.mentions))
    caps[own[added]] = np.where(pairs.mentions.type[own[added]] < NAME, 1 - floors, 1)
    is_rival = pairs.mentions.chain[own[rows]] != pairs.mentions.chain[pairs.options.other[rows]]
    probabilities = np.where(is_rival, np.minimum(probabilities, caps[own[rows]]), probabilities)
    return np.append(rows, added), np.append(probabilities, floors)


def _is_self_report(pairs: Pairs, rows: Array) -> Array:
    """`Prowse said that she`: the subject of a clause that a named subject reports, whichever rule links the two."""
    pronouns, names = (pairs.mentions[side[rows]] for side in (pairs.options.own, pairs.options.other))
    is_subject = (pronouns.type == HE_SHE) & (pronouns.function == CHOICES["function"].index("nsubj"))
    is_reported = (pairs.between.binding[rows] == UPPER_SUBJECT) & (pronouns.above == pairs.vocabulary["ccomp"])
    return is_subject & is_reported & (names.type == NAME)

"""Corrects the tagger's runs of name words, where newswire is more regular than its training data."""

import numpy as np

from ....common.columns import Integers
from ..words import Boundaries, TokenColumns
from . import capitals, companies, joints

RULES = (
    capitals.capitals_in_a_row,
    capitals.capitals_in_prose,
    capitals.false_plurals,
    capitals.datelines,
    capitals.unusual_first_names,
    capitals.touching_names,
    joints.initials,
    joints.quoted_nicknames,
    joints.particles,
    joints.ampersands,
    joints.hyphens,
    joints.affiliations,
    joints.bodies_with_of,
    joints.offices_with_of,
    joints.ranks,
    joints.titles_with_prepositions,
    companies.conjunctions,
    companies.spelled_out_ampersands,
    companies.partnerships,
    companies.designators,
    companies.words_before_designators,
    capitals.known_elsewhere,
    companies.without_designators,
    capitals.labels,
    capitals.capitals_after_full_stops,
    capitals.dates,
    capitals.non_names,
    capitals.lone_words,
    companies.speaking_words,
    capitals.named_subjects,
    companies.angle_brackets,
)
"""A later rule overrules an earlier one."""


def runs(words: TokenColumns, bounds: Boundaries) -> tuple[Integers, Integers]:
    """The starts and ends of the runs, after every rule."""
    for rule in RULES:
        rule(words, bounds)
    goes_on = bounds.inside & bounds.joined & words.before(bounds.inside)
    return np.flatnonzero(bounds.inside & ~goes_on), np.flatnonzero(bounds.inside & ~words.after(goes_on)) + 1

"""What the linker knows of a mention: a record of small numbers. Counts are steps on a scale that grows coarser."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ...common.compiled import compiled
from ..common.ranking import Array

# `he` and `she` are one type, so that no weight can tie an occupation to a gender.
_TYPES = "he/she it they I we you this name definite demonstrative possessive bare plural indefinite quantifier"
CHOICES = {
    "type": (*_TYPES.split(), "coordination", "date", "money", "number", "verb", "adverb"),
    "form": ("none", "plain", "possessive", "reflexive"),
    "role": ("none", "appositive", "predicate", "modifier"),
    "animacy": ("unknown", "person", "organization", "place", "thing"),
    "gender": ("unknown", "male", "female"),
    "number": ("unknown", "singular", "collective", "plural"),
    "zone": ("body", "headline", "date", "dateline"),
    "function": ("other", "nsubj", "nsubj:pass", "nmod:poss", "obj", "iobj", "obl", "nmod", "conj", "root", "appos"),
    "tail": ("none", "of", "phrase", "clause", "comma"),
}
"""Models know the values by their places, so a new one goes at the end."""


def codes(choices: Sequence[str], names: str) -> tuple[int, ...]:
    """Compiled code tests `in` a tuple, as `numpy.isin` does for a column."""
    return tuple(map(choices.index, names.split()))


HE_SHE, IT, THEY, WE, THIS = codes(CHOICES["type"], "he/she it they we this")
NAME, DEMONSTRATIVE, DATE, VERB, ADVERB = codes(CHOICES["type"], "name demonstrative date verb adverb")
THIRD_PERSON = codes(CHOICES["type"], "he/she it they")
PARTICIPANTS = codes(CHOICES["type"], "I we you")
PERSONAL = (*THIRD_PERSON, *PARTICIPANTS)
PRONOUNS = (*PERSONAL, THIS)
DETERMINED = codes(CHOICES["type"], "definite demonstrative")
DEFINITES = codes(CHOICES["type"], "definite demonstrative possessive")
ATTRIBUTIVE = codes(CHOICES["role"], "appositive predicate")
[MODIFIER] = codes(CHOICES["role"], "modifier")
[PLURAL] = codes(CHOICES["number"], "plural")
[MALE] = codes(CHOICES["gender"], "male")
ACTORS = PERSON, ORGANIZATION, PLACE = codes(CHOICES["animacy"], "person organization place")
SUBJECTS = codes(CHOICES["function"], "nsubj nsubj:pass")
SURE_FIT = 10

# Numbered by a `Vocabulary`.
WORDS = (
    "noun",
    "first",
    "before",
    "after",
    "tag",
    "tag_before",
    "tag_after",
    "relation",
    "above",  # the governor's relation
    "verb",  # the governor, whatever its part of speech
    "upper_verb",  # the governor's governor
    "case",  # its preposition
    "category",  # its noun's class in WordNet
)
CLUSTERS = ("cluster", "verb_cluster", "role_cluster")
"""Of words that mean much the same."""
PLACES = (
    "position",
    "meaning",
    "role_meaning",
    "article",
    "sentence",
    "paragraph",
    "start",
    "end",
    "name_first",
    "core_end",
    "head",
    "governor",
    "voice",
)
KEYS = (
    "wording",  # a hash of its content words
    "name_start",
    "chain",  # the first mention of its chain by the rules
    "entity",  # the same without the pronoun rules, which are less sure
)
FITS = ("fits_he", "fits_she", "fits_it", "fits_they")
COUNTS = (
    "length",
    "depth",  # in the parse
    "opens",  # mentions before it in its sentence
    "place",  # sentences before it
    "earlier",  # mentions with its noun, before it
    "later",  # and after it
    "repeats",  # earlier mentions with its wording
    "rank",  # mentions of its chain, before it
    "followers",  # and after it
    "uses",  # mentions of its entity
    "topic",  # mentions before its chain starts
    "text_size",
    "entity_reports",  # how often its entity is the subject of `said` or the like
)
FLAGS = (
    "style",  # the corpus or scheme
    "empty",  # a pleonastic `it`
    "in_table",
    "quoted",
    "is_speaker",
    "reports",
    "of_predicate",  # 1 if its governor follows `be`, and 2 if that is a name
    "is_named",  # whether its entity has a name
    "chain_is_named",
    "is_titled",
    "is_animal",
    "sure_gender",
    "capital",
    "ruled",  # the layer that links it back
    "standing",  # the function of the phrase that it stands beside, or its own
    "has_clause",  # whether its governor takes a clause, as `said` does
    "own_subject",  # for a pronoun, what kind of subject suits it in its own clause,
    "upper_subject",  # in the clause above,
    "awaited",  # and further on
)
ATTRIBUTES = (*CHOICES, *WORDS, *CLUSTERS, *PLACES, *KEYS, *FITS, *COUNTS, *FLAGS)
RECORD = np.dtype([(name, np.int32) for name in ATTRIBUTES])


@compiled
def fit_of(pronoun: Any, mention: Any) -> int:
    """How well a third-person pronoun suits the mention; -1 for any other word."""
    if pronoun.type == HE_SHE:
        return mention.fits_he if pronoun.gender == MALE else mention.fits_she
    return mention.fits_it if pronoun.type == IT else mention.fits_they if pronoun.type == THEY else -1


def article_keys(mentions: Any, keys: Array) -> Array:
    """Keys that are equal only inside one article."""
    return mentions.article.astype(np.int64) << 32 | keys

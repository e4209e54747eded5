"""What the linker knows of a mention: a record of small numbers. Counts are steps on a scale that grows coarser."""

from typing import Any

import numpy as np

from ...common.compiled import compiled
from ...common.learning.ranking import Array

# `he` and `she` are one type, so that no weight can tie an occupation to a gender.
_TYPES = "he/she it they I we you this name definite demonstrative possessive bare plural indefinite quantifier"
CHOICES = {
    "type": (*_TYPES.split(), "coordination", "date", "money", "number"),
    "form": ("none", "plain", "possessive", "reflexive"),
    "role": ("none", "appositive", "predicate", "modifier"),
    "animacy": ("unknown", "person", "organization", "place", "thing"),
    "gender": ("unknown", "male", "female"),
    "number": ("unknown", "singular", "collective", "plural"),
    "zone": ("body", "headline", "date", "dateline"),
    "function": ("other", "nsubj", "nsubj:pass", "nmod:poss", "obj", "iobj", "obl", "nmod", "conj", "root", "appos"),
    "tail": ("none", "of", "phrase", "clause", "comma"),
}
HE_SHE, IT, THEY, _, WE, _, THIS, NAME, DEFINITE, DEMONSTRATIVE, POSSESSIVE = range(11)
"""The types are in order: personal pronouns, `this`, names, definite phrases, and the rest."""
DATE = CHOICES["type"].index("date")
MODIFIER = CHOICES["role"].index("modifier")
PLURAL = CHOICES["number"].index("plural")
PERSON, ORGANIZATION, PLACE = 1, 2, 3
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
    "case",  # its preposition
    "category",  # its noun's class in WordNet
)
PLACES = ("article", "sentence", "paragraph", "start", "end", "core_end", "head", "governor", "voice")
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
)
FLAGS = (
    "style",  # the corpus or scheme
    "empty",  # a pleonastic `it`
    "in_table",
    "quoted",
    "is_speaker",
    "is_named",  # whether its entity has a name
    "chain_is_named",
    "is_titled",
    "sure_gender",
    "capital",
    "ruled",  # the layer that links it back
    "standing",  # the function of the phrase that it stands beside, or its own
    "has_clause",  # whether its governor takes a clause, as `said` does
    "own_subject",  # for a pronoun, what kind of subject suits it in its own clause,
    "upper_subject",  # in the clause above,
    "awaited",  # and further on
)
TRAITS = (*CHOICES, *WORDS, *PLACES, *KEYS, *FITS, *COUNTS, *FLAGS)
RECORD = np.dtype([(name, np.int32) for name in TRAITS])


@compiled
def fit_of(pronoun: Any, mention: Any) -> int:
    """How well a third-person pronoun suits the mention; -1 for any other word."""
    if pronoun.type == HE_SHE:
        return mention.fits_he if pronoun.gender == 1 else mention.fits_she
    return mention.fits_it if pronoun.type == IT else mention.fits_they if pronoun.type == THEY else -1


def article_keys(mentions: Any, keys: Array) -> Array:
    """Keys that are equal only inside one article."""
    return mentions.article.astype(np.int64) << 32 | keys

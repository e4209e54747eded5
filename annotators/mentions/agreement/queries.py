"""The Boolean queries and gloss tests that give a WordNet sense its readings. Used at build time only."""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from ...common.vocabulary.nouns import NounWeights

Synset = Any
GLOSS_WEIGHT = 0.8
SUFFIX_WEIGHT = 0.7
"""How far a gloss or the suffix -man decides gender. Neither is certain: a chairman may be a woman."""


class Query(NamedTuple):
    """Holds for a sense below any of the first senses and none of the second."""

    any_of: str
    but_not: str = ""

    def holds(self, sense: Synset) -> bool:
        above = _ancestors(sense)
        return not above.isdisjoint(self.any_of.split()) and above.isdisjoint(self.but_not.split())


PERSON = Query("person.n.01 operator.n.02 spiritual_being.n.01 imaginary_being.n.01 homo.n.02", "mythical_monster.n.01")
PEOPLE = Query("people.n.01")
ORGANIZATION = Query("social_group.n.01", "system.n.04")
COLLECTIVE = Query("social_group.n.01 people.n.01 animal_group.n.01", "political_system.n.01")
PLACE = Query(
    "location.n.01 building.n.01 geological_formation.n.01 body_of_water.n.01 land.n.04 housing.n.01 room.n.01 "
    "road.n.01 facility.n.01 building_complex.n.01 establishment.n.04"
)
ANIMAL = Query("animal.n.01", "invertebrate.n.01 homo.n.02")
MALE = Query(
    "male.n.02 male.n.01 kinsman.n.01 father.n.01 husband.n.01 male_offspring.n.01 male_sibling.n.01 "
    "grandfather.n.01 grandson.n.01 male_aristocrat.n.01 king.n.01 monk.n.01",
    "ironman.n.01",
)
FEMALE = Query(
    "female.n.02 female.n.01 kinswoman.n.01 mother.n.01 wife.n.01 female_offspring.n.01 female_sibling.n.01 "
    "grandma.n.01 granddaughter.n.01 female_aristocrat.n.01 nun.n.01"
)

_PERSON_GLOSS = re.compile(r"(?:\(.*?\) )?(?:someone|somebody|anyone|one who|a person (?:who|with|that))\b(?!')")
_OPENING = r"(?:\(.*?\) )?(?:(?!of |who |that |to |with |by |for |in |from )[\w-]+ ){0,3}"
_MALE_GLOSS = re.compile(rf"{_OPENING}(?:man|male|boy|husband|son|brother|father|nobleman)\b(?!'| or | \(or)")
_FEMALE_GLOSS = re.compile(rf"{_OPENING}(?<! or )(?:woman|female|girl|wife|daughter|sister|mother|noblewoman)\b(?!')")
_NO_MAN_SUFFIX = ("human", "german", "roman", "norman", "shaman", "brahman", "ottoman", "oklahoman", "alabaman")


@cache
def _ancestors(sense: Synset) -> frozenset[str]:
    return frozenset({sense.name()}).union(*map(_ancestors, sense.hypernyms()))


def _share_female(word: str, sense: Synset) -> float:
    if word.endswith("woman") or (word.endswith(("ess", "girl")) and _FEMALE_GLOSS.match(sense.definition())):
        return 1.0
    if word.endswith("man") and word != "man" and not word.endswith(_NO_MAN_SUFFIX):
        return 1 - SUFFIX_WEIGHT
    if MALE.holds(sense) != FEMALE.holds(sense):
        return float(FEMALE.holds(sense))
    if _MALE_GLOSS.match(sense.definition()):
        return 1 - GLOSS_WEIGHT
    return GLOSS_WEIGHT if _FEMALE_GLOSS.match(sense.definition()) else 0.5


def _sense_weights(word: str, sense: Synset, usual_female: float) -> NounWeights:
    collective = float(COLLECTIVE.holds(sense))
    if PERSON.holds(sense) or sense.lexname() == "noun.person" or _PERSON_GLOSS.match(sense.definition()):
        female = _share_female(word, sense)
        female = usual_female if female == 0.5 else female
        return NounWeights(1 - female, female, 0, 0, 1, 0, 0, 0)
    if PEOPLE.holds(sense):
        return NounWeights(0, 0, 1, collective, 0.5, 0.5, 0, 0)
    if ORGANIZATION.holds(sense):
        return NounWeights(0, 0, 1, collective, 0, 1, 0, 0)
    if ANIMAL.holds(sense):  # a pet may be `he` or `she`
        return NounWeights(0.15, 0.15, 0.7, 0, 0, 0, 0, 1)
    is_place = PLACE.holds(sense)
    return NounWeights(0, 0, 1, collective, 0, 0, is_place, not is_place)


def word_weights(word: str, shares: Mapping[Synset, float]) -> NounWeights:
    """The senses' weights, each by its share. A figurative `uncle` is as male as the first sense is."""
    first = _sense_weights(word, next(iter(shares)), 0.5)
    usual_female = first.female if first.person == 1 and first.female in (0, 1) else 0.5
    return NounWeights(*np.dot(list(shares.values()), [_sense_weights(word, sense, usual_female) for sense in shares]))

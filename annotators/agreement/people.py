"""The gender of a named person, from titles and the first name."""

from functools import lru_cache

from ..common.gazetteers import first_name, title
from ..common.schemas.agreement import Agreement
from .weights import as_plural, person
from .words import head_weights

DOUBT = 0.05
"""Bearers in a million, of either sex, added to every first name: it makes rare names less sure."""
LONE_NAME_FREQUENCY = 20.0
"""A name that stands alone is taken for a first name only if so many in a million bear it."""
_PLURAL_TITLES = frozenset({"messrs", "messrs.", "drs.", "sens.", "reps."})


@lru_cache(maxsize=1 << 14)
def person_weights(titles: tuple[str, ...], name: tuple[str, ...], is_surname: bool) -> Agreement:
    """`is_surname` says that the article has a longer name that ends as this one begins."""
    weights = _by_honorific(titles + name[:1] * (len(name) > 1 and not first_name(name[0])))
    weights = weights or _by_first_name(titles, name, is_surname) or _by_role(titles) or person(0.5, "name")
    return as_plural(weights) if titles and titles[-1].lower() in _PLURAL_TITLES else weights


def _by_honorific(words: tuple[str, ...]) -> Agreement | None:
    for word in reversed(words):
        found = title(word)
        if found and (found.sex == "f" or (found.sex == "m" and found.kind == "honorific")):
            return person(float(found.sex == "f"), "title")
    return None


def _by_first_name(titles: tuple[str, ...], name: tuple[str, ...], is_surname: bool) -> Agreement | None:
    given = next((word for word in name[:-1] if len(word.rstrip(".")) > 1), name[0])
    found = first_name(given)
    if found is None:
        return None
    if len(name) == 1 and (titles or is_surname or found.also != "-" or found.frequency < LONE_NAME_FREQUENCY):
        return None
    return person((found.female * found.frequency + DOUBT) / (found.frequency + 2 * DOUBT), "first_name")


def _by_role(titles: tuple[str, ...]) -> Agreement | None:
    """`Chairman` leans male, and no more than the noun does."""
    noun = head_weights("nominal", titles[-1], False) if titles else None
    return person(noun.female / (noun.male + noun.female), "title") if noun and noun.person > 0.5 else None

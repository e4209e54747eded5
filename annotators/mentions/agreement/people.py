"""The gender of a named person, from titles and the first name."""

from functools import lru_cache
from typing import Literal

from ...common.schemas.agreement import Agreement
from ...common.vocabulary.gazetteers import first_name, is_surname, title
from .word_list import as_plural, person
from .words import head_weights

Use = Literal["first", "last", ""]
DOUBT, LONE_DOUBT, SURNAME_DOUBT = 0.05, 3.0, 100.0
"""Bearers in a million, of each sex, added to a first name's own. Rare names are less sure, the more so where they
stand alone or are surnames too, as `Clinton` is."""
_PLURAL_TITLES = frozenset({"messrs", "messrs.", "drs.", "sens.", "reps."})


@lru_cache(maxsize=1 << 14)
def person_weights(titles: tuple[str, ...], name: tuple[str, ...], use: Use) -> Agreement:
    """`use` is the part that the name's first word has in the article's longer names."""
    weights = _by_honorific(titles + name[:1] * (len(name) > 1 and not first_name(name[0])))
    weights = weights or _by_first_name(titles, name, use) or _by_role(titles) or person(0.5, "name")
    return as_plural(weights) if titles and titles[-1].lower() in _PLURAL_TITLES else weights


def _by_honorific(words: tuple[str, ...]) -> Agreement | None:
    for word in reversed(words):
        found = title(word)
        if found and (found.sex == "f" or (found.sex == "m" and found.kind == "honorific")):
            return person(float(found.sex == "f"), "title")
    return None


def _by_first_name(titles: tuple[str, ...], name: tuple[str, ...], use: Use) -> Agreement | None:
    given = next((word for word in name[:-1] if len(word.rstrip(".")) > 1), name[0])
    found = first_name(given)
    if found is None:
        return None
    doubt = DOUBT
    if len(name) == 1 and use != "first":
        if titles or use == "last" or found.also != "-":
            return None
        doubt = SURNAME_DOUBT if is_surname(given.lower()) else LONE_DOUBT
    return person((found.female * found.frequency + doubt) / (found.frequency + 2 * doubt), "first_name")


def _by_role(titles: tuple[str, ...]) -> Agreement | None:
    """`Chairman` leans male, and no more than the noun does."""
    noun = head_weights("nominal", titles[-1], False) if titles else None
    return person(noun.female / (noun.male + noun.female), "title") if noun and noun.person > 0.5 else None

"""Lists of names, keyed by `lookup_form`, with a space between the words of a longer name."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from ....pipeline.shipped import resource
from .word_lists import lookup_form, word_map, word_set

FIRST_NAMES = resource("lexicons/first_names.txt")
SURNAMES = resource("lexicons/surnames.txt")
NICKNAMES = resource("lexicons/nicknames.txt")
PLACES = resource("lexicons/places.txt")
PLACE_ALIASES = resource("lexicons/place_aliases.txt")
REGIONS = resource("lexicons/regions.txt")
NATIONALITIES = resource("lexicons/nationalities.txt")
TITLES = resource("lexicons/titles.txt")
DESIGNATORS = resource("lexicons/designators.txt")
WORD_SENSES = resource("lexicons/word_senses.txt")
NAME_PARTS = resource("lexicons/name_parts.txt")
_SMALL_WORDS = frozenset(
    {"of", "the", "for", "and", "&", "on", "in", "to", "de", "del", "la", "-", "'s", ",", "(", ")"}
)


class FirstName(NamedTuple):
    female: float
    """The share of its bearers who are female."""
    frequency: float
    """Its bearers in a million people."""
    also: str
    """`place` or `time` where it names one of those too, else `-`."""


class Title(NamedTuple):
    sex: str
    """`m`, `f` or `-`."""
    kind: str
    """`honorific` or `role`."""


def first_name(word: str) -> FirstName | None:
    if entry := word_map(FIRST_NAMES).get(lookup_form(word)):
        female, frequency, also = entry.split("\t")
        return FirstName(float(female), float(frequency), also)
    return None


def title(word: str) -> Title | None:
    entry = word_map(TITLES).get(lookup_form(word))
    return Title(*entry.split("\t")) if entry else None


def honorific_sex(titles: Iterable[str]) -> str:
    """`m` or `f` by the first honorific that tells, else empty. A `chairman` or a `spokesman` may be a woman."""
    return next((each.sex for each in map(title, titles) if each and each.kind == "honorific" and each.sex != "-"), "")


def nicknames(name: str) -> list[str]:
    return word_map(NICKNAMES).get(name.lower(), "").split()


def places() -> Mapping[str, str]:
    """Each place's kind: `country`, `state`, `region` or `city`."""
    return word_map(PLACES)


def nationalities() -> frozenset[str]:
    return word_set(NATIONALITIES)


def designators() -> frozenset[str]:
    return word_set(DESIGNATORS)


def name_parts() -> Mapping[str, str]:
    """What a word does in a name, such as `firm` for `Holdings`. The file's header explains the classes."""
    return word_map(NAME_PARTS)


def is_surname(key: str) -> bool:
    return key in word_set(SURNAMES)


def sense_of(key: str) -> str:
    """In lower case for an ordinary word, capitalized for a famous name, and empty for an unknown word."""
    senses = word_map(WORD_SENSES)
    if key in senses or not key.endswith("s"):
        return senses.get(key, "")
    singular = senses.get(key[:-1]) or senses.get(key[:-3] + "y" if key.endswith("ies") else "", "")
    return singular if singular.islower() else ""


def acronyms(keys: Sequence[str]) -> set[str]:
    """From a name's words in lower case: with and without its small words, and with and without its designator."""
    if len(keys) < 2:
        return set()
    every = "".join([key[0] for key in keys if key[:1].isalpha()])
    large = "".join([key[:1] for key in keys if key not in _SMALL_WORDS])
    found = {every, large}
    if "&" in keys or "and" in keys:
        found.add(
            "".join(
                ["&" if key == "and" else key[:1] for key in keys if key in ("&", "and") or key not in _SMALL_WORDS]
            )
        )
    if keys[0] in ("us", "uk") and len(keys) > 3:  # the U.S. Food and Drug Administration is the FDA
        found.add(large[1:])
    if keys[-1] in designators():
        found |= {each[:-1] for each in found}
    return {each for each in found if len(each) > 1}

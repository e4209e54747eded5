"""A name's words in the form in which names are compared."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from . import gazetteers
from .gazetteers import acronyms
from .word_lists import lookup_form, word_map

_SYNONYMS = {
    "&": "and",
    "company": "co",
    "corporation": "corp",
    "incorporated": "inc",
    "limited": "ltd",
    "brothers": "bros",
    "int'l": "international",
    "intl": "international",
    "dept": "department",
    "saint": "st",
    "street": "st",
    "avenue": "ave",
    "mt": "mount",
    "organisation": "organization",
}
_MARKS = frozenset({"", ",", "-", "(", ")", '"', "'", "'s", "the"})
SUBSIDIARY_WORDS = frozenset({"financial", "finance", "capital", "international", "america", "realty", "investment"})
POLITIES = ("republic", "kingdom", "state", "commonwealth", "city")
_LEADING_DESIGNATORS = ("ab", "nv", "oy", "sa")


class Spelling(NamedTuple):
    text: str
    words: tuple[str, ...]
    """In their `lookup_form`, without punctuation and without the ending."""
    ending: str
    """The designator of a company, or the `jr` or `ii` of a person."""
    in_capitals: bool
    acronyms: frozenset[str]
    keys: tuple[str, ...]
    """The words, and last their letters run together."""


@lru_cache(maxsize=1 << 12)
def spelling(forms: tuple[str, ...], name_type: str) -> Spelling:
    text = " ".join(forms)
    keys = lookup_form(text).split(" ")
    words = [_SYNONYMS.get(key, key) for key in keys if key not in _MARKS] or keys
    if len(words) == 3 and words[1] == "and" and len(words[0] + words[2]) == 2:
        words, text = [f"{words[0]}&{words[2]}"], text.replace(" and ", " & ")  # S and P
    ending = ""
    while len(words) > 1 and _is_ending(words[-1], name_type):
        ending = ending or words[-1]
        words.pop()
        if len(words) > 1 and words[-1] == "and":
            words.pop()
    if len(words) > 1 and words[0] in _LEADING_DESIGNATORS and name_type == "corporation":
        ending = words.pop(0)
    if name_type == "place" or len(words) > 2:
        words = _usual_place_name(" ".join(words)).split(" ")
    if name_type == "corporation" and len(words) > 1 and words[0] in ("us", "uk", "ny"):
        words[:1] = _usual_place_name(words[0]).split(" ")
    if words == ["fed"]:
        words = ["federal", "reserve"]
    initials = acronyms(keys) if name_type != "person" else ["".join(word[:1] for word in words)] * (len(words) > 2)
    letters = "".join(words).replace("'", "").removesuffix("com" if text.endswith(".com") else "")
    keys = list(dict.fromkeys([*words, letters]))
    return Spelling(text, tuple(words), ending, text.removesuffix("s").isupper(), frozenset(initials), tuple(keys))


def _usual_place_name(name: str) -> str:
    """`united kingdom` for `britain`, and `albania` for `republic of albania`."""
    form, _, rest = name.partition(" of ")
    if (
        (form in POLITIES or form.endswith(" republic"))
        and rest in gazetteers.places()
        and name not in gazetteers.places()
    ):
        name = rest
    return word_map(gazetteers.PLACE_ALIASES).get(name, name)


def _is_ending(word: str, name_type: str) -> bool:
    if name_type == "person":
        return gazetteers.name_parts().get(word) == "suffix"
    return name_type == "corporation" and word in gazetteers.designators()


def given_names_agree(mine: Sequence[str], theirs: Sequence[str]) -> bool:
    """`mine` may leave out the middle names of `theirs`."""
    if not theirs or not (_is_form_of(mine[0], theirs[0]) or _are_nicknames(mine[0], theirs[0])):
        return False
    return len(mine) == 1 or (len(mine) == len(theirs) and all(map(_is_form_of, mine[1:], theirs[1:])))


def _is_form_of(one: str, other: str) -> bool:
    """The same name, or an initial or a clipping of it."""
    short, long = sorted((one, other), key=len)
    return long.startswith(short) and (len(short) == 1 or not 0 < len(long) - len(short) < 3)


def _are_nicknames(one: str, other: str) -> bool:
    return one in gazetteers.nicknames(other) or other in gazetteers.nicknames(one)


def is_distinctive(words: Sequence[str]) -> bool:
    """Whether any of them is no ordinary word."""
    return any(not gazetteers.name_parts().get(word) and not gazetteers.sense_of(word).islower() for word in words)

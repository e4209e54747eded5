"""Gathers an article's names into variants: the uses of one spelling, with one type and one sex of title."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from ....pipeline.layers import SENTENCES, TOKENS, Article, TokenSpan
from ...common.schemas.entities import ENTITIES
from ...common.vocabulary import gazetteers
from ...common.vocabulary.gazetteers import acronyms
from ...common.vocabulary.word_lists import lookup_form, word_map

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
POLITIES = ("republic", "kingdom", "state", "commonwealth", "city")
_INDEFINITE = frozenset({"a", "an", "one", "another", "some", "many", "several", "each", "every", "other", "no"})
_LEADING_DESIGNATORS = ("ab", "nv", "oy", "sa")
_KIN = re.compile(
    r"\b([Hh]is|[Hh]er) (?:\w+ ){0,2}(?:grand|step)?"
    r"(?:father|mother|son|daughter|brother|sister|uncle|aunt|nephew|niece|cousin)(?: ,| was| is)?$"
)
_ONE_SEX = 0.9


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


@dataclass(slots=True, eq=False)
class Variant:
    text: str
    words: tuple[str, ...]
    ending: str
    in_capitals: bool
    acronyms: frozenset[str]
    keys: tuple[str, ...]
    type: str
    title_sex: str = ""
    qualifier: str = ""
    """A word before the name that makes it stand for something else, as in `northern Chile` or `the 1994 Cup`."""
    formal: bool = False
    """Whether its title is one that goes with a surname, as `Mr.` does and `Sir` does not."""
    definite: bool = False
    """Whether any use follows `the`."""
    uses: list[TokenSpan] = field(default_factory=list)
    introduced: int = -1
    """Where it is first used outside the headline, which comes before the story and yet relies on it."""
    sentence: int = -1
    """The sentence of that use."""
    relative_of: str = ""
    """`m` where that use follows `his father` or the like, and `f` for `her`."""

    @property
    def sex(self) -> str:
        given = gazetteers.first_name(self.words[0]) if self.type == "person" and len(self.words) > 1 else None
        if self.title_sex or given is None:
            return self.title_sex
        return "f" if given.female >= _ONE_SEX else "m" if given.female <= 1 - _ONE_SEX else ""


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


def variants_of(article: Article, forms: list[str], tags: list[str]) -> list[Variant]:
    """In order of appearance."""
    sentences, zones = article.column(TOKENS, "sentence"), article.column(SENTENCES, "zone")
    variants: dict[tuple[object, ...], Variant] = {}
    for start, end, name_type, title_start, *_ in article.rows(ENTITIES):
        spelled = spelling(tuple(forms[start:end]), name_type)
        sex = gazetteers.honorific_sex(reversed(forms[title_start:start])) if title_start < start else ""
        previous = forms[start - 1].lower() if start and sentences[start - 1] == sentences[start] else ""
        if previous in _INDEFINITE and not tags[end].startswith(("NN", "JJ", "HYPH", "VBG", "VBN", "POS")):
            continue  # `a Renoir` is one of a kind, but `a Halvex spokesman` names Halvex
        qualifier = previous if _qualifies(previous, name_type) else ""
        identity = spelled.words, spelled.ending, name_type, sex, qualifier
        if (variant := variants.get(identity)) is None:
            variant = variants[identity] = Variant(*spelled, name_type, sex, qualifier)
        variant.uses.append(TokenSpan(start, end))
        if previous == "the":
            variant.definite = True
        elif sex and lookup_form(previous) in ("mr", "mrs", "ms"):
            variant.formal, variant.text = True, f"{forms[start - 1]} {spelled.text}"
        if variant.introduced < 0 and zones[sentences[start]] != "headline":
            variant.introduced, variant.sentence = start, sentences[start]
            if name_type == "person" and (kin := _KIN.search(" ".join(forms[max(title_start - 5, 0) : title_start]))):
                variant.relative_of = "m" if kin[1].lower() == "his" else "f"
    for variant in variants.values():
        if variant.introduced < 0:
            variant.introduced = len(forms)
    return list(variants.values())


def _qualifies(word: str, name_type: str) -> bool:
    if name_type == "place":
        return word in ("rural", "downtown", "suburban", "upstate") or gazetteers.name_parts().get(word) == "compass"
    return name_type == "other" and len(word) == 4 and word.isdigit()

"""Gathers an article's names into variants: the uses of one spelling, with one type and one kind of title."""

import re
from dataclasses import dataclass, field

from ....pipeline.layers import SENTENCES, TOKENS, Article, TokenSpan
from ...common.schemas.entities import ENTITIES
from ...common.vocabulary import gazetteers
from ...common.vocabulary.spelling import spelling
from ...common.vocabulary.word_lists import lookup_form

_INDEFINITE = frozenset({"a", "an", "one", "another", "some", "many", "several", "each", "every", "other", "no"})
_KIN = re.compile(
    r"\b([Hh]is|[Hh]er) (?:\w+ ){0,2}(?:grand|step)?"
    r"(?:father|mother|son|daughter|brother|sister|uncle|aunt|nephew|niece|cousin)(?: ,| was| is)?$"
)
_ONE_SEX = 0.9
_SAYS_MARRIED = {"mrs": True, "mme": True, "madame": True, "miss": False, "mlle": False, "mademoiselle": False}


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
    married: bool | None = None
    """What its title says of that, if anything."""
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
        married = _SAYS_MARRIED.get(lookup_form(previous)) if sex else None
        identity = spelled.words, spelled.ending, name_type, sex, qualifier, married
        if (variant := variants.get(identity)) is None:
            variant = variants[identity] = Variant(*spelled, name_type, sex, qualifier, married)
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

"""Of an entity's names, the one that reads well in place of a pronoun."""

from collections.abc import Sequence
from statistics import mode
from typing import NamedTuple

from ....pipeline.layers.answers import Referent
from ...common.schemas.entities import Name as NameSpan
from ...common.vocabulary import gazetteers
from ...common.vocabulary.word_lists import lookup_form
from ..common.naming import Wording
from .grammar import Name

_MOST_WORDS = 3
_EPITHETS = ("poor", "dear", "little", "old", "young", "good", "sweet")
_WITH_ARTICLE = ("us", "uk", "ussr", "eu", "united", "soviet", "netherlands", "philippines", "european")


class Names(NamedTuple):
    short: Name
    full: Name
    sex: str
    """`m` or `f` where a title or a first name is clear about it."""


class Use(NamedTuple):
    referent: Referent
    span: NameSpan


def names_of(wording: Wording, uses: Sequence[Use]) -> Names:
    """`uses` are the mentions that have one of the entity's own names."""
    first = uses[0].referent
    uses = [use for use in uses if not _is_ticker(wording, use)] or uses
    if first.type == "person":
        return _of_person(wording, uses)
    full = first.name
    shorter = [use.referent.alias for use in uses if _may_stand_for(wording, use, full)]
    is_long = len(full.split()) > _MOST_WORDS and not first.is_preferred
    short = mode(sorted(shorter, key=len, reverse=True)) if is_long and shorter else full
    return Names(_with_article(wording, short, uses), _with_article(wording, full, uses), "")


def _is_ticker(wording: Wording, use: Use) -> bool:
    before = wording.syntax.forms[use.span.start - 1] if use.span.start else ""
    return use.referent.alias.isupper() and before in ("<", ":")


def _may_stand_for(wording: Wording, use: Use, full: str) -> bool:
    words = use.referent.alias.split()
    is_generic = len(words) == 1 and lookup_form(words[0]) in gazetteers.name_parts()
    return len(words) < len(full.split()) and not is_generic and not wording.in_headline(use.span.start)


def _with_article(wording: Wording, name: str, uses: Sequence[Use]) -> Name:
    """`Tarvell` is a phrase by itself; the same word in `the Tarvell plant` says nothing of its article."""
    syntax, words = wording.syntax, lookup_form(name).split()
    own = [use for use in uses if use.referent.alias == name]
    telling = [
        use.span.start > 0 and syntax.lower[use.span.start - 1] == "the"
        for use in own
        if syntax.relations[syntax.head_of(*use.span[:2])] not in ("compound", "amod", "appos", "flat")
        and not wording.in_headline(use.span.start)
    ]
    is_body = len(words) > 1 and gazetteers.name_parts().get(words[-1]) == "body" and words[-1] != "bank"
    guess = is_body or (words[0] in _WITH_ARTICLE and uses[0].referent.type == "place")
    has_article = (2 * sum(telling) > len(telling) if telling else guess) and words[0] != "the"
    is_plural = wording.is_plural(own[0].span.end - 1) if own else False
    return Name("the " * has_article + name, is_plural)


def _of_person(wording: Wording, uses: Sequence[Use]) -> Names:
    forms, full = wording.syntax.forms, uses[0].referent.name
    titles = [forms[use.span.title_start : use.span.start] for use in uses]
    sex = gazetteers.honorific_sex(word for each in titles for word in each)
    words, short = full.split(), full
    if len(words) > 1 and not sex and (given := gazetteers.first_name(words[0])) and given.frequency > 50:
        sex = "f" if given.female > 0.98 else "m" if given.female < 0.02 else ""
    if uses[0].referent.is_preferred:
        return Names(Name(full, False), Name(full, False), sex)
    if len(words) == 1:  # a surname alone might be the husband's or the wife's
        titled = (each[-1] for each in titles if each and each[-1][0].isupper())
        honorific = next((each for each in titled if gazetteers.honorific_sex([each])), "")
        short = full = f"{honorific} {full}".strip()
    elif len(words) == 2 and words[0].lower() in _EPITHETS:
        short = full = words[1]
    elif sum(word[0].isupper() and len(word.rstrip(".")) > 1 for word in words) > 2:
        short = _everyday_name(words, [use.referent.alias.split() for use in uses])
    return Names(Name(short, False), Name(full, False), sex)


def _everyday_name(full: list[str], used: list[list[str]]) -> str:
    """Two words that the article uses, else the first name with the surname that it uses."""
    if gazetteers.name_parts().get(lookup_form(full[-1])) == "suffix" and len(full) <= _MOST_WORDS:
        return " ".join(full)
    if pairs := [" ".join(each) for each in used if len(each) == 2]:
        return mode(pairs)
    surnames = [each[0] for each in used if len(each) == 1 and each[0] in full[1:]]
    is_plain = all(word.istitle() and lookup_form(word) not in gazetteers.name_parts() for word in full)
    if is_plain and gazetteers.first_name(full[0]) and (surnames or len(full) > _MOST_WORDS):
        return f"{full[0]} {mode(surnames) if surnames else full[-1]}"
    return " ".join(full)

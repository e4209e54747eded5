"""The weights of a mention whose head word settles them."""

from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path

from ....pipeline.shipped import resource
from ...common.schemas.agreement import Agreement
from ...common.vocabulary.gazetteers import designators, nationalities, places, title
from ...common.vocabulary.nouns import noun_weights, singular
from ...common.vocabulary.word_lists import lookup_form
from .word_list import COLLECTIVE, WordList, amended, as_plural, parse_word_list, person

PRONOUNS = resource("lexicons/agreement_pronouns.txt")
CORRECTIONS = resource("lexicons/agreement_nouns.txt")
_PERSON_SUFFIXES = {"woman": 1.0, "man": 0.3, "person": 0.5, "ist": 0.5}
_NOT_COUNTING = frozenset({"%", "percent", "pct", "1", "one"})
_PLURAL_QUANTIFIERS = frozenset({"both", "many", "several", "few", "others"})
_EITHER_NUMBER = frozenset({"some", "all", "any", "most", "more", "none", "half", "rest"})
_SINGULAR_QUANTIFIERS = frozenset({"one", "each", "another", "either", "neither", "other"})


@cache
def _shipped(path: Path) -> WordList:
    return parse_word_list(path.read_text("utf-8"), path)


def _pronoun(word: str, is_plural: bool) -> Agreement:
    readings = _shipped(PRONOUNS).get(word, {})
    return amended(Agreement(), readings, "pronoun")


def _nominal(word: str, is_plural: bool) -> Agreement:
    if word in _PLURAL_QUANTIFIERS or word in _EITHER_NUMBER or word in _SINGULAR_QUANTIFIERS:
        one, many = word not in _PLURAL_QUANTIFIERS, word not in _SINGULAR_QUANTIFIERS
        return Agreement(singular=one, plural=many, source="quantifier")
    lemma = singular(word)
    weights = _from_wordnet(word) or _from_spelling(lemma)
    if readings := _shipped(CORRECTIONS).get(word) or _shipped(CORRECTIONS).get(lemma):
        weights = amended(weights, readings, "lexicon")
    return as_plural(weights) if is_plural else weights


def _from_wordnet(word: str) -> Agreement | None:
    found = noun_weights(word)
    return found and Agreement(*found[:3], 1.0, COLLECTIVE * found.collective, *found[4:], "wordnet")


def _from_spelling(lemma: str) -> Agreement:
    if title(lemma) or lemma in nationalities():
        return person(0.5, "title")
    for suffix, share_female in _PERSON_SUFFIXES.items():
        if lemma.endswith(suffix):
            return person(share_female, "suffix")
    if lemma.endswith(("er", "or", "ian", "ee")):
        return Agreement(0.25, 0.25, 0.5, 1, 0, 0.5, 0.2, 0, 0.3, "suffix")
    return Agreement(0.05, 0.05, 0.9, 1, 0, 0.1, 0.1, 0.1, 0.7, "unlisted")


def _corporation(word: str, is_plural: bool) -> Agreement:
    """`General Motors` is `it` and the `Rovers` are `they`, but both end in a plural."""
    plural = 0.8 if is_plural and lookup_form(word) not in designators() else COLLECTIVE
    return Agreement(neuter=1, singular=1, plural=plural, organization=1, source="name")


def _place(word: str, is_plural: bool) -> Agreement:
    """A country also stands for its government or its team."""
    acts = 0.5 if places().get(lookup_form(word)) == "country" or word in ("states", "union", "kingdom") else 0.2
    plural = 0.6 if is_plural and word != "states" else COLLECTIVE * acts
    return Agreement(neuter=1, singular=1, plural=plural, organization=acts, place=1, source="name")


def _other_name(word: str, is_plural: bool) -> Agreement:
    noun = _nominal(word, is_plural)
    if is_plural and noun.person > 0.5:  # `Democrats`
        return noun
    if noun.source == "wordnet" and noun.person > 0.9:  # `the Tenant` of a contract may be a person or a firm
        return noun._replace(neuter=0.5, organization=0.4)
    if noun.source == "unlisted":
        return Agreement(0.1, 0.1, 0.8, 1, 0.8 if is_plural else 0.1, 0.2, 0.4, 0.1, 0.6, "name")
    return Agreement(0, 0, 1, 1, 0.8 * is_plural, 0, max(noun.organization, 0.2), noun.place, 0.8, "name")


def _date(word: str, is_plural: bool) -> Agreement:
    return Agreement(neuter=1, singular=1, thing=1, source="date")


def _money(word: str, is_plural: bool) -> Agreement:
    return Agreement(neuter=1, singular=1, plural=0.2, thing=1, source="amount")


def _number(word: str, is_plural: bool) -> Agreement:
    """A bare count may be of people: `three were hurt`."""
    if word in _NOT_COUNTING or not word.isalnum() or (word.isdigit() and len(word) > 3):
        return _money(word, is_plural)
    return Agreement(0.2, 0.2, 0.6, 0.3, 1, 0.4, 0.1, 0, 0.6, "amount")


_BY_KIND: dict[str, Callable[[str, bool], Agreement]] = {
    "pronoun": _pronoun,
    "nominal": _nominal,
    "date": _date,
    "money": _money,
    "number": _number,
    "corporation": _corporation,
    "place": _place,
    "other": _other_name,
}
HEAD_KINDS = tuple(_BY_KIND)
"""The kinds of mention, with the types of name in place of `name`."""


@lru_cache(maxsize=1 << 14)
def head_weights(kind: str, form: str, is_plural: bool) -> Agreement:
    return _BY_KIND[kind](form.lower(), is_plural)

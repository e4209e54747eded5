"""Reasons to doubt that two uses of one spelling stand for one thing. Such a link is kept only as evidence."""

from collections.abc import Sequence

from ...common.schemas.tags import NOUN_TAGS
from ...common.vocabulary import gazetteers
from ...common.vocabulary.spelling import POLITIES
from ...common.vocabulary.word_lists import lookup_form
from .variants import Variant

DOUBTS = (
    "inside-description",
    "restricted-name",
    "no-proper-noun",
    "inside-longer-name",
    "kind-of-thing",
    "only-a-modifier",
    "ordinary-word",
)
_SETTLEMENTS = frozenset({*POLITIES, "town", "village", "suburb", "province", "island", "county"})


def doubt_about_use(variant: Variant, start: int, end: int, forms: Sequence[str], tags: Sequence[str]) -> str:
    """`forms` and `tags` end with empty strings, so that every use has neighbours."""
    if variant.type == "place" and forms[start - 1] == "of" and forms[start - 2] in _SETTLEMENTS:
        return "inside-description"  # in `the city of Tulsa` the mention is the whole phrase
    if variant.type in ("place", "other") and tags[start - 1] == "JJ" and tags[end] not in (*NOUN_TAGS, "JJ", "HYPH"):
        return "restricted-name"  # early Athens
    if end - start == 1 and tags[start] == "JJ" and not (variant.type == "corporation" and _is_firm(variant)):
        return "no-proper-noun"
    preposition = start - 1 - (forms[start - 1] == "the")
    if forms[preposition] == "of" and _opens_name(forms[preposition - 1]):
        return "inside-longer-name"  # the Constitution of the United States
    if variant.type == "other" and _goes_on(end, forms, tags):
        return "inside-longer-name"  # Murder in the Cathedral
    if forms[end] in ("@", "/") and variant.type != "place":
        return "inside-longer-name"  # Halvex/Orren
    return ""


def _is_firm(variant: Variant) -> bool:
    return variant.in_capitals or bool(gazetteers.sense_of(variant.words[0]).islower())


def _goes_on(end: int, forms: Sequence[str], tags: Sequence[str]) -> bool:
    """Whether a preposition leads from the name straight to another capitalized word."""
    return tags[end] == "IN" and forms[end + 1 + (forms[end + 1] == "the")].istitle()


def _opens_name(word: str) -> bool:
    """A capitalized ordinary word, but not as in `Halvex Company of Ohio` or `President of France`."""
    key = lookup_form(word)
    if not word.istitle() or key in gazetteers.designators() or gazetteers.is_surname(key):
        return False
    return gazetteers.sense_of(key).islower() and gazetteers.title(key) != ("-", "role")


def doubt_about_word(variant: Variant, tags: Sequence[str]) -> str:
    """For a name of one word that the article never gives in full."""
    word = variant.words[0]
    if variant.in_capitals or word in gazetteers.places():
        return ""
    own_tags = [tags[start] for start, _ in variant.uses]
    if "NNP" not in own_tags:
        return "no-proper-noun" if "NNPS" not in own_tags else "kind-of-thing"  # Democrats
    if variant.type == "corporation":
        return ""
    if all(tags[end] in NOUN_TAGS for _, end in variant.uses):
        return "only-a-modifier"  # Olmec art, Olmec cities
    if (
        gazetteers.sense_of(word).islower()
        and not variant.definite
        and not gazetteers.first_name(word)
        and not gazetteers.is_surname(word)
    ):
        return "ordinary-word"
    return ""

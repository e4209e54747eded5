"""Keeps a sentence grammatical when a name takes a pronoun's place."""

import re
from typing import NamedTuple

from ...common.views.syntax import Syntax

_CONTRACTIONS = {"'re": "are", "'ve": "have", "'ll": "will", "'d": "would", "'s": "is"}
_PERFECT = {"'d": "had", "'s": "has"}
_SINGULARS = {"are": "is", "were": "was", "have": "has"}
_NEVER_OWNED = ("DT", "IN", "TO", "CC", "PRP", "PRP$", "RP", "MD", ".", ",", ":", "''", "WRB")


class Name(NamedTuple):
    """What an entity is called, as it would stand in mid-sentence."""

    text: str
    is_plural: bool


def possessive(name: Name, apostrophe: str) -> str:
    if name.text.endswith(("'s", "’s", "'S")):
        return name.text
    return name.text + apostrophe + ("" if name.is_plural and name.text[-1] in "sS" else "s")


def is_possessive(syntax: Syntax, token: int) -> bool:
    word = syntax.lower[token]
    if word != "her":
        return word in ("his", "its", "their", "hers", "theirs")
    can_own = token + 1 < len(syntax) and syntax.tags[token + 1] not in _NEVER_OWNED
    return can_own and syntax.tags[token] == "PRP$"


def cased_like(original: str, text: str) -> str:
    if original.isupper() and len(original) > 1:
        return text.upper()
    first_word = text.partition(" ")[0]
    # `eBay` keeps its small letter.
    return text[0].upper() + text[1:] if original[0].isupper() and first_word.islower() else text


def verb_after(syntax: Syntax, pronoun: int, name: Name) -> tuple[int, str] | None:
    """The token that must change along with the pronoun, and its new spelling."""
    needs_singular = syntax.lower[pronoun] == "they" and not name.is_plural
    following = pronoun + 1
    if following < len(syntax) and (clitic := syntax.lower[following]) in _CONTRACTIONS:
        if clitic == "'s" and name.text[-1] not in "sS":
            return None
        verb = _spelled_out(syntax, following)
        return following, f" {_SINGULARS.get(verb, verb) if needs_singular else verb}"
    if needs_singular and syntax.relations[pronoun].startswith("nsubj") and (predicate := syntax.heads[pronoun]) >= 0:
        helpers = (each for each in syntax.children[predicate] if syntax.relations[each] in ("aux", "aux:pass", "cop"))
        finite = next(helpers, predicate)
        if syntax.tags[finite] == "VBP" or syntax.lower[finite] == "were":
            return finite, _singular(syntax.lower[finite])
    return None


def _spelled_out(syntax: Syntax, clitic: int) -> str:
    word = syntax.lower[clitic]
    verb = next((each for each in range(clitic + 1, min(clitic + 4, len(syntax))) if syntax.tags[each] != "RB"), clitic)
    is_participle = syntax.tags[verb] in ("VBN", "VBD")
    is_perfect = is_participle and (word == "'d" or syntax.lower[verb] == "been" or syntax.child(verb, ("obj",)) >= 0)
    return _PERFECT[word] if is_perfect and word in _PERFECT else _CONTRACTIONS[word]


def _singular(verb: str) -> str:
    if verb in _SINGULARS:
        return _SINGULARS[verb]
    if re.search("[^aeiou]y$", verb):
        return f"{verb[:-1]}ies"
    return f"{verb}es" if verb.endswith(("s", "x", "z", "ch", "sh", "o")) else f"{verb}s"

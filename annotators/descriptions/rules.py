"""When two phrases with one head noun mean one thing, and the vetoes that say they do not."""

from collections.abc import Callable
from typing import NamedTuple

from ...resources import resource
from ..common.lexicon import word_set
from ..common.nouns import singular
from ..common.syntax import Syntax
from .wording import Use, Wording

STOP_LIST = resource("lexicons/description_stop_words.txt")
ANYWHERE = 10**9

_CONTRASTS = frozenset({"other", "another", "different", "more", "many", "several", "few", "such", "various", "most"})


class Match(NamedTuple):
    rank: int
    """The lower, the surer."""
    rule: str
    reach: dict[Use, int]
    """How many sentences back it holds, for each use of the anaphor. For any other use it never does."""


SAME_WORDS = Match(
    0,
    "same words",
    {"definite": ANYWHERE, "possessed": ANYWHERE, "bare": ANYWHERE, "plural": ANYWHERE, "attribute": ANYWHERE}
    | {"modifier": 20, "indefinite": 8},
)
SAME_NOUN = Match(1, "same noun", {"definite": ANYWHERE, "bare": 20, "plural": 6, "modifier": 4, "indefinite": 1})
FEWER_WORDS = Match(1, "fewer words", {"definite": 15, "possessed": 8})
NEW_WORDS = Match(2, "new words", {"definite": 2, "possessed": 2})


def match(anaphor: Wording, antecedent: Wording) -> Match:
    parts, earlier_parts = anaphor.parts, antecedent.parts
    if parts == earlier_parts:
        return SAME_WORDS if parts else SAME_NOUN
    return FEWER_WORDS if parts < earlier_parts else NEW_WORDS


def on_stop_list(syntax: Syntax, anaphor: Wording, antecedent: Wording) -> bool:
    """The noun is too vague to go by, or a word such as `other` announces a new thing."""
    if anaphor.noun in word_set(STOP_LIST) and anaphor.mention.determiner != "demonstrative":
        return not anaphor.modifiers or anaphor.modifiers != antecedent.modifiers
    return not _CONTRASTS.isdisjoint(anaphor.modifiers) or syntax.lower[anaphor.mention.start] in ("another", "no")


def number_differs(syntax: Syntax, anaphor: Wording, antecedent: Wording) -> bool:
    return anaphor.plural != antecedent.plural


def one_holds_the_other(syntax: Syntax, anaphor: Wording, antecedent: Wording) -> bool:
    return antecedent.mention.end > anaphor.mention.start and anaphor.mention.head < antecedent.mention.core_end + 3


def modifiers_conflict(syntax: Syntax, anaphor: Wording, antecedent: Wording) -> bool:
    return not (anaphor.modifiers <= antecedent.modifiers or antecedent.modifiers <= anaphor.modifiers)


def possessors_conflict(syntax: Syntax, anaphor: Wording, antecedent: Wording) -> bool:
    return _differ(syntax, anaphor.possessor, antecedent.possessor)


def complements_conflict(syntax: Syntax, anaphor: Wording, antecedent: Wording) -> bool:
    return _differ(syntax, anaphor.complement, antecedent.complement)


def _differ(syntax: Syntax, one: int, other: int) -> bool:
    return one >= 0 and other >= 0 and singular(syntax.lower[one]) != singular(syntax.lower[other])


VETOES: dict[str, Callable[[Syntax, Wording, Wording], bool]] = {
    "number differs": number_differs,
    "modifiers conflict": modifiers_conflict,
    "possessors conflict": possessors_conflict,
    "prepositional modifiers conflict": complements_conflict,
    "stop list": on_stop_list,
    "one holds the other": one_holds_the_other,
}


def judge(syntax: Syntax, anaphor: Wording, antecedent: Wording) -> Match | str:
    """How the two match, or why they do not."""
    for name, veto in VETOES.items():
        if veto(syntax, anaphor, antecedent):
            return name
    found = match(anaphor, antecedent)
    distance = syntax.sentences[anaphor.mention.head] - syntax.sentences[antecedent.mention.head]
    if distance <= found.reach.get(anaphor.use, -1):
        return found
    if found is NEW_WORDS:
        return "antecedent has fewer words"
    return "too far" if anaphor.use in found.reach else "not definite"

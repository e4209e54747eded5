"""When two phrases with one head noun mean one thing, and the vetoes that say they do not."""

from collections.abc import Callable
from typing import NamedTuple

from ....pipeline.shipped import resource
from ...common.views.syntax import Syntax
from ...common.vocabulary.nouns import noun_class, singular
from ...common.vocabulary.word_lists import word_set
from .wording import Use, Wording, content_words

STOP_LIST = resource("lexicons/description_stop_words.txt")
GENERIC_LIST = resource("lexicons/generic_nouns.txt")
ANYWHERE, NOWHERE = 10**9, -1
LEAD_SENTENCES = 3

_DEFINITE = ("definite", "possessed")
_CONTRASTS = frozenset({"other", "another", "different", "more", "many", "several", "few", "such", "various", "most"})
_ORDINALS = frozenset({"first", "second", "third", "fourth", "next", "previous"})


class Match(NamedTuple):
    rank: int
    """The lower, the surer."""
    rule: str
    reach: dict[Use, tuple[int, int]]
    """For each use of the anaphor, how many sentences back it holds: to a phrase used alike, and to any other."""


SAME_WORDS = Match(
    0,
    "same words",
    {
        "definite": (ANYWHERE, ANYWHERE),
        "possessed": (ANYWHERE, ANYWHERE),
        "bare": (ANYWHERE, ANYWHERE),
        "plural": (ANYWHERE, 10),
        "attribute": (10, 10),
        "modifier": (10, 20),
        "indefinite": (6, 6),
    },
)
SAME_NOUN = Match(
    1,
    "same noun",
    {
        "definite": (ANYWHERE, 10),
        "bare": (25, 6),
        "plural": (5, 3),
        "modifier": (8, 4),
        "indefinite": (5, NOWHERE),
    },
)
FEWER_WORDS = Match(1, "fewer words", {"definite": (15, 10), "possessed": (10, 5), "indefinite": (3, NOWHERE)})
NEW_WORDS = Match(2, "new words", {"definite": (8, NOWHERE), "possessed": (5, NOWHERE), "attribute": (2, 2)})
HEADLINE = Match(2, "headline", {})
MATCHES = (SAME_WORDS, SAME_NOUN, FEWER_WORDS, NEW_WORDS, HEADLINE)


def match(anaphor: Wording, antecedent: Wording) -> Match:
    parts, earlier_parts = anaphor.parts, antecedent.parts
    if parts == earlier_parts:
        return SAME_WORDS if parts else SAME_NOUN
    return FEWER_WORDS if parts < earlier_parts else NEW_WORDS


def on_stop_list(syntax: Syntax, anaphor: Wording, antecedent: Wording) -> bool:
    """The noun is too vague to go by, or a word such as `other` announces a new thing."""
    if anaphor.noun in word_set(STOP_LIST) and anaphor.mention.determiner != "demonstrative":
        return not anaphor.modifiers or anaphor.modifiers != antecedent.modifiers
    if anaphor.noun in word_set(GENERIC_LIST) and not anaphor.parts and anaphor.use not in _DEFINITE:
        return True
    return not _CONTRASTS.isdisjoint(anaphor.modifiers) or syntax.lower[anaphor.mention.start] in ("another", "no")


def number_differs(syntax: Syntax, anaphor: Wording, antecedent: Wording) -> bool:
    return anaphor.plural != antecedent.plural


def one_holds_the_other(syntax: Syntax, anaphor: Wording, antecedent: Wording) -> bool:
    return antecedent.mention.end > anaphor.mention.start


def modifiers_conflict(syntax: Syntax, anaphor: Wording, antecedent: Wording) -> bool:
    return not (anaphor.modifiers <= antecedent.modifiers or antecedent.modifiers <= anaphor.modifiers)


def possessors_conflict(syntax: Syntax, anaphor: Wording, antecedent: Wording) -> bool:
    """A pronoun is not resolved yet, so it may stand for the other's noun."""
    one, other = anaphor.possessor, antecedent.possessor
    return _differ(syntax, one, other) and (syntax.tags[one] == "PRP$") == (syntax.tags[other] == "PRP$")


def only_a_modifier(syntax: Syntax, anaphor: Wording, antecedent: Wording) -> bool:
    """`market share` brings no market into the story for `the market` to mean."""
    return anaphor.use == "definite" and antecedent.use == "modifier" and antecedent.mention.kind != "name"


def complements_conflict(syntax: Syntax, anaphor: Wording, antecedent: Wording) -> bool:
    one, other = anaphor.complement, antecedent.complement
    if one < 0 or other < 0 or _differ(syntax, one, other):
        return one >= 0 and other >= 0
    words, other_words = (content_words(syntax, syntax.start(head), head) for head in (one, other))
    return not (words <= other_words or other_words <= words)


def is_a_measure(syntax: Syntax, anaphor: Wording, antecedent: Wording) -> bool:
    """`30 days`, `per share` and `$2 a ton` name no thing."""
    start, head = anaphor.mention.start, anaphor.mention.head
    if anaphor.use == "definite" or anaphor.mention.kind == "name":
        return False
    if syntax.lower[start - 1] == "per" or syntax.relations[head].endswith(":unmarked"):
        return True
    return syntax.tags[head - 1] == "CD" and noun_class(anaphor.noun) in ("quantity", "time", "")


def _differ(syntax: Syntax, one: int, other: int) -> bool:
    return one >= 0 and other >= 0 and singular(syntax.lower[one]) != singular(syntax.lower[other])


VETOES: dict[str, Callable[[Syntax, Wording, Wording], bool]] = {
    "number differs": number_differs,
    "modifiers conflict": modifiers_conflict,
    "possessors conflict": possessors_conflict,
    "prepositional modifiers conflict": complements_conflict,
    "stop list": on_stop_list,
    "a measure": is_a_measure,
    "only a modifier": only_a_modifier,
    "one holds the other": one_holds_the_other,
}


def _only_adds(anaphor: Wording, antecedent: Wording) -> bool:
    """`the TWA bid` is not `USAir's bid`, and a name does not lean on a description."""
    is_further = not _ORDINALS.isdisjoint(anaphor.modifiers - antecedent.modifiers)
    return anaphor.mention.kind != "name" and antecedent.modifiers <= anaphor.modifiers and not is_further


def _spells_out(anaphor: Wording, antecedent: Wording) -> bool:
    """The lead retells the headline in more words, and may well start from `a`."""
    return "modifier" not in (anaphor.use, antecedent.use) and antecedent.modifiers <= anaphor.modifiers


def judge(syntax: Syntax, anaphor: Wording, antecedent: Wording) -> Match | str:
    """How the two match, or why they do not."""
    for name, veto in VETOES.items():
        if veto(syntax, anaphor, antecedent):
            return name
    found = match(anaphor, antecedent)
    distance = syntax.sentences[anaphor.mention.head] - syntax.sentences[antecedent.mention.head]
    is_alike = anaphor.use == antecedent.use or (anaphor.use in _DEFINITE and antecedent.use in _DEFINITE)
    alike, unlike = found.reach.get(anaphor.use, (NOWHERE, NOWHERE))
    reach = alike if is_alike else unlike
    if distance <= reach and (found is not NEW_WORDS or _only_adds(anaphor, antecedent)):
        return found
    if antecedent.in_headline and 0 < distance <= LEAD_SENTENCES and _spells_out(anaphor, antecedent):
        return HEADLINE
    if found is NEW_WORDS:
        return "antecedent has fewer words"
    return "too far" if reach != NOWHERE else "not definite"

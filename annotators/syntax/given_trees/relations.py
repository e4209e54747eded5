"""The Universal Dependencies relation between a phrase's head and each other child."""

from collections.abc import Sequence
from typing import NamedTuple

from .head_rules import AUXILIARIES, BE, CLAUSES, NOUN_PHRASES, Phrase

_ANYWHERE = {
    **dict.fromkeys(("CC", "CONJP"), "cc"),
    **dict.fromkeys(("PRT", "RP"), "compound:prt"),
    **dict.fromkeys(("INTJ", "UH"), "discourse"),
    **dict.fromkeys(("PRP$", "WP$"), "nmod:poss"),
    **dict.fromkeys(("RB", "RBR", "RBS", "WRB", "ADVP", "WHADVP"), "advmod"),
    "POS": "case",
    "PDT": "det:predet",
    "EDITED": "reparandum",
}
_IN_NOUN_PHRASE = {
    **dict.fromkeys(("DT", "WDT", "WP"), "det"),
    **dict.fromkeys(("JJ", "JJR", "JJS", "ADJP", "WHADJP", "VBN", "VBG", "VBD", "UCP"), "amod"),
    **dict.fromkeys(("CD", "QP"), "nummod"),
    **dict.fromkeys(("PP", "WHPP"), "nmod"),
    **dict.fromkeys(("VP", "S", "RRC"), "acl"),
}
_RELATIVES = frozenset({"who", "whom", "whose", "which", "where", "when", "why"})
_COMPLEMENTIZERS = _RELATIVES - {"when"} | {"that", "whether", "what", "how"}
_TIMES = frozenset(
    "today yesterday tomorrow tonight monday tuesday wednesday thursday friday saturday sunday morning afternoon "  # noqa: SIM905
    "evening night day days week weeks month months quarter year years time times".split()
)


class Place(NamedTuple):
    """A child among its sisters."""

    parent: str
    children: Sequence[Phrase]
    at: int
    head_at: int

    @property
    def child(self) -> Phrase:
        return self.children[self.at]

    @property
    def head(self) -> Phrase:
        return self.children[self.head_at]

    @property
    def precedes(self) -> bool:
        return self.at < self.head_at

    def sister(self, step: int) -> str:
        """The label of a neighbour."""
        return self.children[self.at + step].label if 0 <= self.at + step < len(self.children) else ""


def relation(place: Place) -> str:
    child = place.child
    if child.is_punctuation:
        return "punct"
    if place.parent in ("PP", "WHPP", "SBAR") and place.precedes and child.is_word and child.tag[:2] != "RB":
        return "mark" if place.head.label in CLAUSES else "case"
    if child.label in _ANYWHERE:
        return _ANYWHERE[child.label]
    if place.parent == "QP":
        return "advmod" if child.tag != "CD" else "nummod" if place.head.tag == "$" else "compound"
    return _in_noun_phrase(place) if place.parent in NOUN_PHRASES else _in_clause(place)


def _in_noun_phrase(place: Place) -> str:
    child = place.child
    if child.label in _IN_NOUN_PHRASE:
        return _IN_NOUN_PHRASE[child.label]
    if child.label == "SBAR":
        is_content = "mark" in child.relations and child.first_word not in _RELATIVES
        return "acl" if is_content else "acl:relcl"
    if child.label == "PRN":
        return "appos" if child.tag.startswith("NN") and "case" not in child.relations else "dep"
    if not child.is_nominal:
        return "dep"
    if place.precedes:
        return "nmod:poss" if "case" in child.relations else "compound"
    is_set_off = place.sister(-1) in (",", ":", "-LRB-", "``")
    is_apposed = (is_set_off or child.tag == "NNP") and child.word not in _TIMES and child.tag != "CD"
    return "appos" if is_apposed else "nmod:unmarked"


def _in_clause(place: Place) -> str:
    child = place.child
    if child.is_verb and place.precedes:
        return _auxiliary(place)
    if child.label in ("PP", "WHPP"):
        if "mark" in child.relations:
            return "advcl"
        return "obl:agent" if child.first_word == "by" and place.head.tag == "VBN" else "obl"
    if child.is_nominal:
        return _argument(place)
    if child.label in CLAUSES or child.label == "VP":
        return _clause(place)
    if child.label == "ADJP" and not place.precedes:
        return "xcomp"
    return "parataxis" if child.label == "PRN" else "dep"


def _auxiliary(place: Place) -> str:
    word, head = place.child.word, place.head
    if place.child.tag == "TO":
        return "mark"
    if head.label != "VP":
        return "cop" if word in BE else "dep"
    is_bare_participle = head.tag == "VBN" and head.relations.isdisjoint(("aux", "aux:pass", "cop"))
    return "aux:pass" if is_bare_participle and (word in BE or (word in AUXILIARIES and word[0] == "g")) else "aux"


def _argument(place: Place) -> str:
    child, head = place.child, place.head
    subject = "nsubj:pass" if "aux:pass" in head.relations else "nsubj"
    if child.tag == "EX":
        return "expl"
    if child.label == "WHNP":
        return "obj" if head.has_subject else subject
    if place.parent in CLAUSES and (place.precedes or place.parent == "SINV"):
        has_later_subject = any(
            each.label == "NP" for each in place.children[place.at + 1 : min(place.head_at, place.at + 5)]
        )
        return "obl:unmarked" if has_later_subject else subject
    if place.parent != "VP" or place.precedes or child.word in _TIMES or not head.is_verb:
        return "obl:unmarked"
    is_recipient = place.sister(1) == "NP" and place.children[place.at + 1].word not in _TIMES
    return "iobj" if is_recipient or place.sister(1) == "SBAR" else "obj"


def _clause(place: Place) -> str:
    child = place.child
    is_marked = child.label == "SBAR" and ("mark" in child.relations or child.first_word in ("when", "whenever"))
    if is_marked and child.first_word not in _COMPLEMENTIZERS:
        return "advcl"
    if place.parent not in CLAUSES:
        if child.label == "SBAR" or (child.has_subject and child.tag not in ("VB", "JJ", "NN")):
            return "ccomp"
        return "advcl" if place.sister(-1) == "," and not child.has_subject else "xcomp"
    if not place.precedes:
        return "parataxis"
    if place.parent == "S" and place.sister(1) == "VP" and not place.head.has_subject:
        return "csubj"
    return "ccomp" if child.has_subject else "advcl"

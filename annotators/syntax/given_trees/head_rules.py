"""Which child heads a phrase. As in Universal Dependencies, content words head their function words."""

from collections.abc import Sequence
from typing import NamedTuple

PUNCTUATION = frozenset({".", ",", ":", "``", "''", "-LRB-", "-RRB-", "HYPH", "NFP"})
NOUN_PHRASES = frozenset({"NP", "NML", "NX", "NAC", "WHNP"})
CLAUSES = frozenset({"S", "SINV", "SQ", "SBAR", "SBARQ"})
BE = frozenset({"be", "am", "is", "are", "was", "were", "been", "being", "'s", "'re", "'m", "’s", "’re", "’m"})
AUXILIARIES = BE | {"have", "has", "had", "having", "'ve", "'d", "do", "does", "did", "get", "gets", "got", "gotten"}

_VERBS = "VB VBD VBZ VBP VBG VBN"
_PREDICATES = frozenset({"NP", "ADJP", "PP", "UCP"})
# For each category, groups of labels in order of preference. The first child in the best group is the head.
_FIRST_OF = {
    "VP": (_VERBS, "VP", "MD TO", "ADJP JJ NN NNS NP"),
    "S": ("VP", "S SINV SQ SBARQ", "ADJP", "SBAR UCP FRAG"),
    "SINV": ("VP", _VERBS, "ADJP", "S SINV"),
    "SQ": ("VP", "SQ", _VERBS),
    "SBAR": ("S SQ SINV", "SBAR SBARQ FRAG"),
    "SBARQ": ("SQ", "S SINV SBARQ FRAG"),
    "PP": ("NP NML WHNP", "S SBAR SBARQ", "PP", "ADJP ADVP UCP QP NN NNS NNP CD"),
    "WHPP": ("WHNP NP WHADVP",),
    "PRN": ("S SINV SQ VP", "NP NML PP SBAR"),
    "QP": ("$",),
    "CONJP": ("CC RB IN",),
}
# Likewise, where the last child of the best group is the head.
_LAST_OF = {
    "ADJP": ("JJ JJR JJS VBN VBG", "ADJP", "NN NNS NNP $ CD QP", "NML NP"),
    "ADVP": ("RB RBR RBS", "ADVP", "IN JJ JJR"),
    "QP": ("CD",),
    "S": ("NP PP ADVP",),
}
_NOUNS = ("$", "NN NNS NNP NNPS PRP EX ADD FW NX")
_STAND_INS = ("NML", "CD QP", "JJ JJR JJS ADJP VBG VBN", "DT WDT WP PRP$")


class Phrase(NamedTuple):
    label: str
    """A phrase's category, or a word's tag."""
    head: int
    tag: str
    word: str
    """With `tag`, its head's; in lower case."""
    first_word: str
    is_word: bool = False
    relations: frozenset[str] = frozenset()
    """The relations that its head has so far to its dependents."""

    @property
    def is_punctuation(self) -> bool:
        return self.label in PUNCTUATION

    @property
    def is_conjunction(self) -> bool:
        return self.label in ("CC", "CONJP")

    @property
    def is_verb(self) -> bool:
        return self.is_word and self.tag.startswith(("VB", "MD", "TO"))

    @property
    def is_nominal(self) -> bool:
        return self.label in NOUN_PHRASES or self.label.startswith(("NN", "PRP"))

    @property
    def has_subject(self) -> bool:
        return not self.relations.isdisjoint(("nsubj", "nsubj:pass", "csubj", "expl"))


def head_child(label: str, children: Sequence[Phrase]) -> int:
    if label in NOUN_PHRASES:
        found = _noun_phrase_head(children)
    else:
        found = _below_auxiliary(children) if label in ("VP", "SQ", "SINV") else None
        for table, pick in ((_FIRST_OF, 0), (_LAST_OF, -1)):
            found = _best(children, table.get(label, ()), pick) if found is None else found
    if found is not None:
        return found
    content = (at for at, child in enumerate(children) if not (child.is_punctuation or child.is_conjunction))
    return next(content, 0)


def _best(children: Sequence[Phrase], groups: Sequence[str], pick: int) -> int | None:
    for labels in map(str.split, groups):
        if places := [at for at, child in enumerate(children) if child.label in labels]:
            return places[pick]
    return None


def _noun_phrase_head(children: Sequence[Phrase]) -> int | None:
    phrases = [
        at for at, child in enumerate(children) if child.label in ("NP", "WHNP") and "case" not in child.relations
    ]
    noun = _best(children, _NOUNS, -1)
    if noun is None:
        return phrases[0] if phrases else _best(children, _STAND_INS, -1)
    return noun


def _below_auxiliary(children: Sequence[Phrase]) -> int | None:
    """The verb phrase after an auxiliary, or the predicate after `be`."""
    verb = next((at for at, child in enumerate(children) if child.is_verb), None)
    if verb is None:
        return None
    later = range(verb + 1, len(children))
    phrases = [at for at in later if children[at].label == "VP"]
    if phrases and (children[verb].tag in ("MD", "TO") or children[verb].word in AUXILIARIES):
        return phrases[0]
    if children[verb].word not in BE:
        return None
    predicates = [at for at in later if children[at].label in _PREDICATES]
    is_question = verb == 0 and len(predicates) > 1 and children[predicates[1]].label in ("NP", "ADJP")
    has_clause_first = any(children[at].label in CLAUSES for at in later if not predicates or at < predicates[0])
    return predicates[is_question] if predicates and not has_clause_first else None


def conjunct_starts(label: str, children: Sequence[Phrase]) -> list[int]:
    """Where each conjunct after the first begins, with its comma or conjunction; none if nothing is coordinated."""
    content = [at for at, child in enumerate(children) if not (child.is_punctuation or child.is_conjunction)]
    inner = range(content[0] + 1, content[-1]) if content else range(0)
    conjunctions = [at for at in inner if children[at].is_conjunction]
    if not conjunctions or label in ("QP", "CONJP") or _shares_a_head(label, children, conjunctions[-1]):
        return []
    is_clause = label in CLAUSES or label == "VP"
    starts: list[int] = []
    for at in range(inner.start, conjunctions[-1] + 1):
        before = children[at - 1]
        is_list_comma = children[at].label in (",", ":") and (not is_clause or before.label in (label, "S", "VP"))
        if (children[at].is_conjunction or is_list_comma) and (not starts or at - 1 != starts[-1]):
            starts.append(at)
    return starts


def _shares_a_head(label: str, children: Sequence[Phrase], conjunction: int) -> bool:
    """`oil and gas prices`, unlike `Ann Orr and Bo Lund`."""
    after = [child for child in children[conjunction + 1 :] if child.label != "POS" and not child.is_punctuation]
    return label in NOUN_PHRASES and len(after) > 1 and all(child.is_word for child in after) and after[0].tag != "NNP"

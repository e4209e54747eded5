"""A constituent, reduced to what the head rules ask about."""

from typing import NamedTuple

PUNCTUATION = frozenset({".", ",", ":", "``", "''", "-LRB-", "-RRB-", "HYPH", "NFP"})
NOUN_PHRASES = frozenset({"NP", "NML", "NX", "NAC", "WHNP"})
CLAUSES = frozenset({"S", "SINV", "SQ", "SBAR", "SBARQ"})


class Phrase(NamedTuple):
    label: str
    """A phrase's category, or a word's tag."""
    head: int
    tag: str
    word: str
    """With `tag`, its head's; in lower case."""
    first_word: str
    is_word: bool = False
    marks: frozenset[str] = frozenset()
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
        return not self.marks.isdisjoint(("nsubj", "nsubj:pass", "csubj", "expl"))

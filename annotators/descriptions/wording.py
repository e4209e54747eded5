"""A noun phrase reduced to the words that say which thing it means."""

from typing import Literal, NamedTuple

from ..common.nouns import singular
from ..common.schemas.mentions import Mention
from ..common.syntax import Syntax

Use = Literal["definite", "possessed", "bare", "plural", "modifier", "indefinite", "attribute"]
"""`bare` and `plural` have no determiner; an `attribute` is an appositive or a predicate."""

_NOTHING: frozenset[str] = frozenset()
_POSSESSOR, _COMPLEMENT = frozenset({"<possessor>"}), frozenset({"<complement>"})
_EMPTY_TAGS = frozenset({"DT", "PDT", "HYPH", ",", "``", "''", "CC", "RB", "-LRB-", "-RRB-", "IN"})
_EMPTY_WORDS = frozenset({"own", "same", "whole", "entire", "said", "aforementioned"})
_COMPLEMENTS = ("nmod", "acl", "acl:relcl")
_USES: dict[str, Use] = {"definite": "definite", "demonstrative": "definite", "possessive": "possessed"}


class Wording(NamedTuple):
    row: int
    mention: Mention
    noun: str
    use: Use
    plural: bool
    modifiers: frozenset[str]
    """The words before the noun, less determiners and the possessor."""
    possessor: int
    """Its head, or -1."""
    complement: int
    """The head of the first prepositional phrase or clause after the noun, or -1."""
    parts: frozenset[str]
    """The modifiers, and a mark each for a possessor and a complement."""


def noun_of(syntax: Syntax, mention: Mention) -> int:
    """The word that says what kind of thing it is: `Bank` in `Bank of England`, `Airport` in `Tulsa Airport`."""
    if mention.kind != "name":
        return mention.head
    tags = syntax.tags[mention.min_start : mention.min_end]
    return mention.min_start + (tags.index("IN", 1) if "IN" in tags[1:] else len(tags)) - 1


def read_wording(syntax: Syntax, row: int, mention: Mention, noun: int) -> Wording:
    tags, lower = syntax.tags, syntax.lower
    plural = tags[noun] in ("NNS", "NNPS")
    first, possessor, complement, modifiers = mention.start, -1, -1, _NOTHING
    if mention.determiner == "possessive" and (possessor := syntax.child(mention.head, ("nmod:poss",))) >= 0:
        first = syntax.end(possessor)
    if mention.expansion:
        *words, head = mention.expansion.lower().split()
        modifiers, plural = frozenset(words).difference(("the", "a", "an")), singular(head) != head
        return Wording(
            row, mention, singular(head), "plural" if plural else "bare", plural, modifiers, -1, -1, modifiers
        )
    if first < noun:
        words = [lower[token] for token in range(first, noun) if tags[token] not in _EMPTY_TAGS]
        modifiers = frozenset(words) - _EMPTY_WORDS
    if mention.end > noun + 1:
        if mention.kind == "name" and noun + 1 < mention.min_end:
            complement = mention.min_end - 1
        elif tags[noun + 1] == "CD":
            modifiers |= {lower[noun + 1]}
        elif tags[noun + 1] != "," and (child := syntax.child(mention.head, _COMPLEMENTS)) < mention.end:
            complement = child
    parts = modifiers | _POSSESSOR if possessor >= 0 else modifiers
    parts = parts | _COMPLEMENT if complement >= 0 else parts
    use = _use(mention, plural)
    return Wording(row, mention, singular(lower[noun]), use, plural, modifiers, possessor, complement, parts)


def _use(mention: Mention, plural: bool) -> Use:
    if mention.modifier:
        return "modifier"
    if mention.role:
        return "attribute"
    if mention.determiner == "none":
        return "plural" if plural else "bare"
    return _USES.get(mention.determiner, "indefinite")

"""A noun phrase reduced to the words that say which thing it means."""

from typing import Literal, NamedTuple

from ...common.schemas.mentions import Mention
from ...common.schemas.tags import PLURAL_TAGS
from ...common.views.syntax import Syntax
from ...common.vocabulary.nouns import singular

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
    in_headline: bool
    modifiers: frozenset[str]
    """The words before the noun, less determiners and the possessor."""
    parts: frozenset[str]
    """The modifiers, and a mark each for a possessor and a complement."""
    possessor: int = -1
    """Its head."""
    complement: int = -1
    """The head of the first prepositional phrase or clause after the noun."""


def noun_of(syntax: Syntax, mention: Mention) -> int:
    """The word that says what kind of thing it is: `Bank` in `Bank of England`, `Airport` in `Tulsa Airport`."""
    if mention.kind != "name":
        return mention.head
    tags = syntax.tags[mention.min_start : mention.min_end]
    return mention.min_start + (tags.index("IN", 1) if "IN" in tags[1:] else len(tags)) - 1


def content_words(syntax: Syntax, start: int, end: int) -> frozenset[str]:
    tags, lower = syntax.tags, syntax.lower
    return frozenset([lower[token] for token in range(start, end) if tags[token] not in _EMPTY_TAGS]) - _EMPTY_WORDS


def proper_modifiers(syntax: Syntax, wording: Wording) -> frozenset[str]:
    """The names before a common noun, as in `the Tarvell offer`."""
    if not wording.modifiers or wording.mention.kind == "name":
        return _NOTHING
    tokens = range(wording.mention.start, wording.mention.head)
    return wording.modifiers & {syntax.lower[token] for token in tokens if syntax.tags[token] == "NNP"}


def read_wording(syntax: Syntax, row: int, mention: Mention, noun: int, in_headline: bool) -> Wording:
    if mention.expansion:
        return _expanded(row, mention, in_headline)
    tags, lower = syntax.tags, syntax.lower
    first, possessor, complement = mention.start, -1, -1
    if mention.determiner == "possessive" and (possessor := syntax.child(mention.head, ("nmod:poss",))) >= 0:
        first = syntax.end(possessor)
    modifiers = content_words(syntax, first, noun) if first < noun else _NOTHING
    if mention.end > noun + 1:
        if mention.kind == "name" and noun + 1 < mention.min_end:
            complement = mention.min_end - 1
        elif tags[noun + 1] == "CD":
            modifiers |= {lower[noun + 1]}
        elif tags[noun + 1] != "," and (child := syntax.child(mention.head, _COMPLEMENTS)) < mention.end:
            complement = child
    parts = modifiers | _POSSESSOR if possessor >= 0 else modifiers
    parts = parts | _COMPLEMENT if complement >= 0 else parts
    plural = tags[noun] in PLURAL_TAGS
    use = _use(mention, plural)
    return Wording(
        row, mention, singular(lower[noun]), use, plural, in_headline, modifiers, parts, possessor, complement
    )


def _expanded(row: int, mention: Mention, in_headline: bool) -> Wording:
    """A conjunct goes by its rebuilt phrase: `meat` in `meat and poultry products` is `meat products`."""
    *words, head = mention.expansion.lower().split()
    modifiers, plural = frozenset(words).difference(("the", "a", "an")), singular(head) != head
    return Wording(
        row, mention, singular(head), "plural" if plural else "bare", plural, in_headline, modifiers, modifiers
    )


def _use(mention: Mention, plural: bool) -> Use:
    if mention.modifier:
        return "modifier"
    if mention.role:
        return "attribute"
    if mention.determiner == "none":
        return "plural" if plural else "bare"
    return _USES.get(mention.determiner, "indefinite")

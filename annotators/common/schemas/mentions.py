"""Markables."""

from typing import Annotated, Literal, NamedTuple

from ....pipeline.layers import Position, Schema, Token, TokenEnd, TokenSpan, links

MentionKind = Literal["name", "nominal", "pronoun", "coordination", "date", "money", "number"]
Determiner = Literal["definite", "indefinite", "demonstrative", "possessive", "quantifier", "none"]
Role = Literal["", "appositive", "predicate"]


class Mention(NamedTuple):
    """Rows are in text order, the longer first, and no two have one span."""

    start: Token
    end: TokenEnd
    min_start: Token
    min_end: TokenEnd
    head: Token
    kind: MentionKind
    """`pronoun` takes in possessives, reflexives and bare demonstratives."""
    determiner: Determiner = "none"
    modifier: bool = False
    """Whether it stands before another noun, as `iodine` does in `iodine intake`."""
    name: Annotated[int, Position("entities", optional=True)] = -1
    """The row in `entities` of the name that heads it."""
    expansion: str = ""
    """For a conjunct that shares its head, the rebuilt phrase."""
    role: Role = ""
    """Whether it only describes another phrase: beside it, or after `be`, `become`, `as` and the like."""
    core_end: Annotated[int, Position("tokens", is_end=True, optional=True)] = -1
    """Where it ends without appositives, clauses and prepositional phrases other than `of`; -1 for `end`."""

    @property
    def span(self) -> TokenSpan:
        return TokenSpan(self.start, self.end)

    @property
    def min_span(self) -> TokenSpan:
        return TokenSpan(self.min_start, self.min_end)


MENTIONS = Schema("mentions", Mention)
GIVEN_COLUMN = "given"
"""A `mentions` layer with this further column holds the user's own spans: `chains` prints those and no others."""
PATTERNS = links("patterns")
DESCRIPTIONS = links("descriptions")
PRONOUNS = links("pronouns")

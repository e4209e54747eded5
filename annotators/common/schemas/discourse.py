"""Who speaks, and when."""

from typing import Annotated, Literal, NamedTuple

from ....pipeline.layers import Position, Schema, Token, TokenEnd, TokenOrNone


class Date(NamedTuple):
    start: Token
    end: TokenEnd
    value: str
    """ISO 8601, such as `1995-06-12`, `1995-W24` or `1995`. Two dates with one non-empty value corefer.

    What the article leaves open is symbolic: `XXXX-06-12`, or `DAY-1` for `yesterday`.
    """
    rule: str


class Turn(NamedTuple):
    """What one speaker says, or one writer writes, before another takes over. Its label is no part of it."""

    start: Token
    end: TokenEnd
    speaker: int
    """Shared by the turns of one speaker, named or not."""
    name: str = ""
    """As the file or the label has it; empty if unknown."""
    label_start: TokenOrNone = -1
    """With `label_end`, the name that heads the turn, if the text has one."""
    label_end: Annotated[int, Position("tokens", is_end=True, optional=True)] = -1
    rule: str = ""


class Quote(NamedTuple):
    """A quoted passage or a turn. Rows are in text order; a quotation may lie inside a turn or another quotation."""

    start: Token
    end: TokenEnd
    kind: Literal["quotation", "turn"]
    voice: int
    """Shared by the passages of one speaker, named or not."""
    hearer: int = -1
    """The voice that is addressed, if known."""
    speaker: TokenOrNone = -1
    """The syntactic head of the phrase that names the speaker, which may be a pronoun."""
    rule: str = ""


class Reported(NamedTuple):
    """What someone is said to have said, not in their own words."""

    start: Token
    end: TokenEnd
    speaker: Token
    """The syntactic head of the phrase that names the speaker."""


DATES = Schema("dates", Date, disjoint=True)
SPEAKERS = Schema("speakers", Turn, disjoint=True)
QUOTES = Schema("quotes", Quote)
REPORTED_SPEECH = Schema("reported_speech", Reported)

"""What the learned linkers read beside `mentions`, and what they write."""

from typing import Annotated, Literal, NamedTuple

from ....pipeline.layers import Position, Schema, Token, TokenEnd, TokenOrNone
from ....pipeline.layers.structure import Verdict

TokenEndOrNone = Annotated[int, Position("tokens", is_end=True, optional=True)]
ExtraKind = Literal["verb", "adverb", "name", "date", "nominal"]


class ExtraMention(NamedTuple):
    """A span that is no markable by rule, but that a linker may choose. None has the span of a row of `mentions`."""

    start: Token
    end: TokenEnd
    head: Token
    kind: ExtraKind
    """A `name` or `date` lies inside another, a `nominal` has an unusual head, and an `adverb` is `there` or `here`."""
    determiner: str = "none"
    type: str = ""
    """`person`, `place` or `corporation`, where that is known."""


class LearnedLink(NamedTuple):
    """A `ScoredLink`, with the spans to print for its two mentions. Where those are -1, the scheme decides."""

    start: Token
    end: TokenEnd
    antecedent_start: Token
    antecedent_end: TokenEnd
    rule: str
    verdict: Verdict = "link"
    evidence: str = ""
    probability: float = 1.0
    printed_start: TokenOrNone = -1
    printed_end: TokenEndOrNone = -1
    antecedent_printed_start: TokenOrNone = -1
    antecedent_printed_end: TokenEndOrNone = -1


EXTRA_MENTIONS = Schema("extra_mentions", ExtraMention)
LINKER = Schema("linker", LearnedLink)
NEURAL_LINKER = Schema("neural_linker", LearnedLink)

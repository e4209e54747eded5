"""The layers that the pipeline itself must understand in order to write, show and explain results."""

from typing import Annotated, Literal, NamedTuple

from .schema import Char, CharEnd, Position, Schema, Token, TokenEnd, TokenOrNone
from .text import Zone

Verdict = Literal["link", "veto", "evidence", "lost"]


class Sentence(NamedTuple):
    start: Char
    end: CharEnd
    paragraph: int
    zone: Zone


class Word(NamedTuple):
    """A token of the hyphen-split tokenization, which every token position counts."""

    start: Char
    end: CharEnd
    sentence: Annotated[int, Position("sentences")]
    form: str
    """The token with its case restored and its quotes and dashes in one spelling."""
    continues: bool = False
    """Whether it is one token with the token before it in the whole tokenization, as `-` and `based` are."""
    markable: bool = True
    """False for a part of a hyphenated word that never stands alone in the article."""


class TokenSpan(NamedTuple):
    start: Token
    end: TokenEnd


class Link(NamedTuple):
    """A judgement on two spans.

    `link` joins them, and `veto` keeps their chains apart. `evidence` joins them for later annotators without being
    printed. `lost` records a candidate that was weighed and turned down, for the reason in `rule`.
    """

    start: Token
    end: TokenEnd
    antecedent_start: Token
    antecedent_end: TokenEnd
    rule: str
    verdict: Verdict = "link"
    evidence: str = ""

    @property
    def anaphor(self) -> TokenSpan:
        return TokenSpan(self.start, self.end)

    @property
    def antecedent(self) -> TokenSpan:
        return TokenSpan(self.antecedent_start, self.antecedent_end)


class ScoredLink(NamedTuple):
    """A `Link` from a model, with the probability that its two spans corefer."""

    start: Token
    end: TokenEnd
    antecedent_start: Token
    antecedent_end: TokenEnd
    rule: str
    verdict: Verdict = "link"
    evidence: str = ""
    probability: float = 1.0


class ChainMention(NamedTuple):
    """A printed mention. Rows are in text order, and chains are numbered from 0 in order of appearance."""

    start: Token
    end: TokenEnd
    min_start: Token
    min_end: TokenEnd
    chain: int
    kind: str = ""
    type: str = ""
    """What the entity is, such as `person`; empty if unknown."""
    layer: str = ""
    """With `link`, the layer and the row in it that brought this mention into its chain; empty for none."""
    link: int = -1
    rule: str = ""
    head: TokenOrNone = -1

    @property
    def head_token(self) -> int:
        """The head, or for want of one the last token of the minimal span."""
        return self.head if self.start <= self.head < self.end else self.min_end - 1


SENTENCES = Schema("sentences", Sentence, disjoint=True)
TOKENS = Schema("tokens", Word, disjoint=True)
CHAINS = Schema("chains", ChainMention)


def links(name: str) -> Schema[Link]:
    """The schema of the link layer with this name."""
    return Schema(name, Link)

"""Texts with their true chains, in the one form that every learner of coreference takes."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ....pipeline.formats.plain import plain_article
from ....pipeline.layers import ArticleText
from ....pipeline.layers.marked import MarkedDocument

Span = tuple[int, int]


class KeyMention(NamedTuple):
    """Offsets count the readable text."""

    start: int
    end: int
    chain: int
    minimal: tuple[Span, ...] = ()
    """`MIN` or the head, where the corpus gives one."""


class Coverage(NamedTuple):
    """What a corpus annotates. All else is masked in training."""

    scheme: Literal["muc", "ontonotes", "other"]
    is_complete: bool = False
    """Whether a phrase that is not marked refers back to nothing. Otherwise only the marked phrases are known."""
    has_whole_phrases: bool = False
    """Whether its spans are full noun phrases, and so can teach boundaries."""
    links_attributes: bool = False
    """Whether appositives and predicate nominals are reliably linked."""
    links_only_pronouns: bool = False
    """Whether all that is known is which of the marked names a pronoun is. If none, it may still have an antecedent."""
    links_kinds: bool = True
    """Whether a complete key says anything of bare plurals, mass nouns and common nouns as modifiers."""


MUC = Coverage("muc", is_complete=True, has_whole_phrases=True, links_attributes=True)
ONTONOTES = Coverage("ontonotes", is_complete=True, has_whole_phrases=True)


@dataclass(frozen=True)
class Key:
    name: str
    corpus: str
    text: ArticleText
    mentions: Sequence[KeyMention]
    """In text order, the longer first."""
    coverage: Coverage

    def __post_init__(self) -> None:
        object.__setattr__(self, "mentions", sorted(self.mentions, key=lambda each: (each.start, -each.end)))


def key_of(document: MarkedDocument, corpus: str, coverage: Coverage) -> Key:
    """Mentions outside the annotated zones are left out."""
    text = document.article or plain_article(document.text)
    mentions = []
    for mention in document.mentions:
        if span := text.text_span(mention.start, mention.end):
            cores = mention.minimal or ((mention.head,) if mention.head else ())
            minimal = tuple(filter(None, (text.text_span(*core) for core in cores)))
            mentions.append(KeyMention(*span, mention.chain, minimal))
    return Key(document.doc, corpus, text, mentions, coverage)

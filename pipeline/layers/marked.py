"""A text with its chains: what every reader of keys and responses returns."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from .text import ArticleText

Span = tuple[int, int]
Format = Literal["muc", "conll", "conllu", "jsonl", "brat", "csv", "run"]


class Mention(NamedTuple):
    """Spans are half-open and count the code points of `MarkedDocument.text`."""

    start: int
    end: int
    chain: int
    minimal: tuple[Span, ...] = ()
    """Every place where a `MIN` alternative stands in the mention. Empty: the whole mention is required."""
    head: Span | None = None
    optional: bool = False
    gaps: tuple[Span, ...] = ()
    """What a discontinuous mention skips."""
    kind: str = ""
    layer: str = ""
    rule: str = ""
    """With `layer`, what linked the mention into its chain."""


class Word(NamedTuple):
    """A token of a CoNLL file. A column that the file leaves blank is empty."""

    start: int
    end: int
    line: int
    form: str
    tag: str = ""
    tree: str = ""
    """The word's piece of a constituency tree, such as `(NP*`."""
    speaker: str = ""
    head: int | None = None
    """The parent's number in the sentence, counted from 1; the root has 0."""
    relation: str = ""


@dataclass(frozen=True, slots=True)
class MarkedDocument:
    doc: str
    text: str
    """For MUC markup, the article's source less its COREF tags: the same as `article.source`.

    A CSV has only its mentions' words, a line each, and its spans count the readable text of the key.
    """
    mentions: Sequence[Mention]
    format: Format = "muc"
    file: str = ""
    line: int = 1
    """The line of `file` where the document starts."""
    article: ArticleText | None = None
    words: Sequence[Word] = ()
    sentences: Sequence[Span] = ()
    """Ranges of `words`."""
    predicted: Sequence[Mention] | None = None
    """A system's answer, where the file holds it beside the key's mentions."""
    scheme: str = ""
    """What the file says that its chains mark, if it does."""
    warnings: Sequence[str] = field(default=(), compare=False)

    def chains(self) -> list[list[Mention]]:
        chains: dict[int, list[Mention]] = {}
        for mention in self.mentions:
            chains.setdefault(mention.chain, []).append(mention)
        return list(chains.values())


def from_clusters(doc: str, text: str, clusters: Iterable[Iterable[Sequence[int]]]) -> MarkedDocument:
    """Makes a document that `score` takes, from chains that are in memory.

    Args:
        doc: The article's name.
        text: Its text.
        clusters: Its chains, each a list of `(start, end)` offsets into `text`.

    Returns:
        The document.
    """
    mentions = [Mention(start, end, chain) for chain, spans in enumerate(clusters) for start, end in spans]
    return MarkedDocument(doc, text, mentions, "jsonl")

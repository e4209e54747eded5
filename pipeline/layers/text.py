"""The `text` layer: an article's untouched source, its readable text and the map between them."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

Zone = Literal["headline", "date", "dateline", "body"]


class Paragraph(NamedTuple):
    """A stretch of the readable text that no sentence crosses. Text outside every paragraph is not annotated."""

    start: int
    end: int
    zone: Zone


class Piece(NamedTuple):
    """`text[start:end]` came from `source[source_start:source_end]`: letter by letter if they are equally long."""

    start: int
    end: int
    source_start: int
    source_end: int


class StatedSpeaker(NamedTuple):
    """A stretch of the readable text, and who the file says speaks or writes it. The name need not be in the text."""

    start: int
    end: int
    name: str


class Respelling(NamedTuple):
    """A stretch of the readable text that annotators read otherwise: markup as nothing, `ﬁ` as `fi`."""

    start: int
    end: int
    reading: str = ""


class GivenWord(NamedTuple):
    """A token of the user's own. What the file leaves blank is empty."""

    start: int
    end: int
    tag: str = ""
    tree: str = ""
    """The word's piece of a constituency tree, such as `(NP*`."""
    relation: str = ""
    head: int | None = None
    """The parent's number in the sentence, counted from 1; the root has 0."""


class Original(NamedTuple):
    """An article's part of a CoNLL file, less its coreference, so that an export can give the same file back."""

    format: str
    content: str
    lines: tuple[int, ...]
    """Where each word stands, counted from 0."""


class Given(NamedTuple):
    """The annotation that came with an article. Sentences and mentions are half-open ranges of `words`."""

    words: tuple[GivenWord, ...]
    sentences: tuple[tuple[int, int], ...]
    mentions: tuple[tuple[int, int], ...] | None
    """In text order, the longer first. None if nothing in the article's file marks any."""
    original: Original | None = None


@dataclass(frozen=True)
class ArticleText:
    source: str
    text: str
    paragraphs: tuple[Paragraph, ...]
    pieces: tuple[Piece, ...]
    date: str = ""
    """The article's date as its header spells it, whether or not that field is annotated."""
    given: Given | None = None
    speakers: tuple[StatedSpeaker, ...] = ()
    """In text order, and apart. Those with no name are unknown, and no two of them the same."""
    respellings: tuple[Respelling, ...] = ()
    """In text order, and apart."""

    def reading(self, start: int, end: int) -> str:
        """A span of the readable text as annotators read it: without markup, and with broken words whole."""
        parts: list[str] = []
        for each in self.respellings_in(start, end):
            parts += self.text[start : each.start], each.reading
            start = each.end
        return "".join(parts) + self.text[start:end]

    def respellings_in(self, start: int, end: int) -> tuple[Respelling, ...]:
        return self.respellings[bisect_left(self.respellings, (start,)) : bisect_left(self.respellings, (end,))]

    def source_span(self, start: int, end: int) -> tuple[int, int]:
        """Where a non-empty span of the readable text lies in the source. An entity is never split."""
        starts = self._piece_starts
        low, high, source_start, source_end = self.pieces[bisect_right(starts, start, 1) - 1]
        if high - low == source_end - source_start:
            source_start += start - low
        low, high, last_start, source_end = self.pieces[bisect_left(starts, end, 1) - 1]
        if high - low == source_end - last_start and end < high:
            source_end -= high - end
        return source_start, source_end

    def text_span(self, source_start: int, source_end: int) -> tuple[int, int] | None:
        """The readable part of a span of the source, if it has any."""
        pieces = self._pieces_in_source_order
        low = bisect_right(pieces, source_start, key=lambda piece: piece.source_end)
        high = bisect_left(pieces, source_end, key=lambda piece: piece.source_start)
        if low >= high:
            return None
        first, last = pieces[low], pieces[high - 1]
        if first.start > last.start:
            return None
        return (
            first.start + (max(source_start - first.source_start, 0) if _is_copy(first) else 0),
            last.end - (max(last.source_end - source_end, 0) if _is_copy(last) else 0),
        )

    @cached_property
    def _pieces_in_source_order(self) -> list[Piece]:
        """Footnotes are read after the text that they interrupt."""
        return sorted(self.pieces, key=lambda piece: piece.source_start)

    @cached_property
    def _piece_starts(self) -> list[int]:
        return [piece.start for piece in self.pieces]


def _is_copy(piece: Piece) -> bool:
    return piece.end - piece.start == piece.source_end - piece.source_start

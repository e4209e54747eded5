"""Cuts a text into blocks, and each block into pieces around which marks nest as HTML needs."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from ...layers.text import ArticleText

_COLUMN_GAP = re.compile(r"\S(?: {3,}|\t+)\S")


@dataclass(slots=True)
class Mark:
    """A mention on the page. `chain` counts from 1, and is 0 for a lone name or a mention that only the key has."""

    number: int
    start: int
    end: int
    chain: int = 0
    is_lone_name: bool = False
    verdicts: list[str] = field(default_factory=list)


class Piece(NamedTuple):
    """Text, after which a mark opens or, for None, the innermost one closes."""

    text: str
    opens: Mark | None = None
    resumes: bool = False
    """Whether the mark began earlier, and was cut by the end of another mark or of a block."""


class Block(NamedTuple):
    start: int
    style: str
    """The paragraph's zone, `table`, or `unread` for text that was not annotated."""
    pieces: list[Piece]
    rest: str


def blocks(article: ArticleText, marks: Iterable[Mark]) -> Iterator[Block]:
    waiting = deque(sorted(marks, key=lambda mark: (mark.start, -mark.end)))
    unfinished: list[Mark] = []
    for start, end, style in _stretches(article):
        inside = unfinished
        while waiting and waiting[0].start < end:
            inside.append(waiting.popleft())
        yield Block(start, style, *_pieces(article.text, start, end, inside))
        unfinished = [mark for mark in inside if mark.end > end]


def _stretches(article: ArticleText) -> Iterator[tuple[int, int, str]]:
    text, at = article.text, 0
    for start, end, zone in (*article.paragraphs, (len(text), len(text), "")):
        if text[at:start].strip():
            yield at, start, "unread"
        if start < end:
            is_table = len(_COLUMN_GAP.findall(text, start, end)) > text.count("\n", start, end) > 0
            yield start, end, "table" if is_table else zone
        at = end


def _pieces(text: str, start: int, end: int, marks: list[Mark]) -> tuple[list[Piece], str]:
    opening: dict[int, list[Mark]] = {}
    for mark in marks:
        if mark.end > start:
            opening.setdefault(max(mark.start, start), []).append(mark)
    edges = {*opening, *(min(mark.end, end) for mark in marks if mark.end > start)}
    pieces, begun, at = [], {mark.number for mark in marks if mark.start < start}, start
    stack: list[Mark] = []
    for edge in sorted(edges):
        cut = []
        while any(min(mark.end, end) == edge for mark in stack):
            cut.append(stack.pop())
            pieces.append(Piece(text[at:edge]))
            at = edge
        for mark in (*(mark for mark in reversed(cut) if min(mark.end, end) > edge), *opening.get(edge, ())):
            pieces.append(Piece(text[at:edge], mark, mark.number in begun))
            begun.add(mark.number)
            stack.append(mark)
            at = edge
    return pieces, text[at:end]

"""Plain text: the readable text is the source, and its paragraphs are found from the layout of its lines."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from ..layers.text import ArticleText, Paragraph, Piece
from .characters import CONTROLS, ends_sentence, has_blank_line, without_surrogates
from .limits import check_characters, check_words

_VISIBLE = rf"[^\s\ufeff{CONTROLS}]"
_LINE = re.compile(rf"{_VISIBLE}(?:[^\r\n\u2029]*{_VISIBLE})?")
_LIST_ITEM = re.compile(r"(?:[-*•▪◦]|#{1,6}|\d{1,2}[.)])\s")
_WIDEST_WRAP = 120
_SHORT_LINE_SHARE = 0.6
_LONGEST_MINOR_WORD = 3


class _Line(NamedTuple):
    start: int
    end: int
    text: str
    indent: int


class _Layout(NamedTuple):
    """The shape of a block: a run of lines with no blank line among them."""

    margin: int
    width: int
    lines: int


def plain_article(text: str) -> ArticleText:
    check_characters(text)
    check_words(text)
    paragraphs = tuple(paragraph for block in _blocks(text) for paragraph in _paragraphs(block))
    pieces = (Piece(0, len(text), 0, len(text)),) if text else ()
    return ArticleText(text, without_surrogates(text), paragraphs, pieces)


def _blocks(text: str) -> Iterator[list[_Line]]:
    block: list[_Line] = []
    for match in _LINE.finditer(text):
        space = text[block[-1].end if block else 0 : match.start()]
        if block and (has_blank_line(space) or "\u2029" in space or "\f" in space):
            yield block
            block = []
        indent = space[len(space.rstrip(" \t\xa0")) :]
        block.append(_Line(match.start(), match.end(), match.group(), len(indent.expandtabs())))
    if block:
        yield block


def _paragraphs(block: list[_Line]) -> Iterator[Paragraph]:
    widths = sorted(len(line.text) for line in block)
    layout = _Layout(min(line.indent for line in block), widths[len(block) * 3 // 4], len(block))
    first = block[0]
    for line, following in pairwise(block):
        if _ends_paragraph(first, line, following, layout):
            yield Paragraph(first.start, line.end, "body")
            first = following
    yield Paragraph(first.start, block[-1].end, "body")


def _ends_paragraph(first: _Line, line: _Line, following: _Line, layout: _Layout) -> bool:
    """Whether the writer ended this line on purpose. `first` is the first line of its paragraph."""
    if following.text[0].islower():
        return False
    is_short = len(line.text) < _SHORT_LINE_SHARE * layout.width
    if _LIST_ITEM.match(following.text):
        return is_short or ends_sentence(line.text) or bool(_LIST_ITEM.match(first.text))
    if ends_sentence(line.text):
        is_indented = following.indent > layout.margin and following.indent >= first.indent
        return is_short or is_indented or len(line.text) > _WIDEST_WRAP
    return is_short and line is first and _is_heading(line.text, layout)


def _is_heading(line: str, layout: _Layout) -> bool:
    """Whether a short line without a full stop stands alone, and is not the first half of a sentence."""
    words = line.split()
    last = words[-1]
    if line.endswith((",", ";", "-", "&")) or (last.islower() and len(last) <= _LONGEST_MINOR_WORD):
        return False
    is_title_case = not any(word.islower() and len(word) > _LONGEST_MINOR_WORD for word in words)
    may_split_a_name = last[0].isupper() and not is_title_case
    return not may_split_a_name or layout.lines > 2 or layout.width > _WIDEST_WRAP

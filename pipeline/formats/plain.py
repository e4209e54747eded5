"""Plain text: the readable text is the source, and its paragraphs are found from the layout of its lines."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from ..layers.text import ArticleText, Paragraph, Piece, Respelling
from .characters import CONTROLS, ends_sentence, has_blank_line, without_surrogates
from .limits import check_characters, check_words
from .respelling import respellings

_VISIBLE = rf"[^\s\ufeff{CONTROLS}]"
_LINE = re.compile(rf"(?:{_VISIBLE}|\x1b(?=\S))(?:[^\r\n\u2029]*{_VISIBLE})?")
_LIST_ITEM = re.compile(r"(?:[-*•▪◦]|#{1,6}|\d{1,2}[.)])\s")
_QUOTING = re.compile(r">(?:[ \t]*+>)*+(?![=\d])\s*+")
_QUOTED_ONCE = re.compile(r"(?:\A|[\r\n])[ \t]*+>(?! ?>)")
_TIME = r"[\[(]?\d\d?:\d\d(?::\d\d)?(?:[.,]\d+)?(?: ?[AaPp][Mm]|Z)?[\])]?"
_DAY = r"[\[(]?\d{1,4}[-/.]\d\d?[-/.]\d{1,4},?[ T]"
_BARE_TIME = re.compile(_TIME)
_STAMPED = re.compile(rf"(?:{_DAY})?{_TIME}(?:\Z|(?: -)?\s++(?:<|[^\s:]++(?: [^\s:]++){{0,3}}:\s))")
_LABELLED = re.compile(r"[^\s:]++(?: [^\s:]++){0,2}:\s|<[^\s<>]++>\s")
_NAME_AND_TIME = re.compile(rf"(?:{_TIME}\s[^.,:?!]{{1,40}}|[^,:?!]{{1,50}}\s(?:{_DAY})?{_TIME}:?)")
_FENCE = re.compile(r"(?<![^\r\n])[ \t>]*+(`{3,}+)[ \t]*+([\w+#.-]*+)[ \t]*+(?![^\r\n])")
_WIDEST_WRAP = 120
_SHORT_LINE_SHARE = 0.6
_LONGEST_MINOR_WORD = 3


class _Line(NamedTuple):
    start: int
    end: int
    text: str
    indent: int
    depth: int
    """How many `>` mark it as quoted from an earlier message. They are no part of it."""


class _Layout(NamedTuple):
    """The shape of a block: a run of lines with no blank line among them."""

    margin: int
    width: int
    lines: int


def plain_article(text: str, code: Iterable[Respelling] = ()) -> ArticleText:
    check_characters(text)
    check_words(text)
    blocks = list(_blocks(_without_code(text)))
    paragraphs = tuple(paragraph for block in blocks for paragraph in _paragraphs(block))
    starts = {paragraph.start for paragraph in paragraphs}
    quoting = (
        Respelling(text.index(">", above.end), line.start)
        for block in blocks
        if block[0].depth
        for above, line in pairwise(block)
        if line.start not in starts
    )
    return verbatim_article(text, paragraphs, (*quoting, *code))


def verbatim_article(text: str, paragraphs: Iterable[Paragraph], markup: Iterable[Respelling]) -> ArticleText:
    """An article whose readable text is its source."""
    pieces = (Piece(0, len(text), 0, len(text)),) if text else ()
    readable = without_surrogates(text)
    return ArticleText(text, readable, tuple(paragraphs), pieces, respellings=respellings(readable, markup))


def _without_code(text: str) -> str:
    """Blanks what stands between Markdown's fences, which chats, tickets and mail use too."""
    parts: list[str] = []
    position, opening = 0, None
    for fence in _FENCE.finditer(text) if "```" in text else ():
        if opening is None:
            opening = fence
        elif not fence[2] and len(fence[1]) >= len(opening[1]):
            parts += text[position : opening.start()], "\n" * (fence.end() - opening.start())
            position, opening = fence.end(), None
    return "".join([*parts, text[position:]])


def _blocks(text: str) -> Iterator[list[_Line]]:
    block: list[_Line] = []
    end, is_quoting = 0, bool(">" in text and _QUOTED_ONCE.search(text))
    for match in _LINE.finditer(text):
        space = text[end : match.start()]
        (start, end), depth = match.span(), 0
        if is_quoting and text[start] == ">" and (quoting := _QUOTING.match(text, start, end)):
            start, depth = quoting.end(), quoting[0].count(">")
        if block and (
            has_blank_line(space) or "\u2029" in space or "\f" in space or depth != block[-1].depth or start == end
        ):
            yield block
            block = []
        if start < end:
            indent = space[len(space.rstrip(" \t\xa0")) :]
            block.append(_Line(start, end, text[start:end], len(indent.expandtabs()), depth))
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
    if _starts_message(first, line, following):
        return True
    if following.text[0].islower():
        return False
    is_short = len(line.text) < _SHORT_LINE_SHARE * layout.width
    if _LIST_ITEM.match(following.text):
        return is_short or ends_sentence(line.text) or bool(_LIST_ITEM.match(first.text))
    if ends_sentence(line.text):
        is_indented = following.indent > layout.margin and following.indent >= first.indent
        return is_short or is_indented or len(line.text) > _WIDEST_WRAP
    return is_short and line is first and _is_heading(line.text, layout)


def _starts_message(first: _Line, line: _Line, following: _Line) -> bool:
    """In a chat or a transcript, a time or a label starts a message, with or without a full stop before it."""
    if line is first and ":" in line.text and _NAME_AND_TIME.fullmatch(line.text) and not _runs_into_time(line.text):
        return True
    if following.text.startswith(">>") or _BARE_TIME.fullmatch(line.text):
        return True
    if ":" not in following.text and following.text[0] != "<":
        return False
    if _LABELLED.match(following.text) and (_LABELLED.match(first.text) or following.text.startswith("From:")):
        return True
    is_header = _NAME_AND_TIME.fullmatch(following.text) and not _runs_into_time(following.text)
    return bool(is_header or _STAMPED.match(following.text))


def _runs_into_time(line: str) -> bool:
    """Prose that a wrap happens to end with a time has words in lower case; a header has a name."""
    words = line.replace("Today at", "").replace("Yesterday at", "").split()
    return len(words) > 2 and any(word.islower() and word not in ("am", "pm") for word in words)


def _is_heading(line: str, layout: _Layout) -> bool:
    """Whether a short line without a full stop stands alone, and is not the first half of a sentence."""
    words = line.split()
    last = words[-1]
    if line.endswith((",", ";", "-", "&")) or (last.islower() and len(last) <= _LONGEST_MINOR_WORD):
        return False
    is_title_case = not any(word.islower() and len(word) > _LONGEST_MINOR_WORD for word in words)
    may_split_a_name = last[0].isupper() and not is_title_case
    return not may_split_a_name or layout.lines > 2 or layout.width > _WIDEST_WRAP

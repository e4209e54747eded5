"""The readable text of a marked-up article: tags gone, entities decoded, a blank line between paragraphs."""

import re
from collections.abc import Mapping
from enum import Enum, auto
from typing import NamedTuple

from ...layers.text import ArticleText, Paragraph, Piece, Zone
from ..characters import CONTROLS, ENTITY, decode_entity, ends_sentence, has_blank_line, without_surrogates
from ..markup import MARKUP, tag_from
from ..respelling import TERMINAL_CODE, respellings
from .dialects import TURNS

# All that is not simply copied. The look-ahead lets the search skip ordinary letters quickly.
_INTERRUPTION = re.compile(
    rf"(?=[<&\]\r\n{CONTROLS}])(?:[\r\n]\s++|\r|\n(?=@)|{ENTITY}|{MARKUP}|{TERMINAL_CODE}|[{CONTROLS}])"
)
_PARAGRAPH_TAG = re.compile(r"<p[\s>]", re.IGNORECASE)
_FLUSH_LINE = re.compile(r"[\r\n][^\s&]")
_REST_OF_LINE = re.compile(r"[^\r\n]*")
_PARAGRAPH_GAP = "\n\n"
_WHITE_SPACE = " \t\r\n"

_BLOCK = re.compile(
    "P|PARA|PARAGRAPH|TURN|DIV|SECTION|ARTICLE|HEADER|FOOTER|ASIDE|MAIN|BLOCKQUOTE|PRE|ADDRESS|HR|HL?[1-6]|SUBHEAD"
    "|BYLINE|[UOD]L|LI|ITEM|D[TD]|TABLE|CAPTION|T[RDH]|TABLEROW|TABLECELL|FIGURE|FIGCAPTION"
    "|POST|POSTER|SPEAKER|SUBJECT|SEC|BLOCK|DIV[1-7]|LG|SP|AB|STAGE|CELL|OPENER|CLOSER|SIGNED|LIST-ITEM"
)
_WORD_SEPARATORS = frozenset(["S", "BR", "LB", "L", "PB", "CB", "BREAK", "XREF"])
_WITHIN_WORDS = frozenset(
    [
        "A",
        "B",
        "I",
        "U",
        "EM",
        "STRONG",
        "SPAN",
        "FONT",
        "SUB",
        "SUP",
        "[CDATA]",
        "HI",
        "ITALIC",
        "BOLD",
        "SC",
        "CORR",
        "REG",
        "EX",
        "ADD",
        "SUPPLIED",
    ]
)
_NO_BREAK = re.compile(r"""<[lpc]b\s[^<>]*?break\s*=\s*["']no["'][^<>]*+>\s*+""", re.IGNORECASE)
_CLOSING = {"[": "]", "(": ")"}
_BETWEEN_MARKS = re.compile(r"(?:[\s,;–−-]|&ndash;|&#8211;|&#x0*201[34];)*+")
_START_TAG = re.compile("<[A-Za-z]")


class _Indents(Enum):
    """When an indented line starts a paragraph."""

    NEVER = auto()
    AFTER_A_STOP = auto()
    ALWAYS = auto()


class Stretch(NamedTuple):
    """A stretch of the source that lies directly in one annotated element."""

    start: int
    end: int
    element: str
    zone: Zone


class _Run(NamedTuple):
    text: str
    source_start: int
    source_end: int


class ReadableText:
    """Gathers an article's text, a stretch at a time."""

    def __init__(self, source: str, identifier: str, is_xml: bool, cuts: Mapping[int, int]) -> None:
        """`cuts` has the start and the end of each element that its sentence goes on without."""
        self._cuts = cuts
        self._source, self._identifier, self._is_xml = source, identifier, is_xml
        self._parts: list[str] = []
        self._pieces: list[Piece] = []
        self._paragraphs: list[Paragraph] = []
        self._runs: list[_Run] = []
        self._length = 0

    def finish(self, date: str) -> ArticleText:
        text = without_surrogates("".join(self._parts))
        paragraphs, pieces = tuple(self._paragraphs), tuple(self._pieces)
        return ArticleText(
            self._source, text, paragraphs, pieces, date, respellings=respellings(text, may_be_typeset=self._is_xml)
        )

    def add(self, stretch: Stretch) -> None:
        source, position, end = self._source, stretch.start, stretch.end
        indents = _indent_rule(source, stretch, self._is_xml)
        while match := _INTERRUPTION.search(source, position, end):
            self._copy(position, match.start())
            position = match.end()
            first = source[match.start()]
            if first in "\r\n":
                position = self._line_end(match, stretch, indents)
            elif first == "&":
                self._replace(match, decode_entity(match.group()))
            elif match.start() in self._cuts:
                position = self._after_cut(match.start(), end)
            elif first == "<":
                position = self._tag(match, stretch)
        self._copy(position, end)
        self._end_paragraph(stretch.zone)

    def _after_cut(self, start: int, end: int) -> int:
        """Where the text goes on. Brackets that held nothing but citation marks go with them."""
        position = after = min(self._cuts[start], end)
        closing = _CLOSING.get(self._runs[-1].text[-1]) if self._runs else None
        while closing and (following := _BETWEEN_MARKS.match(self._source, after, end)) and following.end() < end:
            if following.end() in self._cuts:
                after = min(self._cuts[following.end()], end)
                continue
            if self._source[following.end()] == closing:
                position = following.end() + 1
                self._trim("[(")
                if not self._source[position : position + 1].isalnum():
                    self._trim()
            break
        return position

    def _tag(self, match: re.Match[str], stretch: Stretch) -> int:
        """Takes a tag, and says where the text goes on."""
        start, end, name, kind = tag_from(match)
        if _BLOCK.fullmatch(name) or (name in TURNS and " " in match[0]):
            self._end_paragraph(stretch.zone)
        elif name in _WORD_SEPARATORS and (no_break := _NO_BREAK.match(self._source, start, stretch.end)):
            self._trim(_WHITE_SPACE + "-‐\xad¬")
            return no_break.end()
        elif (name in _WORD_SEPARATORS and (name != "XREF" or self._splits_word(start, end))) or (
            kind == "close" and name not in _WITHIN_WORDS and self._starts_word(end)
        ):
            self._space(match, " ")
        return end

    def _starts_word(self, position: int) -> bool:
        """Whether an element starts here that may hold another word. A note between a name and its comma holds none."""
        if position in self._cuts:
            following = self._source[self._cuts[position] : self._cuts[position] + 1]
            return following.isalnum() or following == "<"
        return bool(_START_TAG.match(self._source, position))

    def _splits_word(self, start: int, end: int) -> bool:
        return self._source[start - 1 : start].isalnum() and self._source[end : end + 1].isalnum()

    def _trim(self, characters: str | None = None) -> None:
        runs = self._runs
        while runs and not runs[-1].text.strip(characters):
            runs.pop()
        if runs and (trimmed := runs[-1].text.rstrip(characters)) != runs[-1].text:
            last, start, end = runs[-1]
            runs[-1] = _Run(trimmed, start, end - len(last) + len(trimmed))

    def _line_end(self, match: re.Match[str], stretch: Stretch, indents: _Indents) -> int:
        """Takes the white space from a line end on, and says where the text goes on."""
        space, position = match.group(), match.end()
        is_indented = space[-1] in " \t"
        if (
            (is_indented and indents is _Indents.ALWAYS)
            or (is_indented and indents is _Indents.AFTER_A_STOP and self._runs and ends_sentence(self._runs[-1].text))
            or (has_blank_line(space) and not (self._is_xml and indents is _Indents.NEVER))
        ):
            self._end_paragraph(stretch.zone)
        else:
            self._space(match, "\n")
        if is_indented or not self._source.startswith("@", position, stretch.end):
            return position
        if stretch.element == "TXT":  # MUC-6 begins a table line with @, and also a headline's second line.
            self._end_paragraph(stretch.zone)
            return _REST_OF_LINE.match(self._source, position, stretch.end).end()  # type: ignore[union-attr]
        return position + (stretch.element == "HL")

    def _copy(self, start: int, end: int) -> None:
        text = self._source[start:end]
        if self._at_line_start():
            text = text.lstrip()
        if text:
            self._runs.append(_Run(text, end - len(text), end))

    def _replace(self, match: re.Match[str], text: str) -> None:
        if text and (self._runs or not text.isspace()):
            self._runs.append(_Run(text, *match.span()))

    def _space(self, match: re.Match[str], space: str) -> None:
        if not self._at_line_start():
            self._replace(match, space)

    def _at_line_start(self) -> bool:
        return not self._runs or self._runs[-1].text[-1] == "\n"

    def _end_paragraph(self, zone: Zone) -> None:
        self._trim()
        runs, self._runs = self._runs, []
        if not runs:
            return
        if len(runs) == 1 and runs[0].text == self._identifier and zone == "body" and not self._paragraphs:
            return  # MUC-3's reports open by repeating their identifier.
        if self._paragraphs:
            self._parts.append(_PARAGRAPH_GAP)
            self._length += len(_PARAGRAPH_GAP)
        start = position = self._length
        for text, source_start, source_end in runs:
            self._parts.append(text)
            self._pieces.append(Piece(position, position + len(text), source_start, source_end))
            position += len(text)
        self._paragraphs.append(Paragraph(start, position, zone))
        self._length = position


def _indent_rule(source: str, stretch: Stretch, is_xml: bool) -> _Indents:
    """Indents mean nothing beside paragraph tags, and little where every line has one."""
    start, end, element, zone = stretch
    if zone != "body" or _BLOCK.fullmatch(element) or _PARAGRAPH_TAG.search(source, start, end):
        return _Indents.NEVER
    return _Indents.ALWAYS if not is_xml and _FLUSH_LINE.search(source, start, end) else _Indents.AFTER_A_STOP

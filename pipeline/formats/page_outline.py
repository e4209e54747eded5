"""A web page as a flat list of blocks of text, gathered from lxml's events. No tree is built and nothing is loaded."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from lxml import etree

from .characters import CONTROLS, without_surrogates
from .limits import check_characters, check_depth

_UNREAD = re.compile(
    "script|style|noscript|template|svg|math|iframe|object|canvas|video|audio|title"
    "|button|select|textarea|label|dialog|nav|menu|figcaption|rt|rp"
)
_BLOCK = re.compile(
    "html|body|main|article|section|div|header|footer|aside|form|fieldset|center|p|h[1-6]|hgroup|hr|blockquote|pre"
    "|address|[uod]l|li|d[td]|table|caption|t[rdh]|figure|details|summary"
)
_INVISIBLE_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_CONTROL = re.compile(f"[{CONTROLS}\ufeff]")
_PUBLISHED = re.compile(r'"datePublished"\s*:\s*"([^"]{1,80})"')
_BLANK_LINE = re.compile(r"\n[ \t\r]*\n")


class Block(NamedTuple):
    text: str
    tag: str
    prose: int
    """How many of its characters lie outside links."""


class Region(NamedTuple):
    """An element that holds some text, as a range of blocks."""

    first: int
    stop: int
    tag: str
    role: str
    """Its `role` or `itemprop`."""
    names: str
    """Its `class` and `id`."""


@dataclass
class Outline:
    blocks: list[Block] = field(default_factory=list)
    regions: list[Region] = field(default_factory=list)
    """Inner ones come first."""
    metadata: dict[str, str] = field(default_factory=dict)
    """By lower-case name: each `meta`, the `title`, the first `time`, and `datepublished` from JSON-LD."""


def outline_of(page: str) -> Outline:
    check_characters(page)
    parser = etree.HTMLParser(target=_Outliner(), encoding="utf-8", no_network=True, huge_tree=True)
    return etree.fromstring(without_surrogates(page).encode(), parser)


class _Open(NamedTuple):
    region: Region
    is_unread: bool
    is_link: bool


class _Outliner:
    """An lxml parser target."""

    def __init__(self) -> None:
        self._outline = Outline()
        self._open = [_Open(Region(0, 0, "", "", ""), False, False)]
        self._block_tags = [""]
        self._text: list[str] = []
        self._unread_text: list[str] = []
        self._prose = 0
        self._follows_break = False

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        check_depth(len(self._open))
        self._note_metadata(tag, attributes)
        parent = self._open[-1]
        is_unread = parent.is_unread or bool(_UNREAD.fullmatch(tag)) or _is_hidden(tag, attributes)
        if _BLOCK.fullmatch(tag) and not parent.is_unread:
            self._end_block()
            self._block_tags.append(tag)
        elif tag == "br" and not is_unread:
            self._break_line()
        role = attributes.get("role") or attributes.get("itemprop", "")
        names = f"{attributes.get('class', '')} {attributes.get('id', '')}"
        region = Region(len(self._outline.blocks), 0, tag, role.lower(), names)
        self._open.append(_Open(region, is_unread, parent.is_link or (tag == "a" and "href" in attributes)))
        self._unread_text = []

    def end(self, tag: str) -> None:
        region = self._open.pop().region
        if tag == "title" and not self._open[-1].is_unread:
            self._outline.metadata.setdefault("title", _one_line("".join(self._unread_text)))
        elif tag == "script" and (published := _PUBLISHED.search("".join(self._unread_text))):
            self._outline.metadata.setdefault("datepublished", published[1])
        elif _BLOCK.fullmatch(region.tag) and not self._open[-1].is_unread:
            self._end_block()
            self._block_tags.pop()
            if region.first < len(self._outline.blocks):
                self._outline.regions.append(region._replace(stop=len(self._outline.blocks)))

    def data(self, text: str) -> None:
        if self._open[-1].is_unread:
            self._unread_text.append(text)
            return
        for number, part in enumerate(_BLANK_LINE.split(text) if self._block_tags[-1] == "pre" else [text]):
            if number:
                self._end_block()
            self._text.append(part)
            self._prose += 0 if self._open[-1].is_link else len(_one_line(part))
        self._follows_break &= text.isspace()

    def close(self) -> Outline:
        self._end_block()
        return self._outline

    def _note_metadata(self, tag: str, attributes: Mapping[str, str]) -> None:
        name = attributes.get("property") or attributes.get("name") or attributes.get("itemprop") or tag
        if value := _one_line(attributes.get("content") or attributes.get("datetime", "")):
            self._outline.metadata.setdefault(name.lower(), value)

    def _break_line(self) -> None:
        """One `br` separates words, and two end a paragraph."""
        if self._follows_break:
            self._end_block()
        self._text.append(" ")
        self._follows_break = True

    def _end_block(self) -> None:
        if text := _one_line("".join(self._text)):
            self._outline.blocks.append(Block(text, self._block_tags[-1], self._prose))
        self._text, self._prose = [], 0


def _is_hidden(tag: str, attributes: Mapping[str, str]) -> bool:
    """A page that hides its whole body means a script to show it."""
    is_marked = "hidden" in attributes or attributes.get("aria-hidden") == "true"
    return tag not in ("html", "body") and (is_marked or bool(_INVISIBLE_STYLE.search(attributes.get("style", ""))))


def _one_line(text: str) -> str:
    return " ".join(_CONTROL.sub("", text).split())

"""What line ends, entities and stray bytes mean in the readable text."""

import html
import re
from collections.abc import Iterator
from html.entities import html5

ENTITY = r"&(?:\#[0-9]{1,8}|\#[xX][0-9A-Fa-f]{1,8}|[A-Za-z_][\w.-]{0,31});"
CODE_OPENS, CODE_CLOSES = "\ufdd0", "\ufdd1"
"""They mark inline code on its way from HTML to an article. Unicode keeps them for such internal use."""
CONTROLS = r"\x00-\x08\x0e-\x1f\x7f"

_TYPESETTING_CODES = dict.fromkeys(["UR", "LR", "QL", "QR", "QC", "TL", "HT"], "")
_WIRE_ENTITIES = {"MD": "—", "HYPH": "-", "BLANK": " ", "APOS": "'", **_TYPESETTING_CODES}
_SHORT_FORM = re.compile(r"\b[A-Z][a-z]{0,3}\.\Z")
_LINE = re.compile(r"(?!\Z)([^\r\n]*+)(?:\r\n?|\n)?")
_SURROGATE = re.compile("[\ud800-\udfff]")


def decode_entity(entity: str) -> str:
    """The entity's text: nothing for a control or typesetting code, and the entity itself if it is unknown."""
    if entity[1] == "#":
        return html.unescape(entity)
    return _WIRE_ENTITIES.get(entity[1:-1].upper(), html5.get(entity[1:], entity))


def without_surrogates(text: str) -> str:
    """The text, equally long, with U+FFFD for each byte that could not be decoded."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def has_stray_bytes(text: str) -> bool:
    return not text.isascii() and bool(_SURROGATE.search(text))


def has_blank_line(space: str) -> bool:
    return (space.count("\n") or space.count("\r")) > 1


def with_line_feeds(content: str) -> str:
    return content.replace("\r\n", "\n").replace("\r", "\n") if "\r" in content else content


def lines_of(content: str) -> Iterator[str]:
    """One at a time, and ended by LF, CRLF or CR alone: `str.splitlines` would also cut at U+2028."""
    return (line[1] for line in _LINE.finditer(content))


def line_ends(content: str, start: int, end: int) -> int:
    return content.count("\n", start, end) or content.count("\r", start, end)


def ends_sentence(line: str) -> bool:
    """Whether a line surely ends a sentence. A short form such as `Mr.` or `U.S.` leaves that open."""
    line = line.rstrip(" \t\"'”’»)]")
    return line.endswith((".", "?", "!", ":", "…")) and not _SHORT_FORM.search(line, max(len(line) - 5, 0))

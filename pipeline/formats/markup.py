"""A tag scanner that keeps offsets and repairs nothing.

It takes linear time on any input, because no tag reaches past the next `<` and no comment past the next `<!--`.
"""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

NAME = r"[A-Za-z_][\w:.-]*+"

# Two words with no value, as in `x<y and then y>z`, are prose and no attributes.
_NO_PROSE = r"(?!(?:\s++[^\s<>=/]++){2}(?!\s*+=))"
_REST_OF_TAG = rf"""(?=[\s/>]){_NO_PROSE}(?:[^<>=]++|=\s*+"[^"<]*+"|=\s*+'[^'<]*+'|=)*+>"""
_AFTER_COMMENT_START = r"!--(?:(?!<!--)[\s\S])*?-->"
_INLINE_DTD = r"!DOCTYPE[^<>\[]*+\[(?:(?!<!DOCTYPE)[\s\S])*?\]\s*+>"
_DECLARATION = rf"{_INLINE_DTD}|[?!][A-Za-z][^<>]*+>"
MARKUP = rf"<(?:(/?)({NAME}){_REST_OF_TAG}|{_AFTER_COMMENT_START}|{_DECLARATION}|!\[CDATA\[)|\]\]>"
"""Any one piece of markup. Its two groups are an element's slash and name."""

_MARKUP = re.compile(MARKUP)
_ATTRIBUTE = re.compile(r"""([^\s=<>"']++)(?:\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|([^\s>]*+)))?""")
_NEVER_CLOSED = frozenset(["BR", "HR", "IMG", "META", "LINK", "WBR", "INPUT"])

Kind = Literal["open", "close", "empty"]

# IE-ER's name tags and CDATA sections open and close like elements, in a spelling of their own.
_SPECIAL: dict[str, tuple[str, Kind]] = {
    **{f"B_{name}": (name, "open") for name in ("ENAMEX", "TIMEX", "NUMEX")},
    **{f"E_{name}": (name, "close") for name in ("ENAMEX", "TIMEX", "NUMEX")},
    "<![CDATA[": ("[CDATA]", "open"),
    "]]>": ("[CDATA]", "close"),
}


class Tag(NamedTuple):
    start: int
    end: int
    name: str
    """In capitals; empty for a comment, a declaration or a processing instruction."""
    kind: Kind


def tags(content: str, start: int = 0, end: int | None = None) -> Iterator[Tag]:
    return map(tag_from, _MARKUP.finditer(content, start, len(content) if end is None else end))


def tags_named(content: str, names: frozenset[str]) -> Iterator[Tag]:
    """The tags of these elements, in any letter case, outside comments."""
    return (tag_from(match) for match in _pattern_for(names).finditer(content) if match[2])


def first_element(content: str) -> Tag | None:
    return next((tag for tag in tags(content) if tag.name), None)


def tag_at(content: str, position: int) -> Tag | None:
    match = _MARKUP.match(content, position)
    return tag_from(match) if match else None


def tag_before(content: str, position: int) -> Tag | None:
    """The tag that ends exactly here."""
    if not content.endswith((">", "["), 0, position):
        return None
    tag = tag_at(content, max(content.rfind("<", 0, position), 0))
    return tag if tag and tag.end == position else None


def tag_from(match: re.Match[str]) -> Tag:
    """The tag that a pattern built on `MARKUP` has matched."""
    whole, slash, name = match.group(0, 1, 2)
    name = name.upper() if name else ""
    if special := _SPECIAL.get(name or whole):
        return Tag(*match.span(), *special)
    if slash:
        return Tag(match.start(), match.end(), name, "close")
    is_empty = not name or whole[-2] == "/" or name in _NEVER_CLOSED
    return Tag(match.start(), match.end(), name, "empty" if is_empty else "open")


def attributes(tag: str) -> dict[str, str]:
    """A start tag's attributes, with their names in capitals and their values as written."""
    return {name.upper(): "".join(value) for name, *value in _ATTRIBUTE.findall(tag)[1:]}


def nesting_depth(content: str) -> int:
    """How deep the closed elements nest. Those that are never closed, such as MUC-7's `<p>`, are separators."""
    names: list[str] = []
    depths_inside = [0]
    open_count: Counter[str] = Counter()
    for tag in tags(content):
        if tag.kind == "open":
            names.append(tag.name)
            depths_inside.append(0)
            open_count[tag.name] += 1
        elif tag.kind == "close" and open_count[tag.name]:
            name, depth = "", 0
            while name != tag.name:
                name, depth = names.pop(), max(depth, depths_inside.pop())
                open_count[name] -= 1
            depths_inside[-1] = max(depths_inside[-1], depth + 1)
    return max(depths_inside)


@lru_cache(maxsize=256)  # names come from users' files
def _pattern_for(names: frozenset[str]) -> re.Pattern[str]:
    choices = "|".join(map(re.escape, sorted(names)))
    return re.compile(rf"<(?:(/?)((?ai:{choices})){_REST_OF_TAG}|{_AFTER_COMMENT_START})")

"""The `COREF` tags of a key or a response."""

import re
from typing import NamedTuple

from ..errors import InputError
from .characters import line_ends
from .limits import check_depth
from .markup import attributes

# A quoted `MIN` may hold angle brackets. It cannot hold another COREF tag, which keeps the search linear.
_QUOTED = r'=\s*+"(?:[^"<]|<(?!/?coref))*+"'
_START = re.compile(r"</?coref(?![^\s/>])", re.IGNORECASE)
_TAG = re.compile(rf"{_START.pattern}(?:(?:{_QUOTED}|[^<>])*+>|[^<>]*+>)", re.IGNORECASE)


class Mark(NamedTuple):
    """A `COREF` element. Its offsets count the content less all `COREF` tags."""

    start: int
    end: int
    attributes: dict[str, str]
    """Names are in capitals, and values are as written."""
    line: int


def without_coref(content: str) -> str:
    """The content less its `COREF` tags, whether or not they pair up."""
    return _TAG.sub("", content)


def strip_coref(content: str) -> tuple[str, list[Mark]]:
    """The content less its `COREF` tags, and their elements in the order in which they open."""
    marks: list[Mark] = []
    unclosed: list[int] = []
    removed, line, counted_to = 0, 1, 0
    for found in _START.finditer(content):
        line += line_ends(content, counted_to, found.start())
        counted_to = found.start()
        tag = _TAG.match(content, found.start())
        if tag is None:
            raise _broken(line, "a COREF tag lacks its closing >")
        position = tag.start() - removed
        removed += len(tag.group())
        if tag.group()[1] != "/":
            unclosed.append(len(marks))
            check_depth(len(unclosed))
            marks.append(Mark(position, position, attributes(tag.group()), line))
        elif unclosed:
            index = unclosed.pop()
            marks[index] = marks[index]._replace(end=position)
        else:
            raise _broken(line, "</COREF> closes nothing")
    if unclosed:
        raise _broken(marks[unclosed[-1]].line, "<COREF> is never closed")
    return without_coref(content), marks


def _broken(line: int, fault: str) -> InputError:
    return InputError("broken-coref", f"On line {line}, {fault}.", "Mend the tag.")

"""An article's identifier and date, from its header."""

import re
from collections.abc import Sequence
from datetime import date

from ..characters import ENTITY, decode_entity, without_surrogates
from ..markup import MARKUP, Tag, attributes, tag_at
from .dialects import Dialect

_TAG_OR_ENTITY = re.compile(f"{ENTITY}|{MARKUP}")
_FIELD_END = re.compile(r"<(?!!|[pP]>)")
_YEAR = re.compile(r"\d{4}|\d+\W\w+\W\d\d")
_DATED_IDENTIFIER = re.compile(r"[A-Za-z_]*(19|20)?(\d\d)(\d\d)(\d\d)[.-]\d", re.ASCII)
_COMPACT_DATE = re.compile(r"(\d{4})(\d\d)(\d\d)T\d{4}.*")
_DATE_PART = re.compile(r"<(day|month|year)>\s*(\w+)", re.IGNORECASE)
_FIRST_YEAR_OF_1900S = 50
_LONGEST_DATE = 400


def read_header(source: str, structure: Sequence[Tag], dialect: Dialect) -> tuple[str, str]:
    """The identifier and the date; each is empty if the article has none."""
    fields = _fields(source, structure, dialect)
    identifier = _first(fields, dialect.identifiers)
    written = _first(fields, dialect.dates)
    if compact := _COMPACT_DATE.fullmatch(written):
        written = "-".join(compact.groups())
    return identifier, written if _YEAR.search(written) else _date_in(identifier) or written


def _fields(source: str, structure: Sequence[Tag], dialect: Dialect) -> dict[str, str]:
    """The values of header elements and `meta` tags, and the attributes of the article's own element."""
    fields: dict[str, str] = {}
    of_attributes = {name.partition("@")[0] for name in (*dialect.identifiers, *dialect.dates) if "@" in name}
    for tag in structure:
        if tag.name in of_attributes:
            own = attributes(source[tag.start : tag.end])
            fields = {f"{tag.name}@{name}": value for name, value in own.items()} | fields
        if tag.kind == "open" and tag.name == "PUB-DATE":
            fields.setdefault(tag.name, _date_of_parts(source[tag.end : tag.end + _LONGEST_DATE]))
        elif tag.kind == "open" and (tag.name in dialect.identifiers or tag.name in dialect.dates):
            if tag.name == "DD" or tag.name not in fields:  # Of MUC-6's two dates, the second counts.
                end = _FIELD_END.search(source, tag.end)
                fields[tag.name] = source[tag.end : end.start() if end else None]
        elif tag.name == "META":
            meta = attributes(source[tag.start : tag.end])
            fields.setdefault(meta.get("NAME", meta.get("PROPERTY", "")).upper(), meta.get("CONTENT", ""))
    root = tag_at(source, 0)
    return attributes(source[: root.end]) | fields if root else fields


def _date_of_parts(source: str) -> str:
    """JATS has an element for each of day, month and year."""
    parts = {name.lower(): value for name, value in _DATE_PART.findall(source.lower().partition("</pub-date")[0])}
    present = [parts[name] for name in ("year", "month", "day") if name in parts]
    return "-".join(part.zfill(2) for part in present) if all(map(str.isdigit, present)) else " ".join(present[::-1])


def _first(fields: dict[str, str], names: Sequence[str]) -> str:
    return next((value for name in names if name in fields and (value := field_text(fields[name]))), "")


def field_text(value: str) -> str:
    text = _TAG_OR_ENTITY.sub(lambda match: decode_entity(match[0]) if match[0][0] == "&" else " ", value)
    return without_surrogates(" ".join(text.split()))


def _date_in(identifier: str) -> str:
    """The day that an identifier such as `APW_ENG_19980314.0391` or `nyt960311.0099` spells, in ISO form."""
    if not (match := _DATED_IDENTIFIER.match(identifier)):
        return ""
    century, year, month, day = match.groups()
    century = century or ("19" if int(year) >= _FIRST_YEAR_OF_1900S else "20")
    try:
        return date(int(century + year), int(month), int(day)).isoformat()
    except ValueError:
        return ""

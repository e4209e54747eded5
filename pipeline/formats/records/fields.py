"""From a record to an article: which fields hold the text, the identifier, the date and the headline."""

import json
import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from decimal import Decimal
from functools import lru_cache
from typing import Any
from uuid import UUID

from ...errors import InputError
from ..cluster_lines import has_words, tokenized_document
from ..documents.html_text import without_markup
from ..extracted import Extracted, joined_article, tokenized_article
from ..limits import check_characters
from ..naming import at, naming
from ..settings import ReaderSettings

TEXTS = ("text", "body", "content", "contents", "article", "document", "full_text", "article_text")
IDENTIFIERS = ("id", "doc", "doc_id", "docid", "doc_key", "docno", "_id", "uid", "key")
DATES = ("date", "published", "published_at", "date_published", "created", "created_at", "timestamp")

_LABELS = (str, int, float, Decimal, UUID)
_FIELDS_SHOWN = 30
_COUNT = re.compile(r"(?:\d{5}|\d{9,13})(?:[.,]\d+)?")


@lru_cache(maxsize=1024)
def field_name(written: str) -> str:
    """Names match in any letter case, and with spaces for underscores."""
    return "_".join(written.lower().split())


def text_fields(settings: ReaderSettings) -> Sequence[str]:
    return _names(settings.text, TEXTS)


def wanted_fields(settings: ReaderSettings) -> set[str]:
    """The outermost fields that an article can come from."""
    names = (
        *text_fields(settings),
        *_names(settings.identifier, IDENTIFIERS),
        *_names(settings.date, DATES),
        *_names(settings.headline, ()),
    )
    return {*names, *(name.partition(".")[0] for name in names), "sentences", "tokens", "clusters", "speakers"}


def has_text(names: Iterable[str], settings: ReaderSettings) -> bool:
    """Whether a record with these fields may be an article."""
    present = set(map(field_name, names))
    return not present.isdisjoint(("sentences", "tokens")) or any(
        not present.isdisjoint((name, name.partition(".")[0])) for name in text_fields(settings)
    )


def record_article(
    record: Mapping[str, Any], file: str, unit: str, number: int, settings: ReaderSettings
) -> Extracted | InputError:
    """The record is known in its file as, say, `line` 3."""
    place, fields = f"{file}, {unit} {number}", _by_name(record)
    doc = _label(_field(fields, _names(settings.identifier, IDENTIFIERS)))
    text = _field(fields, text_fields(settings))
    # With clusters, a list in place of the text is of words.
    if has_words(record) and (not text or (isinstance(text, list) and "clusters" in record)) and not settings.text:
        try:
            document = tokenized_document(dict(record), file, number)
            with naming(place):
                return Extracted(doc, tokenized_article(document))
        except InputError as error:
            return error
    if isinstance(text, list) and all(isinstance(paragraph, str) for paragraph in text):
        text = "\n\n".join(text)
    try:
        if not isinstance(text, str):
            if null := next((name for name in text_fields(settings) if fields.get(name, "") is None), None):
                raise InputError("no-text-field", f'"{null}" is null.', "Give the record a text, or leave it out.")
            raise no_text(_paths(record), settings)
        check_characters(text)
        headline, day = _field(fields, _names(settings.headline, ())), _field(fields, _names(settings.date, DATES))
        parts = (_label(without_markup(_label(headline))), without_markup(text))
        return Extracted(doc, joined_article([(parts[0], "headline"), (parts[1], "body")], _date(day)))
    except InputError as error:
        return at(f"{place}, article {doc}" if doc else place, error)


def no_text(names: Iterable[str], settings: ReaderSettings, kind: str = "field") -> InputError:
    present = ", ".join(json.dumps(name[:40], ensure_ascii=False) for name in list(names)[:_FIELDS_SHOWN]) or "none"
    problem = f'"{settings.text or TEXTS[0]}" is missing, or is not a string. The {kind}s are: {present}.'
    return InputError("no-text-field", problem, f"Name the {kind} with the text, as in --set reader.text=story.")


def _paths(record: Mapping[str, Any]) -> Iterator[str]:
    """The fields as `reader.text` would name them."""
    for name, value in record.items():
        yield from (f"{name}.{inner}" for inner in value) if isinstance(value, dict) and value else (name,)


def _names(chosen: str | None, usual: Sequence[str]) -> Sequence[str]:
    return [field_name(chosen)] if chosen else usual


def _by_name(record: Any) -> dict[str, Any]:
    return {field_name(name): value for name, value in record.items()} if isinstance(record, dict) else {}


def _field(fields: dict[str, Any], names: Sequence[str]) -> Any:
    """The first value that is not blank, or else the first."""
    values = [value for name in names if (value := _lookup(fields, name)) is not None]
    filled = (value for value in values if not isinstance(value, str) or (value and not value.isspace()))
    return next(filled, values[0] if values else None)


def _lookup(fields: dict[str, Any], name: str) -> Any:
    """`meta.id` reaches into an object."""
    if "." not in name or name in fields:
        return fields.get(name)
    outer, _, inner = name.partition(".")
    return _lookup(_by_name(fields.get(outer)), inner)


def _date(value: Any) -> str:
    """A number is no date: it may count seconds, or days from anywhere. `20010501` is one."""
    if isinstance(value, date):
        return value.isoformat()
    return _label(value) if isinstance(value, str) and not _COUNT.fullmatch(value.strip()) else ""


def _label(value: Any) -> str:
    is_missing = isinstance(value, float) and math.isnan(value)  # as pandas writes it
    return " ".join(str(value).split()) if isinstance(value, _LABELS) and not is_missing else ""

"""JSON Lines as input: an article a line, with its text and perhaps an identifier, a date and a headline."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

from ..errors import InputError
from .characters import lines_of
from .cluster_lines import tokenized_document
from .extracted import Extracted, joined_article, tokenized_article
from .limits import check_characters
from .naming import naming
from .settings import ReaderSettings

TEXTS = ("text", "body", "content", "contents", "article", "document")
IDENTIFIERS = ("id", "doc", "doc_id", "docid", "doc_key", "docno", "_id", "uid", "key")
DATES = ("date", "published", "published_at", "date_published", "created", "created_at", "timestamp")

_SUFFIXES = (".jsonl", ".ndjson", ".json")
_OBJECT_LINE = re.compile(r'\s*+\{\s*+"[^"\r\n]*+"\s*+:[^\r\n]*\}[ \t]*+(?:[\r\n]|\Z)')
_NO_TAG_FIRST = re.compile(r"\s*+[^<]")
_ONE_JSON_VALUE = re.compile(r'\s*+(?:\[\s*+\{|\{[ \t]*+[\r\n]\s*+")')
_FIELDS_SHOWN = 8


def is_json_lines(content: str, suffix: str) -> bool:
    """A response has its input's name, but starts with a tag."""
    return bool(_OBJECT_LINE.match(content) or (suffix in _SUFFIXES and _NO_TAG_FIRST.match(content)))


def json_articles(content: str, file: str, settings: ReaderSettings) -> Iterator[Extracted | InputError]:
    if _ONE_JSON_VALUE.match(content):
        advice = "Write each article's object on one line, as `jq -c '.[]'` does for a list."
        raise InputError("broken-json", f"{file}: This is JSON, but not JSON Lines.", advice)
    for line, row in enumerate(lines_of(content), 1):
        try:
            if row.strip():
                yield _article(row, file, line, settings)
        except InputError as error:
            yield error


def _article(row: str, file: str, line: int, settings: ReaderSettings) -> Extracted:
    place = f"{file}, line {line}"
    with naming(place):
        record = _record(row)
    doc = _label(_field(record, settings.identifier, IDENTIFIERS))
    text = _field(record, settings.text, TEXTS)
    if text is None and "sentences" in record and not settings.text:
        document = tokenized_document({"clusters": []} | record, file, line)
        with naming(place):
            return Extracted(doc, tokenized_article(document))
    with naming(f"{place}, article {doc}" if doc else place):
        if not isinstance(text, str):
            raise _no_text(record, settings)
        headline, date = _field(record, settings.headline, ()), _field(record, settings.date, DATES)
        # A number is no date: it may count seconds, or days from anywhere.
        written = _label(date) if isinstance(date, str) else ""
        return Extracted(doc, joined_article([(_label(headline), "headline"), (text, "body")], written))


def _record(row: str) -> dict[str, Any]:
    check_characters(row)
    advice = 'Each line must be like {"id": "a", "text": "Ann hurt herself."}.'
    try:
        record = json.loads(row, strict=False)
    except (ValueError, RecursionError) as error:
        raise InputError("broken-json", f"This is not JSON ({getattr(error, 'msg', error)}).", advice) from None
    if not isinstance(record, dict):
        raise InputError("broken-json", "This is not a JSON object.", advice)
    return record


def _field(record: dict[str, Any], chosen: str | None, usual: Sequence[str]) -> Any:
    """The value of the field that the user chose, or else of the first usual one that the record has."""
    values = (_lookup(record, name.lower()) for name in ([chosen] if chosen else usual))
    return next((value for value in values if value is not None), None)


def _lookup(record: Any, name: str) -> Any:
    """Names match in any letter case, and `meta.id` reaches into an object."""
    if not isinstance(record, dict):
        return None
    fields = {key.lower(): value for key, value in record.items()}
    outer, dot, inner = name.partition(".")
    return _lookup(fields.get(outer), inner) if dot and name not in fields else fields.get(name)


def _label(value: Any) -> str:
    return " ".join(str(value).split()) if isinstance(value, str | int | float) else ""


def _no_text(record: dict[str, Any], settings: ReaderSettings) -> InputError:
    present = ", ".join(map(json.dumps, list(record)[:_FIELDS_SHOWN])) or "none"
    problem = f'"{settings.text or TEXTS[0]}" is missing, or is not a string. The fields are: {present}.'
    return InputError("no-text-field", problem, "Name the field with the text, as in --set reader.text=story.")

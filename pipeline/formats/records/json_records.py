"""JSON as input: JSON Lines, an array of records, or records that each take several lines."""

import json
import re
from collections.abc import Iterator
from typing import Any

from ...errors import InputError
from ..characters import has_stray_bytes
from ..extracted import Extracted
from ..inputs import Input
from ..limits import MAX_ARTICLE_CHARACTERS, check_characters
from ..naming import at
from .fields import IDENTIFIERS, field_name, has_text, record_article, text_fields

_SUFFIXES = (".jsonl", ".ndjson", ".json")
_RECORD_FIRST = re.compile(r'\s*+(?:\[\s*+)?\{\s*+"[^"\r\n]*+"\s*+:')
_NOT_BY_LINES = re.compile(r'\s*+(?:\[|\{[ \t]*+[\r\n]\s*+")')
_BETWEEN_RECORDS = re.compile(r"[\s,\ufeff]*+")
_NO_TAG_FIRST = re.compile(r"\s*+[^<]")
_BLOCK = 2**18
_DEEPEST_WRAPPING = 3
_WORDS_OF_A_POST, _WORDS_OF_A_STORY = 5, 20
_SHAPE = 'Each record must be like {"id": "a", "text": "Ann hurt herself."}.'
_decoder = json.JSONDecoder(strict=False)


def is_json(source: Input) -> bool:
    """A response has its input's name, but starts with a tag."""
    return bool(
        _RECORD_FIRST.match(source.opening) or (source.suffix in _SUFFIXES and _NO_TAG_FIRST.match(source.opening))
    )


def json_articles(source: Input) -> Iterator[Extracted | InputError]:
    unit, values = ("record", _values(source)) if _NOT_BY_LINES.match(source.opening) else ("line", _lines(source))
    for number, value in values:
        if isinstance(value, InputError):
            yield at(f"{source.name}, {unit} {number}", value)
        elif not isinstance(value, dict):
            yield at(f"{source.name}, {unit} {number}", InputError("broken-json", "This is not a JSON object.", _SHAPE))
        else:
            yield from (
                record_article(each, source.name, unit, number, source.settings) for each in _unwrapped(value, source)
            )


def _unwrapped(record: dict[str, Any], source: Input) -> list[dict[str, Any]]:
    """Services wrap their records, as in `{"total": 2, "articles": [...]}`."""
    if rows := _rows_of_columns(record, source):
        return rows
    if has_text(record, source.settings) or _has_a_story(record):
        return [record]
    lists = list(_record_lists(record, source, _DEEPEST_WRAPPING))
    return lists[0] if len(lists) == 1 else _keyed_records(record, source) or [record]


def _keyed_records(table: dict[str, Any], source: Input) -> list[dict[str, Any]]:
    """In `{"a1": {"text": "..."}}` the key is the identifier, unless the record has its own."""
    if all(isinstance(each, dict) and has_text(each, source.settings) for each in table.values()):
        return [{IDENTIFIERS[-1]: key, **each} for key, each in table.items()]
    return []


def _rows_of_columns(table: dict[str, Any], source: Input) -> list[dict[str, Any]]:
    """pandas writes a table by its columns, as in `{"text": {"0": "...", "1": "..."}}`."""
    if not all(isinstance(column, dict) for column in table.values()):
        return []
    wanted = text_fields(source.settings)
    rows: dict[str, Any] = next((column for name, column in table.items() if field_name(name) in wanted), {})
    if not all(map(str.isdigit, rows)):
        return []
    return [{name: column.get(row) for name, column in table.items()} for row in rows]


def _has_a_story(record: dict[str, Any]) -> bool:
    """A post whose text has an unusual name is no wrapping around its comments."""
    has_identifier = any(field_name(name) in IDENTIFIERS for name in record)
    least = _WORDS_OF_A_POST if has_identifier else _WORDS_OF_A_STORY
    return any(isinstance(value, str) and value.count(" ") + 1 >= least for value in record.values())


def _record_lists(wrapping: dict[str, Any], source: Input, depth: int) -> Iterator[list[dict[str, Any]]]:
    for value in wrapping.values():
        if isinstance(value, dict) and depth > 1 and not _has_a_story(value):
            yield from _record_lists(value, source, depth - 1)
        elif (
            isinstance(value, list)
            and value
            and all(isinstance(each, dict) for each in value)
            and has_text(value[0], source.settings)
        ):
            yield value


def _lines(source: Input) -> Iterator[tuple[int, Any]]:
    for number, line in enumerate(source.lines("utf-8"), 1):
        try:
            check_characters(line)
            _check_bytes(line, source)
            position = _skip(line, 0)
            while position < len(line):  # Joined files may lack a line end between them.
                value, position = _decoder.raw_decode(line, position)
                yield number, value
                position = _skip(line, position)
        except InputError as error:
            yield number, error
        except (ValueError, RecursionError) as error:
            yield number, _not_json(error)


def _values(source: Input) -> Iterator[tuple[int, Any]]:
    """The values one after another, and of an array its items. Nothing after a broken one can be trusted."""
    pieces = source.pieces(_BLOCK, "utf-8")
    text, position, number, in_array = "", 0, 1, False

    def read_more() -> bool:
        nonlocal text, position
        parts, wanted = [text[position:]], max(len(text) - position, _BLOCK)
        while wanted > 0 and (piece := next(pieces, "")):
            parts.append(piece)
            wanted -= len(piece)
        text, position = "".join(parts), 0
        return len(parts) > 1

    while (position := _skip(text, position)) < len(text) or read_more():
        if (position := _skip(text, position)) == len(text):
            continue
        if text[position] == "[]"[in_array]:
            position, in_array = position + 1, not in_array
            continue
        try:
            value, end = _decoder.raw_decode(text, position)
        except (ValueError, RecursionError) as error:
            if len(text) - position <= MAX_ARTICLE_CHARACTERS and read_more():
                continue
            yield number, _broken_rest(text[position:], error)
            return
        try:
            _check_bytes(text[position:end], source)
            yield number, _as_record(value, source) if in_array else value
        except InputError as error:
            yield number, error
        position, number = end, number + 1
    if in_array:
        yield number, InputError("broken-json", "The file ends inside its array.", "Fetch or write it again.")


def _as_record(item: Any, source: Input) -> Any:
    return {text_fields(source.settings)[0]: item} if isinstance(item, str) and source.suffix == ".json" else item


def _skip(text: str, position: int) -> int:
    return _BETWEEN_RECORDS.match(text, position).end()  # type: ignore[union-attr]


def _check_bytes(text: str, source: Input) -> None:
    if not source.settings.encoding and has_stray_bytes(text):
        raise InputError(
            "wrong-encoding",
            "This is not UTF-8, as JSON must be.",
            "Mend it, or name the file's encoding with --encoding.",
        )


def _broken_rest(rest: str, error: Exception) -> InputError:
    try:
        if isinstance(error, json.JSONDecodeError) and (
            error.msg.startswith("Unterminated") or error.pos > len(error.doc) - 9
        ):
            check_characters(rest)
    except InputError as too_long:
        return too_long
    return _not_json(error, " The rest of the file is not read.")


def _not_json(error: Exception, consequence: str = "") -> InputError:
    return InputError("broken-json", f"This is not JSON ({getattr(error, 'msg', error)}).{consequence}", _SHAPE)

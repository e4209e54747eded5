"""The CSV of mentions. It holds no text of its own, so it can be scored only as a response."""

import csv
import io
import re
from itertools import islice
from pathlib import PurePath
from typing import NamedTuple
from urllib.parse import unquote

from ..errors import InputError
from ..layers.marked import MarkedDocument, Mention
from .characters import lines_of

COLUMNS = ("doc", "chain", "start", "end", "text", "kind", "type", "layer", "rule", "probability")
_NEEDED = COLUMNS[:5]
_MOST_LINES_ABOVE_HEADER = 10
# What a spreadsheet would run as a formula, or turn into a number or a date.
_NOT_TEXT = re.compile(r"[=+\-@']|[\W\d]*\d[\W\d]*(?:[eE][+-]?\d+)?$")


def as_text(words: str) -> str:
    """On one line, and after an apostrophe where a spreadsheet would take it for something else."""
    line = " ".join(words.split())
    return f"'{line}" if _NOT_TEXT.match(line) else line


def as_identifier(name: str) -> str:
    """As it is, so that it can be joined with other tables, unless a spreadsheet would run it."""
    line = " ".join(name.split())
    return f"'{line}" if line.startswith(tuple("=+-@'")) else line


class Header(NamedTuple):
    line: int
    delimiter: str
    places: list[int]
    """Where the needed columns stand."""


def table_header(content: str) -> Header | None:
    """A spreadsheet may have changed the separator and the order of the columns, or put a title above them."""
    for line, row in enumerate(islice(lines_of(content), _MOST_LINES_ABOVE_HEADER + 1), 1):
        for delimiter in ",;\t":
            names = [name.strip(' "').lower() for name in row.split(delimiter)]
            if set(_NEEDED).issubset(names):
                return Header(line, delimiter, list(map(names.index, _NEEDED)))
    return None


def read_mention_table(content: str, file: str, header: Header) -> list[MarkedDocument]:
    lines = islice(io.StringIO(content, newline=""), header.line, None)
    rows = csv.reader(lines, delimiter=header.delimiter, skipinitialspace=True)
    articles: dict[str, tuple[list[Mention], list[str]]] = {}
    try:
        for row in filter(any, rows):
            doc, chain, start, end, text = (row[place] if place < len(row) else "" for place in header.places)
            mentions, texts = articles.setdefault(doc.removeprefix("'"), ([], []))
            mentions.append(Mention(int(start), int(end), int(chain)))
            texts.append(text.removeprefix("'"))
    except (ValueError, csv.Error) as error:
        advice = "Each row needs a doc, whole numbers for chain, start and end, and a text."
        raise InputError("broken-table", f"{file}, line {header.line + rows.line_num}: {error}.", advice) from error
    return [
        MarkedDocument(doc, "\n".join(texts), mentions, "csv", file)
        for doc, (mentions, texts) in (articles or {unquote(PurePath(file).stem): ([], [])}).items()
    ]

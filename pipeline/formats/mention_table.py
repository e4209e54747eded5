"""The CSV of mentions. It holds no text of its own, so it can be scored only as a response."""

import csv
import io
import re
from pathlib import PurePath
from urllib.parse import unquote

from ..errors import InputError
from .marked import MarkedDocument, Mention

COLUMNS = ("doc", "chain", "start", "end", "text", "kind", "type", "layer", "rule", "probability")
HEADER = re.compile(r'\s*"?doc"?([,;\t])"?chain"?\1"?start"?\1"?end"?\1"?text', re.IGNORECASE)
# What a spreadsheet would run as a formula, or turn into a number or a date.
_NOT_TEXT = re.compile(r"[=+\-@']|[\W\d]*\d[\W\d]*(?:[eE][+-]?\d+)?$")


def as_text(words: str) -> str:
    """On one line, and after an apostrophe where a spreadsheet would take it for something else."""
    line = " ".join(words.split())
    return f"'{line}" if _NOT_TEXT.match(line) else line


def read_mention_table(content: str, file: str, delimiter: str) -> list[MarkedDocument]:
    rows = csv.reader(io.StringIO(content.lstrip(), newline=""), delimiter=delimiter)
    articles: dict[str, tuple[list[Mention], list[str]]] = {}
    try:
        next(rows)
        for doc, chain, start, end, text, *_ in filter(any, rows):
            mentions, texts = articles.setdefault(doc.removeprefix("'"), ([], []))
            mentions.append(Mention(int(start), int(end), int(chain)))
            texts.append(text.removeprefix("'"))
    except (ValueError, csv.Error) as error:
        advice = "Each row needs a doc, whole numbers for chain, start and end, and a text."
        raise InputError("broken-table", f"{file}, line {rows.line_num}: {error}.", advice) from error
    return [
        MarkedDocument(doc, "\n".join(texts), mentions, "csv", file)
        for doc, (mentions, texts) in (articles or {unquote(PurePath(file).stem): ([], [])}).items()
    ]

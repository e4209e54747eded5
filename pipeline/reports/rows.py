"""Gives a table to the user: as lines to read, as JSON Lines or as a CSV file."""

import csv
import io
import json
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

import click

from ..errors import UsageError
from ..exports.folder import refuse_to_overwrite, write_files
from ..formats.mention_table import as_identifier, as_text
from .terminal import counted

_OTHER_FORMATS = (".json", ".jsonl", ".ndjson", ".tsv", ".xls", ".xlsx", ".ods", ".parquet")


def deliver(
    rows: Iterable[Any],
    columns: Sequence[str],
    line: Callable[[Any], str],
    as_json: bool,
    out: Path | None,
    overwrite: bool,
) -> None:
    if out:
        if out.suffix.lower() in _OTHER_FORMATS:
            advice = "End its name in .csv, which a spreadsheet opens. For JSON Lines, use `--json > FILE`."
            raise UsageError("bad-option", f"--out writes CSV, but {out} is named as another format.", advice)
        rows = list(rows)
        files = [(out, _csv(rows, columns).encode(errors="replace"))]
        if not overwrite:
            refuse_to_overwrite(files)
        write_files(files, out.parent)
        click.echo(f"Wrote {counted(len(rows), 'row')} to {out}", err=as_json)
    if as_json or not out:
        for row in rows:
            print(json.dumps(row._asdict()) if as_json else line(row))


def _csv(rows: Iterable[Any], columns: Sequence[str]) -> str:
    # Without the byte-order mark, Excel would not read the file as UTF-8.
    buffer = io.StringIO()
    buffer.write("\ufeff")
    writer = csv.writer(buffer)
    writer.writerow(columns)
    writer.writerows(map(_cell, columns, row) for row in rows)
    return buffer.getvalue()


def _cell(column: str, value: Any) -> Any:
    if isinstance(value, int):
        return value
    return (as_identifier if column.startswith("doc") else as_text)(
        "; ".join(value) if isinstance(value, list) else value
    )

"""The texts of the reference data that can be labelled."""

import csv
import io
import json
from functools import cache

from ..corpora.files import data_path, unpacked_text


@cache
def texts_of(source: str) -> dict[str, str]:
    """By identifier. `source` is a file below `corpora/`, or a folder of text files below the reference data."""
    if source.endswith(".tsv.xz"):
        rows = csv.DictReader(io.StringIO(unpacked_text(source)), delimiter="\t", quoting=csv.QUOTE_NONE)
        return {row["ID"]: row["Text"] for row in rows}
    if source.endswith(".xz"):
        records = map(json.loads, unpacked_text(source).rstrip("\n").split("\n"))
        return {record["id"]: record["text"] for record in records}
    return {path.stem: path.read_bytes().decode() for path in sorted(data_path(source).glob("*.txt"))}

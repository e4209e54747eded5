"""From a file, a folder or a run to documents with their mentions. A file's format is told by its content."""

import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import ValidationError

from ..errors import InputError, UsageError
from ..formats import mention_table
from ..formats.brat import read_brat
from ..formats.cluster_lines import mentions_of, read_cluster_lines, records
from ..formats.decoding import decode, unpack
from ..formats.folders import find_inputs
from ..formats.json_lines import is_json_lines
from ..formats.muc_key import articles_of, read_muc_key
from ..formats.naming import naming
from ..formats.response import response_name
from ..formats.settings import ReaderSettings
from ..formats.source import file_bytes, read_file, unpacked_name
from ..formats.token_files import token_format
from ..layers.marked import MarkedDocument
from ..run_folder import CHAINS_FILE, RESPONSES, is_run_folder, read_manifest, warn_of_failures

Side = str | os.PathLike[str] | MarkedDocument | Iterable[MarkedDocument]

_JSON_OBJECT = re.compile(r'\s*\{\s*"')
_WITH_BRAT = ("*", "*.ann")
_COREF_END = re.compile("</(?i:coref)>")


class Loaded(NamedTuple):
    documents: list[MarkedDocument]
    failures: list[InputError]


def load(sides: Sequence[Side], encoding: str | None = None, reader: ReaderSettings | None = None) -> list[Loaded]:
    """Read each side. If one is a run, all are read with its reader settings, so that they have the same articles."""
    runs = [run for side in sides if isinstance(side, str | os.PathLike) and (run := _run_around(Path(side)))]
    settings = _reader_settings(runs[-1] if runs else None, encoding, reader)
    return [_load_side(side, settings) for side in sides]


def _load_file(path: Path, settings: ReaderSettings) -> Loaded:
    file, suffix = str(path), Path(unpacked_name(path.name)).suffix.lower()
    if path.suffix.lower() == ".conf" or (path.suffix.lower() == ".txt" and path.with_suffix(".ann").is_file()):
        return Loaded([], [])  # brat's configuration, or a text that is read with its annotations
    content, encoding = _decoded(path, settings)
    if path.suffix.lower() == ".ann":
        return Loaded([read_brat(content, _decoded(path.with_suffix(".txt"), settings)[0], file)], [])
    if header := mention_table.table_header(content):
        return Loaded(mention_table.read_mention_table(content, file, header), [])
    if is_json_lines(content, suffix) or (_JSON_OBJECT.match(content) and not _COREF_END.search(content)):
        return Loaded(read_cluster_lines(content, file), [])
    if columns := token_format(content, suffix):
        return Loaded(columns.read(content, file, 1), [])
    if suffix == ".csv" and not _COREF_END.search(content):
        advice = "Put the names doc, chain, start, end and text in one row above the mentions."
        raise InputError("broken-table", f"{file}: The table has no header.", advice)
    source = read_file(path, file, settings.model_copy(update={"encoding": encoding}))
    return Loaded(read_muc_key(source, file), source.failures)


def _decoded(path: Path, settings: ReaderSettings) -> tuple[str, str]:
    """The content and its encoding."""
    with naming(str(path)):
        return decode(unpack(file_bytes(path))[0], settings.encoding)[:2]


def _load_side(side: Side, settings: ReaderSettings) -> Loaded:
    if not isinstance(side, str | os.PathLike):
        return Loaded([side] if isinstance(side, MarkedDocument) else list(side), [])
    path = Path(side)
    if is_run_folder(run := path.parent if path.name == CHAINS_FILE else path):
        return _load_run(run)
    loaded = Loaded([], [])
    for file in find_inputs([path], _WITH_BRAT, is_run_folder=is_run_folder).files:
        try:
            documents, failures = _load_file(file.path, settings)
        except InputError as error:
            documents, failures = [], [error]
        loaded.documents.extend(documents)
        loaded.failures.extend(failures)
    return loaded


def _load_run(run: Path) -> Loaded:
    """The chains come from `chains.jsonl`, which knows their rules, and the text from the responses."""
    chains_file = run / CHAINS_FILE
    if not chains_file.is_file():
        raise UsageError(
            "unfinished-run", f"The run in {run} has no {CHAINS_FILE}.", "Run `mucoref run` into it again."
        )
    warn_of_failures(run)
    settings, loaded = _reader_settings(run, None), Loaded([], [])
    lines = records(chains_file.read_bytes().decode("utf-8-sig", "replace"), str(chains_file), "source")
    for name, of_one_file in groupby(lines, key=lambda line: line[1]["source"]):
        try:
            loaded.documents.extend(_run_articles(run, name, list(of_one_file), settings))
        except InputError as error:
            loaded.failures.append(error)
    return loaded


def _run_articles(
    run: Path, name: str, lines: Sequence[tuple[int, dict[str, Any]]], settings: ReaderSettings
) -> list[MarkedDocument]:
    path, chains_file = run / RESPONSES / response_name(name), str(run / CHAINS_FILE)
    if all(isinstance(record.get("text"), str) for _, record in lines):
        return [_extracted_article(record, chains_file, line) for line, record in lines]
    source = read_file(path, str(path), settings.model_copy(update={"encoding": lines[0][1].get("encoding")}))
    if len(source.articles) != len(lines):
        problem = f"{path} does not hold the articles that {chains_file} lists."
        raise InputError("damaged-run", problem, "Run `mucoref run` into the folder again.")
    return [
        replace(document, format="run", mentions=mentions_of(record, document.text, article.offset, chains_file, line))
        for (line, record), article, document in zip(
            lines, source.articles, articles_of(source, str(path)), strict=True
        )
    ]


def _extracted_article(record: dict[str, Any], chains_file: str, line: int) -> MarkedDocument:
    mentions = mentions_of(record, record["text"], 0, chains_file, line)
    return MarkedDocument(record["doc"], record["text"], mentions, "run", chains_file, line)


def _run_around(path: Path) -> Path | None:
    return next(filter(is_run_folder, [path, *path.resolve().parents]), None)


def _reader_settings(run: Path | None, encoding: str | None, reader: ReaderSettings | None = None) -> ReaderSettings:
    recorded = read_manifest(run).get("pipeline", {}).get("reader", {}) if run else {}
    recorded |= reader.model_dump(exclude_defaults=True) if reader else {}
    try:
        return ReaderSettings.model_validate(recorded | ({"encoding": encoding} if encoding else {}))
    except ValidationError as error:
        problem = f"A reader setting is wrong: {error.errors()[0]['msg']}."
        raise UsageError("bad-setting", problem, "Check --encoding, and `pipeline.reader` in run.json.") from error

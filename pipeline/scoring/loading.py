"""From a file, a folder or a run to documents with their mentions. A file's format is told by its content."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import ValidationError

from ..errors import InputError, UsageError
from ..formats.archives import Unpacker, Unreadable
from ..formats.cluster_lines import mentions_of, records
from ..formats.folders import InputFile, Inputs, find_inputs
from ..formats.inputs import Input
from ..formats.muc_key import articles_of, read_muc_key
from ..formats.naming import at
from ..formats.response import response_name
from ..formats.settings import ReaderSettings
from ..formats.source import joined, naming_errors, read_as, read_response
from ..formats.table import key_format
from ..layers.marked import MarkedDocument
from ..run_folder import CHAINS_FILE, RESPONSES, is_run_folder, read_manifest, warn_of_failures

Side = str | os.PathLike[str] | MarkedDocument | Iterable[MarkedDocument]

_WITH_BRAT = ("*", "*.ann")


class Loaded(NamedTuple):
    documents: list[MarkedDocument]
    failures: list[InputError]


def load(sides: Sequence[Side], encoding: str | None = None, reader: ReaderSettings | None = None) -> list[Loaded]:
    """Read each side. If one is a run, all are read with its reader settings, so that they have the same articles."""
    runs = list(filter(None, map(run_around, sides)))
    settings = _reader_settings(runs[-1] if runs else None, encoding, reader)
    return [_load_side(side, settings) for side in sides]


def _load_file(path: Path, settings: ReaderSettings) -> Iterator[Loaded]:
    """The file, or each file of an archive."""
    if path.suffix.lower() == ".conf" or (path.suffix.lower() == ".txt" and path.with_suffix(".ann").is_file()):
        return  # brat's configuration, or a text that is read with its annotations
    for source in Unpacker(settings, partial(Inputs([], []).leaves_out, InputFile(path, ""))).open(path, str(path)):
        try:
            yield Loaded([], [source.error]) if isinstance(source, Unreadable) else _load_key(source)
        except InputError as error:
            yield Loaded([], [error])


def _load_key(source: Input) -> Loaded:
    with naming_errors(source):
        format = key_format(source)
        if format.read_key:
            return Loaded(format.read_key(source), [at(source.name, source.cut_off)] if source.cut_off else [])
    file = joined(source.name, read_as(format, source))
    return Loaded(read_muc_key(file, source.name), file.failures)


def _load_side(side: Side, settings: ReaderSettings) -> Loaded:
    if not isinstance(side, str | os.PathLike):
        return Loaded([side] if isinstance(side, MarkedDocument) else list(side), [])
    path = Path(side)
    if is_run_folder(run := path.parent if path.name == CHAINS_FILE else path):
        return _load_run(run)
    if path.suffix.lower() == ".txt" and path.is_file() and path.with_suffix(".ann").is_file():
        path = path.with_suffix(".ann")
    loaded = Loaded([], [])
    for file in find_inputs([path], _WITH_BRAT, is_run_folder=is_run_folder).files:
        for documents, failures in _load_file(file.path, settings):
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
    source = read_response(path, str(path), lines[0][1].get("encoding"), settings)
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


def run_around(side: Side) -> Path | None:
    if not isinstance(side, str | os.PathLike):
        return None
    path = Path(side)
    return next(filter(is_run_folder, [path, *path.resolve().parents]), None)


def _reader_settings(run: Path | None, encoding: str | None, reader: ReaderSettings | None = None) -> ReaderSettings:
    recorded = read_manifest(run).get("pipeline", {}).get("reader", {}) if run else {}
    recorded |= reader.model_dump(exclude_defaults=True) if reader else {}
    try:
        return ReaderSettings.model_validate(recorded | ({"encoding": encoding} if encoding else {}))
    except ValidationError as error:
        problem = f"A reader setting is wrong: {error.errors()[0]['msg']}."
        raise UsageError("bad-setting", problem, "Check --encoding, and `pipeline.reader` in run.json.") from error

"""Writes a run's results as they arrive: responses, `chains.jsonl`, the list of shards and the summary."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any, BinaryIO

from ..errors import InputError
from ..formats.folders import InputFile
from ..formats.response import place, response_bytes, response_name
from ..formats.source_file import SourceFile
from ..results import Mention
from .earlier import Earlier, Record
from .intake import Entry
from .responses import Responses
from .task import Effort, ShardResult

Clusters = list[list[tuple[int, int]]]
_KEPT: Record = {"kept": True}
_to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class Output:
    """What fails never takes the place of an earlier run's good result."""

    def __init__(self, responses: Responses, chains: BinaryIO, shards: BinaryIO, earlier: Earlier) -> None:
        self.responses, self.chains, self.shards, self.earlier = responses, chains, shards, earlier
        self.documents = self.words = 0
        self.efforts: dict[str, Effort] = defaultdict(Effort)
        self.failed: list[dict[str, Any]] = []
        self.layer_files: dict[str, str] = {}
        self.identities: set[str] = set()
        """The workers'. They differ from the run's own if an annotator was edited while they started."""
        self._file_clusters: list[Clusters] = []

    def unreadable(self, source: InputFile, error: InputError) -> None:
        self._add_failures(source, [error], kept=self.responses.keep(response_name(source.name)))

    def opened(self, source: InputFile, file: SourceFile) -> None:
        kept = bool(file.failures) and not file.articles and self.responses.keep(response_name(source.name))
        self._add_failures(source, file.failures, kept)
        if not file.articles and not kept:
            self.responses.write(response_name(source.name), response_bytes(file, []))

    def add(self, entries: Sequence[Entry], result: ShardResult) -> None:
        good = {index: self.earlier.good_record(entries[index]) for index, _, _ in result.failures}
        for index, (entry, mentions) in enumerate(zip(entries, result.mentions, strict=True)):
            if record := good.get(index):
                self._add_article(entry, record | _KEPT)
            else:
                self._add_article(entry, _record(entry, mentions) | ({"failed": True} if index in good else {}))
        for index, layer, cause in result.failures:
            failure = {"source": entries[index].input.name, "doc": entries[index].doc, "layer": layer, "cause": cause}
            self.failed.append(failure | (_KEPT if good[index] else {}))
        for layer, effort in result.efforts.items():
            total = self.efforts[layer]
            total.computed += effort.computed
            total.reused += effort.reused
            total.seconds += effort.seconds
        self.documents += len(entries)
        self.words += result.words
        self.layer_files |= result.files
        self.identities.add(result.identity)
        if result.fingerprints:
            docs, offsets = [entry.doc for entry in entries], [entry.article.offset for entry in entries]
            _write_line(self.shards, {"docs": docs, "offsets": offsets, "layers": result.fingerprints})

    def summary(self, skipped: Sequence[str]) -> dict[str, Any]:
        return {
            "documents": self.documents,
            "words": self.words,
            # Files are read ahead of the workers, so the order of arrival would depend on their number.
            "failed": sorted(self.failed, key=lambda failure: (failure["source"], "doc" in failure)),
            "skipped": list(skipped),
            "layers": {name: asdict(each) | {"seconds": round(each.seconds, 3)} for name, each in self.efforts.items()},
        }

    def _add_failures(self, source: InputFile, errors: Sequence[InputError], kept: bool) -> None:
        self.failed += [{"source": source.name, "cause": str(error)} | (_KEPT if kept else {}) for error in errors]

    def _add_article(self, entry: Entry, record: Record) -> None:
        _write_line(self.chains, record)
        self._file_clusters.append(record["clusters"])
        if entry.article is entry.file.articles[-1]:
            write = self.responses.write if entry.file.is_last else self.responses.begin
            write(response_name(entry.input.name), response_bytes(entry.file, self._file_clusters))
            self._file_clusters = []


def _record(entry: Entry, mentions: Sequence[Mention]) -> Record:
    spans = [(each.start, each.end, each.min_start, each.min_end, each.chain) for each in mentions]
    placed: dict[int, list[tuple[tuple[int, int], Mention]]] = defaultdict(list)
    for mention, span in zip(mentions, place(entry.file, entry.article, spans), strict=True):
        if span:
            placed[mention.chain].append((span, mention))
    chains = [sorted(chain) for chain in placed.values()]
    clusters = [[span for span, _ in chain] for chain in chains]
    record = {"doc": entry.doc, "source": entry.input.name, "encoding": entry.file.encoding, "clusters": clusters}
    if entry.file.is_extracted:  # No file holds the text that the offsets count.
        record["text"] = entry.article.text.source
    return record | {"mentions": [[_details(entry, each) for _, each in chain] for chain in chains]}


def _details(entry: Entry, mention: Mention) -> dict[str, Any]:
    offset, (start, end) = entry.article.offset, entry.article.text.source_span(*mention.head)
    details: dict[str, Any] = {
        "text": mention.text,
        "head": (offset + start, offset + end),
        "kind": mention.kind,
        "type": mention.type,
        "layer": mention.layer,
        "rule": mention.rule,
    }
    if mention.probability is not None:
        details["probability"] = mention.probability
    return details


def _write_line(file: BinaryIO, record: dict[str, Any]) -> None:
    file.write(_to_json(record).encode() + b"\n")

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
from .intake import Entry
from .responses import Responses
from .task import Effort, ShardResult

Clusters = list[list[tuple[int, int]]]


class Output:
    def __init__(self, responses: Responses, chains: BinaryIO, shards: BinaryIO) -> None:
        self.responses, self.chains, self.shards = responses, chains, shards
        self.documents = self.words = 0
        self.efforts: dict[str, Effort] = defaultdict(Effort)
        self.failed: list[dict[str, str]] = []
        self._file_clusters: list[Clusters] = []

    def unreadable(self, source: InputFile, error: InputError) -> None:
        self.failed.append({"source": source.name, "cause": str(error)})
        self.responses.discard(response_name(source.name))

    def opened(self, source: InputFile, file: SourceFile) -> None:
        self.failed += [{"source": source.name, "cause": str(error)} for error in file.failures]
        if not file.articles:
            self.responses.write(response_name(source.name), response_bytes(file, []))

    def add(self, entries: Sequence[Entry], result: ShardResult) -> None:
        for entry, mentions in zip(entries, result.mentions, strict=True):
            self._add_article(entry, mentions)
        for index, layer, cause in result.failures:
            entry = entries[index]
            self.failed.append({"source": entry.input.name, "doc": entry.doc, "layer": layer, "cause": cause})
        for layer, effort in result.efforts.items():
            total = self.efforts[layer]
            total.computed += effort.computed
            total.reused += effort.reused
            total.seconds += effort.seconds
        self.documents += len(entries)
        self.words += result.words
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

    def _add_article(self, entry: Entry, mentions: Sequence[Mention]) -> None:
        spans = [(each.start, each.end, each.min_start, each.min_end, each.chain) for each in mentions]
        placed: dict[int, list[tuple[tuple[int, int], Mention]]] = defaultdict(list)
        for mention, span in zip(mentions, place(entry.file, entry.article, spans), strict=True):
            if span:
                placed[mention.chain].append((span, mention))
        chains = [sorted(chain) for chain in placed.values() if len(chain) > 1]
        clusters = [[span for span, _ in chain] for chain in chains]
        record = {"doc": entry.doc, "source": entry.input.name, "encoding": entry.file.encoding, "clusters": clusters}
        if entry.file.is_extracted:  # No file holds the text that the offsets count.
            record["text"] = entry.article.text.source
        _write_line(
            self.chains, record | {"mentions": [[_details(entry, each) for _, each in chain] for chain in chains]}
        )
        self._file_clusters.append(clusters)
        if entry.article is entry.file.articles[-1]:
            write = self.responses.write if entry.file.is_last else self.responses.begin
            write(response_name(entry.input.name), response_bytes(entry.file, self._file_clusters))
            self._file_clusters = []


def _details(entry: Entry, mention: Mention) -> dict[str, Any]:
    head = [entry.article.offset + offset for offset in entry.article.text.source_span(*mention.head)]
    details = {"text": mention.text, "head": head, "kind": mention.kind, "type": mention.type}
    cause = {"layer": mention.layer, "rule": mention.rule}
    return details | cause | ({} if mention.probability is None else {"probability": mention.probability})


def _write_line(file: BinaryIO, record: dict[str, Any]) -> None:
    file.write(json.dumps(record, separators=(",", ":")).encode() + b"\n")

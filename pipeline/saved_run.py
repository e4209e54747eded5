"""Opens a finished run. Only data is read: no annotator is loaded."""

import json
from collections.abc import Collection, Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

from .errors import InputError, UsageError, choices_advice
from .layers import Layer, Shard
from .layers.schema import TEXT
from .layers.store import LayerStore
from .layers.text_layer import article_texts
from .results import ArticleResult
from .run_folder import CHAINS_FILE, SHARDS_FILE, SUMMARY, read_manifest, warn_of_failures

_RUN_AGAIN = "Run `mucoref run` into it again: what is intact will be reused."


class SavedRun:
    def __init__(self, path: str | Path) -> None:
        self.path = Path(path)
        self.manifest = read_manifest(self.path)
        if not (self.path / SUMMARY).is_file():
            raise UsageError("unfinished-run", f"The run in {self.path} has not finished.", _RUN_AGAIN)
        warn_of_failures(self.path)

    def __repr__(self) -> str:
        return f"<Run {str(self.path)!r}: {len(self)} articles>"

    @cached_property
    def summary(self) -> dict[str, Any]:
        """The content of `summary.json`: `documents`, `words`, `failed`, `skipped` and `layers`."""
        return json.loads((self.path / SUMMARY).read_bytes())

    @property
    def docs(self) -> list[str]:
        """Each article's `doc`, in input order."""
        return [doc for record in self.shard_records() for doc in record["docs"]]

    def __fspath__(self) -> str:
        return str(self.path)

    def __contains__(self, doc: object) -> bool:
        return any(doc in record["docs"] for record in self.shard_records())

    def __len__(self) -> int:
        return self.summary["documents"]

    def __iter__(self) -> Iterator[ArticleResult]:
        for docs, shard in self.shards():
            yield from (ArticleResult(doc, shard, index) for index, doc in enumerate(docs))

    def __getitem__(self, doc: str) -> ArticleResult:
        for record in self.shard_records():
            if doc in record["docs"]:
                return ArticleResult(doc, self.load_shard(record), record["docs"].index(doc))
        docs = self.docs
        advice = choices_advice(str(doc), docs) if 0 < len(docs) <= 20 else "Each `doc` is listed in its chains.jsonl."
        raise UsageError("unknown-article", f"{self.path} has no article '{doc}'.", advice)

    def offset_in_source(self, doc: str) -> int:
        """Where the article's own source starts in its file."""
        return next(each["offsets"][each["docs"].index(doc)] for each in self.shard_records() if doc in each["docs"])

    def sources(self) -> dict[str, str]:
        """Returns a dictionary from each `doc` to its file's path below the input folder."""
        with (self.path / CHAINS_FILE).open("rb") as lines:
            return {record["doc"]: record["source"] for record in map(json.loads, lines)}

    def shards(self) -> Iterator[tuple[list[str], Shard]]:
        """Each shard's `doc`s and layers, one shard in memory at a time."""
        return ((record["docs"], self.load_shard(record)) for record in self.shard_records())

    def shard_records(self) -> Iterator[dict[str, Any]]:
        """For each shard: its `docs`, their `offsets` in their files, and the fingerprint of each of its `layers`."""
        with (self.path / SHARDS_FILE).open("rb") as lines:
            yield from map(json.loads, lines)

    def load_shard(self, record: dict[str, Any], only: Collection[str] | None = None) -> Shard:
        """One of `shard_records`, with all its layers or only these."""
        wanted = (name for name in record["layers"] if only is None or name in only or name == TEXT)
        layers = {name: self._load_layer(name, record["layers"][name]) for name in wanted}
        return Shard(article_texts(layers.pop(TEXT)), layers)

    def _load_layer(self, name: str, fingerprint: str) -> Layer:
        store = LayerStore(self.path)
        if (stored := store.load(name, fingerprint)) is None:
            raise InputError("damaged-layer", f"{store.path(name, fingerprint)} is missing or damaged.", _RUN_AGAIN)
        return stored.layer

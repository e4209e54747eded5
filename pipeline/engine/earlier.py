"""What a run folder holds from the run before: to count it, to keep it without its files, and to fall back on it."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..formats.file_names import folders_of
from ..formats.folders import InputFile
from ..formats.plain import plain_article
from ..formats.response import response_name
from ..formats.settings import ReaderSettings
from ..formats.source import read_response
from ..formats.source_file import SourceArticle, SourceFile
from ..layers import ArticleText
from ..layers.schema import TEXT
from ..layers.store import LayerStore
from ..layers.text_layer import article_texts
from ..run_folder import CHAINS_FILE, RESPONSES, SHARDS_FILE
from .intake import Entry

Record = dict[str, Any]
_ARTICLES_A_PART = 100


class Earlier:
    """Nothing is read until it is asked for. The files read here are replaced only when a run ends."""

    def __init__(self, run: Path) -> None:
        self.run = run
        self._texts = lru_cache(maxsize=1)(self._load_texts)

    @cached_property
    def docs(self) -> dict[str, dict[str, int]]:
        """For each source, its articles and where their lines start in `chains.jsonl`."""
        docs: dict[str, dict[str, int]] = defaultdict(dict)
        for position, record in _records(self.run / CHAINS_FILE):
            docs[record["source"]][record["doc"]] = position
        return dict(docs)

    def sources(self, file: str) -> list[str]:
        """The file itself or, of an archive, the files in it."""
        return [file] if file in self.docs else self._members.get(response_name(file), [])

    def record(self, source: str, doc: str) -> Record | None:
        if (position := self.docs.get(source, {}).get(doc)) is None:
            return None
        with (self.run / CHAINS_FILE).open("rb") as lines:
            lines.seek(position)
            return json.loads(lines.readline())

    def good_record(self, entry: Entry) -> Record | None:
        """The article's line, if nothing failed in making it and its mentions still stand where they stood."""
        record = self.record(entry.input.name, entry.doc)
        if not record or record.get("failed") or not record["clusters"]:
            return None
        text, offset = entry.article.text, entry.article.offset
        for spans, mentions in zip(record["clusters"], record["mentions"], strict=True):
            for (start, end), mention in zip(spans, mentions, strict=True):
                is_inside = offset <= start < end <= offset + len(text.source)
                span = text.text_span(start - offset, end - offset) if is_inside else None
                if not span or text.text[slice(*span)] not in mention["text"]:  # in XML, a span may have shrunk
                    return None
        return record | ({"text": text.source} if entry.file.is_extracted else {})

    def files(
        self, file: str, settings: ReaderSettings, on_failure: Callable[[InputFile, InputError], None]
    ) -> Iterator[tuple[InputFile, SourceFile]]:
        """An input that is gone, as it was read: from its response, or where that is another format from its layers."""
        for source in self.sources(file):
            docs, response = list(self.docs[source]), InputFile(self.run / RESPONSES / response_name(source), source)
            first = self.record(source, docs[0]) or {}
            if "text" in first:
                for start in range(0, len(docs), _ARTICLES_A_PART):
                    articles = [self._article(source, doc) for doc in docs[start : start + _ARTICLES_A_PART]]
                    part = SourceFile(source, articles, [], first["encoding"], False, is_extracted=True)
                    is_last = start + _ARTICLES_A_PART >= len(docs)
                    yield response, replace(part, is_last=is_last, share=len(articles) / len(docs))
                continue
            try:
                yield response, read_response(response.path, source, first.get("encoding"), settings)
            except InputError as error:
                on_failure(response, error)

    def _article(self, source: str, doc: str) -> SourceArticle:
        fingerprint, index = self._places.get(doc, ("", 0))
        if texts := self._texts(fingerprint):
            return SourceArticle(doc, 0, texts[index])
        return SourceArticle(doc, 0, plain_article((self.record(source, doc) or {})["text"]))  # its layer is lost

    def _load_texts(self, fingerprint: str) -> list[ArticleText]:
        stored = LayerStore(self.run).load(TEXT, fingerprint)
        return article_texts(stored.layer) if stored else []

    @cached_property
    def _places(self) -> dict[str, tuple[str, int]]:
        shards = (record for _, record in _records(self.run / SHARDS_FILE))
        return {doc: (each["layers"][TEXT], index) for each in shards for index, doc in enumerate(each["docs"])}

    @cached_property
    def _members(self) -> dict[str, list[str]]:
        members = defaultdict(list)
        for source in self.docs:
            for folder in folders_of(source):
                members[folder].append(source)
        return members


def _records(path: Path) -> Iterator[tuple[int, Record]]:
    position = 0
    with suppress(FileNotFoundError), path.open("rb") as lines:
        for line in lines:
            with suppress(ValueError):
                yield position, json.loads(line)
            position += len(line)

"""What the pages' scripts search and correct. A page opened from disk may load scripts, but may fetch nothing."""

import hashlib
import json
from collections.abc import Iterator
from typing import Any

from ...annotated import AnnotatedArticle, Run
from ...formats.cluster_lines import key_record
from ...layers import CHAINS

ENTITIES = "entities.js"
_ARTICLES_A_FILE = 20  # as in store.js


def fingerprint(article: AnnotatedArticle) -> str:
    """Corrections are kept under it, so that they outlast a new run and are never laid over another text."""
    return hashlib.sha256(json.dumps([article.doc, article.text]).encode()).hexdigest()[:20]


class ScriptData:
    """The names are in one file. Texts and spans are in many, each loaded when one of its articles is needed."""

    def __init__(self, run: Run) -> None:
        self._run, self._waiting = run, list[dict[str, Any]]()
        self._scheme = run.manifest["pipeline"]["layers"].get(CHAINS.name, {}).get("settings", {}).get("scheme", "")
        self._spans: dict[str, dict[int, list[tuple[int, int]]]] = {}
        for number, entity in enumerate(run.entities):
            for doc, spans in entity.spans.items():
                self._spans.setdefault(doc, {})[number] = spans

    def names(self) -> list[str]:
        return [ENTITIES, *map(_file_of, range(0, len(self._run), _ARTICLES_A_FILE))]

    def add(self, position: int, article: AnnotatedArticle) -> Iterator[tuple[str, str]]:
        """A file's name and content, if this article completes one."""
        key = key_record(article.doc, article.shard.texts[article.index], self._scheme)
        mentions = [(each.start, each.end, each.chain + 1, *each.head) for each in article.mentions]
        self._waiting.append({"key": key, "mentions": mentions, "entities": self._spans.get(article.doc, {})})
        if len(self._waiting) == _ARTICLES_A_FILE or position + 1 == len(self._run):
            yield _file_of(position), f"store.receive({position // _ARTICLES_A_FILE},{_compact(self._waiting)})"
            self._waiting = []

    def entities(self) -> str:
        """Each with its articles, as positions in the run."""
        positions = {doc: position for position, doc in enumerate(self._run.docs)}
        rows = [
            (each.name, each.type, each.aliases, each.mentions, [positions[doc] for doc in each.documents])
            for each in self._run.entities
        ]
        return f"const ENTITIES = {_compact(rows)}"


def _file_of(position: int) -> str:
    return f"texts-{position // _ARTICLES_A_FILE}.js"


def _compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))

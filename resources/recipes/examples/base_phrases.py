"""Gold base noun phrases, from Penn Treebank trees."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from ....annotators.common.schemas.tags import CHUNKS, Chunk
from ....pipeline.layers import Layer
from ..corpora.treebanks import Document

_NOUN_PHRASE = re.compile(r"(WH)?NP\b")
_STOPS = (",", ".", ":", "NFP")


def gold_chunks(documents: Sequence[Document]) -> Layer:
    """A `chunks` layer for `gold_shard(documents)`. Stops and dashes at a phrase's edges are left out of it."""
    return Layer.from_rows(CHUNKS, map(_document_chunks, documents))


def _document_chunks(document: Document) -> Iterator[Chunk]:
    start = 0
    for sentence in document.sentences:
        tags = [word.tag for word in sentence.words]
        for first, end in base_phrases(sentence.tree):
            words = [index for index in range(first, end) if tags[index] not in _STOPS]
            if words:
                yield Chunk(start + words[0], start + words[-1] + 1)
        start += len(sentence.words)


def base_phrases(tree: Any, start: int = 0) -> list[Chunk]:
    """The noun phrases that hold no other, and what follows a possessor in its phrase. The `'s` is in neither."""
    if isinstance(tree[0], str):
        return []
    chunks: list[Chunk] = []
    end = start
    for child in tree:
        chunks += base_phrases(child, end)
        end += len(child.leaves())
    if not _NOUN_PHRASE.match(tree.label()):
        return chunks
    possessives = [start + index for index, (_, tag) in enumerate(tree.pos()) if tag == "POS"]
    if not chunks:
        parts = zip([start, *(each + 1 for each in possessives)], [*possessives, end], strict=True)
        return [Chunk(first, last) for first, last in parts if first < last]
    if chunks[-1].end in possessives:
        last = end - (end - 1 in possessives)
        return [*chunks, Chunk(chunks[-1].end + 1, last)] if chunks[-1].end + 1 < last else chunks
    return chunks

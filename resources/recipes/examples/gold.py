"""Turns a treebank's documents into layers, so that gold data is one more producer."""

from collections.abc import Sequence
from typing import Any

from ....annotators.common.schemas.parse import PARSE, Arc
from ....annotators.common.schemas.tags import POS, Tag
from ....annotators.common.vocabulary.word_lists import plain_form
from ....pipeline.layers import SENTENCES, TOKENS, ArticleText, Layer, Paragraph, Schema, Sentence, Shard, Word
from ....pipeline.layers.text import Piece, Zone
from ..corpora.treebanks import Document


def gold_shard(documents: Sequence[Document]) -> Shard:
    """A shard with the running text and gold `sentences`, `tokens`, `pos` and `parse`.

    Hide the layers that should be predicted with `Shard.showing`.
    """
    texts, sentences, tokens = zip(*map(_lay_out, documents), strict=True)
    tags = ([Tag(word.tag) for sentence in each.sentences for word in sentence.words] for each in documents)
    rows: dict[Schema[Any], Any] = {SENTENCES: sentences, TOKENS: tokens, POS: tags, PARSE: map(_arcs, documents)}
    return Shard(texts, {schema.name: Layer.from_rows(schema, each) for schema, each in rows.items()})


def _lay_out(document: Document) -> tuple[ArticleText, list[Sentence], list[Word]]:
    text = ""
    paragraphs: list[Paragraph] = []
    sentences: list[Sentence] = []
    tokens: list[Word] = []
    for sentence in document.sentences:
        if sentence.starts_paragraph or not paragraphs:
            zone: Zone = "headline" if sentence.is_heading and not paragraphs else "body"
            text += "\n\n" if paragraphs else ""
            paragraphs.append(Paragraph(len(text), len(text), zone))
        start, before = len(text), None
        for word in sentence.words:
            hyphenated = before is not None and not before.space_after and "HYPH" in (before.tag, word.tag)
            tokens.append(
                Word(len(text), len(text) + len(word.form), len(sentences), plain_form(word.form), hyphenated)
            )
            text += word.form + " " * word.space_after
            before = word
        sentences.append(Sentence(start, tokens[-1].end, len(paragraphs) - 1, paragraphs[-1].zone))
        paragraphs[-1] = paragraphs[-1]._replace(end=tokens[-1].end)
    return ArticleText(text, text, tuple(paragraphs), (Piece(0, len(text), 0, len(text)),)), sentences, tokens


def _arcs(document: Document) -> list[Arc]:
    arcs: list[Arc] = []
    for sentence in document.sentences:
        first = len(arcs)
        arcs += [Arc(first + word.head if word.head >= 0 else -1, word.relation) for word in sentence.words]
    return arcs

"""Article texts as a layer with one row for each, so that they are stored and fingerprinted like any other."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from .layer import Layer
from .schema import TEXT, Schema
from .text import ArticleText, Paragraph, Piece


class _Row(NamedTuple):
    source: str
    text: str
    paragraphs: str
    pieces: str
    date: str


_SCHEMA = Schema(TEXT, _Row)
_to_json = json.JSONEncoder(separators=(",", ":")).encode


def text_layer(texts: Sequence[ArticleText]) -> Layer:
    rows = (_Row(each.source, each.text, _to_json(each.paragraphs), _to_json(each.pieces), each.date) for each in texts)
    return Layer.from_rows(_SCHEMA, ([row] for row in rows))


def article_texts(layer: Layer) -> list[ArticleText]:
    return [
        ArticleText(
            source,
            text,
            tuple(map(Paragraph._make, json.loads(paragraphs))),
            tuple(map(Piece._make, json.loads(pieces))),
            date,
        )
        for source, text, paragraphs, pieces, date in zip(
            *(each.tolist() for each in layer.columns.values()), strict=True
        )
    ]

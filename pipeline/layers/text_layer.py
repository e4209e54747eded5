"""Article texts as a layer with one row for each, so that they are stored and fingerprinted like any other."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

from .layer import Layer
from .schema import TEXT, Schema
from .text import ArticleText, Given, GivenWord, Original, Paragraph, Piece, Respelling, StatedSpeaker


class _Row(NamedTuple):
    source: str
    text: str
    paragraphs: str
    pieces: str
    date: str
    given: str
    speakers: str
    respellings: str


_SCHEMA = Schema(TEXT, _Row)
_to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def text_layer(texts: Sequence[ArticleText]) -> Layer:
    return Layer.from_rows(_SCHEMA, ([_row(each)] for each in texts))


def article_texts(layer: Layer) -> list[ArticleText]:
    return list(map(_article_text, *(each.tolist() for each in layer.columns.values())))


def _row(article: ArticleText) -> _Row:
    paragraphs, pieces = _to_json(article.paragraphs), _to_json(article.pieces)
    given, speakers, respellings = map(_to_json, (article.given, article.speakers, article.respellings))
    return _Row(article.source, article.text, paragraphs, pieces, article.date, given, speakers, respellings)


def _article_text(
    source: str,
    text: str,
    paragraphs: str,
    pieces: str,
    date: str,
    given: str = "null",
    speakers: str = "[]",
    respellings: str = "[]",
) -> ArticleText:
    """Older runs lack the last columns."""
    return ArticleText(
        source,
        text,
        tuple(map(Paragraph._make, json.loads(paragraphs))),
        tuple(map(Piece._make, json.loads(pieces))),
        date,
        _given(json.loads(given)),
        tuple(map(StatedSpeaker._make, json.loads(speakers))),
        tuple(map(Respelling._make, json.loads(respellings))),
    )


def _given(stored: list[Any] | None) -> Given | None:
    if stored is None:
        return None
    words, sentences, mentions = stored[:3]
    spans = None if mentions is None else tuple(map(tuple, mentions))
    original = next((Original(format, content, tuple(at)) for format, content, at in filter(None, stored[3:])), None)
    return Given(tuple(map(GivenWord._make, words)), tuple(map(tuple, sentences)), spans, original)

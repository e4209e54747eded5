"""A shard as annotators see it, with every respelling made, and the way of positions to it and back."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from .layer import Array, Layer
from .schema import TEXT, Schema
from .text import ArticleText, Paragraph, Piece, StatedSpeaker


class Prose:
    def __init__(self, texts: Sequence[ArticleText], bounds: Array) -> None:
        """`bounds` says where each text starts in the shard."""
        rows = [
            (first + start, first + end, len(reading))
            for first, article in zip(bounds.tolist(), texts, strict=False)
            for start, end, reading in article.respellings
        ]
        starts, ends, lengths = np.array([(-1, -1, 0), *rows], np.int64).T
        read_ends = ends + np.cumsum(lengths - (ends - starts))
        self._written, self._read = (starts, ends), (read_ends - lengths, read_ends)
        self._written_bounds = bounds
        self._layers_as_read: dict[Layer, Layer] = {}
        self.bounds = _moved(bounds, self._written, self._read, is_end=True)
        self.texts = [self._article(text, index) if text.respellings else text for index, text in enumerate(texts)]

    def as_read(self, schema: Schema[Any], layer: Layer) -> Layer:
        """The same object for every annotator that asks."""
        if layer not in self._layers_as_read:
            moved = _with_moved_positions(schema, layer, self._written_bounds, self._written, self.bounds, self._read)
            self._layers_as_read[layer] = moved
        return self._layers_as_read[layer]

    def as_written(self, schema: Schema[Any], layer: Layer) -> Layer:
        return _with_moved_positions(schema, layer, self.bounds, self._read, self._written_bounds, self._written)

    def _article(self, article: ArticleText, index: int) -> ArticleText:
        def moved(rows: Sequence[tuple[int, int, Any]]) -> Iterable[tuple[int, int, Any]]:
            spans = np.array([row[:2] for row in rows], np.int64).reshape(-1, 2) + self._written_bounds[index]
            starts, ends = (_moved(spans[:, side], self._written, self._read, bool(side)) for side in (0, 1))
            first = self.bounds[index]
            return zip((starts - first).tolist(), (ends - first).tolist(), (row[2] for row in rows), strict=True)

        text = article.reading(0, len(article.text))
        paragraphs = tuple(map(Paragraph._make, moved(article.paragraphs)))
        speakers = tuple(map(StatedSpeaker._make, moved(article.speakers)))
        return ArticleText(text, text, paragraphs, (Piece(0, len(text), 0, len(text)),), article.date, None, speakers)


Spans = tuple[Array, Array]
"""The starts and the ends of the respellings, counted from the start of the shard."""


def _moved(positions: Array, old: Spans, new: Spans, is_end: bool) -> Array:
    """A span never splits a respelling, nor takes in one that only touches it."""
    last = np.maximum(np.searchsorted(old[0], positions, side="left" if is_end else "right") - 1, 0)
    beyond = positions - old[1][last]
    return np.where(beyond >= 0, new[1][last] + beyond, new[is_end][last])


def _with_moved_positions(
    schema: Schema[Any], layer: Layer, old_bounds: Array, old: Spans, new_bounds: Array, new: Spans
) -> Layer:
    columns: dict[str, Any] = {}
    for name, column in schema.columns.items():
        if column.position and column.position.layer == TEXT:
            values: Any = layer.columns[name]
            moved = _moved(values + old_bounds[:-1].repeat(layer.counts), old, new, column.position.is_end)
            moved -= new_bounds[:-1].repeat(layer.counts)
            columns[name] = np.where(values < 0, -1, moved).astype(np.int32)
    return Layer(layer.columns | columns, layer.counts, layer.failed) if columns else layer

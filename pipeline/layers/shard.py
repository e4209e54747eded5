"""What an annotator sees: a shard as arrays, or one of its articles as lists and rows."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import repeat
from typing import Any

import numpy as np

from ..errors import LayerError
from .layer import Array, Layer, typed_columns
from .prose import Prose
from .schema import TEXT, Row, Schema
from .strings import Strings
from .text import ArticleText

_MANY_ROWS = 1 << 15


class Shard:
    """Many articles and their layers. Here positions count from the start of the shard."""

    def __init__(self, texts: Sequence[ArticleText], layers: Mapping[str, Layer] = {}) -> None:
        self.texts = texts
        self.layers = dict(layers)
        self._bounds = {name: layer.bounds for name, layer in layers.items()}
        self._bounds[TEXT] = np.cumsum([0, *(len(article.text) + 1 for article in texts)])

    @classmethod
    def join(cls, parts: Sequence["Shard"]) -> "Shard":
        """The articles of shards that have the same layers, one after another."""
        layers = {name: Layer.join([part.layers[name] for part in parts]) for name in parts[0].layers}
        return cls([text for part in parts for text in part.texts], layers)

    def __len__(self) -> int:
        return len(self.texts)

    def __contains__(self, schema: Schema[Any]) -> bool:
        return schema.name in self.layers

    def __iter__(self) -> Iterator["Article"]:
        return (Article(self, index) for index in range(len(self)))

    def __getitem__(self, schema: Schema[Any]) -> Layer:
        if schema.name not in self.layers:
            raise LayerError("undeclared-input", f"Layer '{schema.name}' is not here.", "Declare it in `reads`.")
        return self.layers[schema.name]

    @cached_property
    def text(self) -> str:
        """The readable texts, each followed by a line end."""
        return "".join(f"{article.text}\n" for article in self.texts)

    @cached_property
    def prose(self) -> Prose | None:
        """None where every text is read as it is written."""
        return Prose(self.texts, self._bounds[TEXT]) if any(each.respellings for each in self.texts) else None

    def as_read(self, schemas: Iterable[Schema[Any]]) -> "Shard":
        """The same shard with the respellings made, in its texts and in the positions of these layers."""
        view = self._with(dict(self.layers))
        if prose := self.prose:
            vars(view).pop("text", None)
            view.texts, view._bounds[TEXT], view.prose = prose.texts, prose.bounds, None
            view.layers |= {each.name: prose.as_read(each, self[each]) for each in schemas if each in self}
        return view

    def bounds(self, layer: str) -> Array:
        """Where each article starts in a layer's rows, or in `text`, and where the last one ends."""
        return self._bounds[layer] if layer in self._bounds else np.zeros(len(self) + 1, np.int64)

    def counts(self, layer: str) -> Array:
        """How far each article's start in `bounds` lies from the next."""
        bounds = self.bounds(layer)
        return bounds[1:] - bounds[:-1]

    def array(self, schema: Schema[Any], column: str) -> Array:
        layer = self[schema]
        values: Any = layer.columns[column]
        position = schema.columns[column].position
        if position is None:
            return values
        moved = self.bounds(position.layer)[:-1].repeat(layer.counts)
        moved += values
        moved[values < 0] = -1
        return moved

    def strings(self, schema: Schema[Any], column: str) -> Strings:
        strings = self[schema].columns[column]
        assert isinstance(strings, Strings)
        return strings

    def layer(self, schema: Schema[Any], **values: Any) -> Layer:
        """A new layer from whole columns. Unless it is `per` another, its first column must be a position."""
        if schema.per:
            counts = self.counts(schema.per)
        else:
            name, first = next(iter(schema.columns.items()))
            assert first.position
            articles = self._bounds[first.position.layer].searchsorted(values[name], side="right") - 1
            if len(articles) and (articles[0] < 0 or articles[-1] >= len(self) or (articles[1:] < articles[:-1]).any()):
                problem = f"The rows of '{schema.name}' are outside the shard or out of order."
                raise LayerError("bad-span", problem, "Give them article by article.")
            counts = np.bincount(articles, minlength=len(self))
        columns: dict[str, Any] = typed_columns(schema, values, int(counts.sum()))
        for name, column in schema.columns.items():
            if column.position:
                own = column.position.layer == schema.name
                starts = counts.cumsum() - counts if own else self.bounds(column.position.layer)[:-1]
                local = (columns[name] - starts.repeat(counts)).astype(np.int32)
                local[local < 0] = -2  # a position before its article must not pass for "none"
                local[columns[name] == -1] = -1
                columns[name] = local
        return Layer(columns, counts)

    def plus(self, name: str, layer: Layer) -> "Shard":
        extended = self._with(dict(self.layers))
        extended.layers[name], extended._bounds[name] = layer, layer.bounds
        return extended

    def select(self, articles: Sequence[int]) -> "Shard":
        texts = [self.texts[index] for index in articles]
        return Shard(texts, {name: layer.select(articles) for name, layer in self.layers.items()})

    def showing(self, names: Iterable[str]) -> "Shard":
        """The same shard with only these layers readable."""
        return self._with({name: self.layers[name] for name in names if name in self.layers})

    def _with(self, layers: dict[str, Layer]) -> "Shard":
        view = object.__new__(type(self))
        view.__dict__ = vars(self) | {"layers": layers, "_bounds": dict(self._bounds)}
        return view


class Article:
    """One article of a shard. Here positions count from the start of the article."""

    __slots__ = ("date", "index", "paragraphs", "shard", "text")

    def __init__(self, shard: Shard, index: int) -> None:
        self.shard, self.index = shard, index
        content = shard.texts[index]
        self.text, self.paragraphs, self.date = content.text, content.paragraphs, content.date

    def __contains__(self, schema: Schema[Any]) -> bool:
        return schema.name in self.shard.layers

    def column(self, schema: Schema[Any], name: str) -> list[Any]:
        values = self.shard[schema].values(name, self.index)
        if len(values) > _MANY_ROWS and name in schema.columns:
            position = schema.columns[name].position
            if position and position.layer != TEXT:
                return list(map(_numbers(max(values) // _MANY_ROWS + 1).__getitem__, values))
        return values

    def rows(self, schema: Schema[Row]) -> list[Row]:
        if not self.shard[schema].counts.item(self.index):
            return []
        columns = [self.column(schema, name) for name in schema.columns]
        return list(map(tuple.__new__, repeat(schema.row), zip(*columns, strict=True)))


@lru_cache(maxsize=4)
def _numbers(blocks: int) -> list[int]:
    """Each number from -1 up, at its own index. A book's columns share these objects, and so take far less memory."""
    return [*range(blocks * _MANY_ROWS), -1]

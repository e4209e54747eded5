"""Checks a new layer against its schema and the layers that it points into."""

from typing import Any

import numpy as np

from ..errors import LayerError
from .layer import Array, Layer
from .schema import TEXT, Position, Schema
from .shard import Shard


def check_layer(schema: Schema[Any], layer: Layer, shard: Shard) -> None:
    if not isinstance(layer, Layer) or list(layer.columns) != list(schema.columns) or len(layer.counts) != len(shard):
        problem = f"The result is not a '{schema.name}' layer for these articles."
        raise LayerError("bad-layer", problem, "Build it with `shard.layer` or `Layer.from_rows`.")
    if schema.per and not np.array_equal(layer.bounds, shard.bounds(schema.per)):
        problem = f"Layer '{schema.name}' has {len(layer)} rows for {shard.bounds(schema.per)[-1]} in '{schema.per}'."
        raise LayerError("misaligned", problem, "Give one row for each.")
    columns: dict[str, Any] = layer.columns
    for name, column in schema.columns.items():
        values = columns[name]
        if column.choices and (unknown := set(values.values).difference(column.choices)):
            problem = f"Layer '{schema.name}' has {min(unknown)!r} in '{name}'."
            raise LayerError("bad-value", problem, f"Use one of: {', '.join(column.choices)}.")
        if column.position:
            outside = _outside(values, column.position, layer, shard.plus(schema.name, layer))
            _refuse(schema, layer, outside, f"has its '{name}' outside the article's {column.position.layer}")
            if column.position.is_end and (starts := columns.get(name.removesuffix("end") + "start")) is not None:
                _refuse(schema, layer, (values <= starts) & (values != -1), f"has its '{name}' at or before the start")
    if schema.disjoint:
        overlaps = shard.plus(schema.name, layer)
        starts, ends = overlaps.array(schema, "start"), overlaps.array(schema, "end")
        _refuse(schema, layer, np.append(False, starts[1:] < ends[:-1]), "starts before the row above it ends")


def _outside(values: Array, position: Position, layer: Layer, shard: Shard) -> Array:
    sizes = np.diff(shard.bounds(position.layer)) - (position.layer == TEXT)
    return (values < -int(position.optional)) | (values >= np.repeat(sizes + position.is_end, layer.counts))


def _refuse(schema: Schema[Any], layer: Layer, wrong: Array, fault: str) -> None:
    if wrong.any():
        row = int(wrong.argmax())
        cells = ", ".join(f"{name}={column[row : row + 1].tolist()[0]!r}" for name, column in layer.columns.items())
        advice = "Spans are half-open, not empty, and inside their article."
        raise LayerError("bad-span", f"A row of '{schema.name}' ({cells}) {fault}.", advice)

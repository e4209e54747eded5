"""Checks a new layer against its schema and the layers that it points into."""

from typing import Any

import numpy as np

from ..errors import LayerError
from .layer import Array, Layer
from .schema import TEXT, Schema
from .shard import Shard


def check_layer(schema: Schema[Any], layer: Layer, shard: Shard) -> None:
    if not isinstance(layer, Layer) or list(layer.columns) != list(schema.columns) or len(layer.counts) != len(shard):
        problem = f"The result is not a '{schema.name}' layer for these articles."
        raise LayerError("bad-layer", problem, "Build it with `shard.layer` or `Layer.from_rows`.")
    if schema.per and not np.array_equal(layer.bounds, shard.bounds(schema.per)):
        problem = f"Layer '{schema.name}' has {len(layer)} rows for {shard.bounds(schema.per)[-1]} in '{schema.per}'."
        raise LayerError("misaligned", problem, "Give one row for each.")
    if not len(layer):
        return
    columns: dict[str, Any] = layer.columns
    shard = shard.plus(schema.name, layer)
    positions = {column.position.layer for column in schema.columns.values() if column.position}
    sizes = {name: (shard.counts(name) - (name == TEXT)).repeat(layer.counts) for name in positions}
    for name, column in schema.columns.items():
        values = columns[name]
        if column.choices and (unknown := set(values.values).difference(column.choices)):
            kind = column.label_name or "one of its values"
            problem = f"Layer '{schema.name}' has {min(unknown)!r} in '{name}', which is not {kind}."
            raise LayerError("bad-value", problem, f"Use one of: {' '.join(column.choices)}")
        if position := column.position:
            beyond = values > sizes[position.layer] if position.is_end else values >= sizes[position.layer]
            outside = beyond | (values < -int(position.optional))
            _refuse(schema, layer, outside, f"has its '{name}' outside the article's {position.layer}")
            if position.is_end and (starts := columns.get(name.removesuffix("end") + "start")) is not None:
                _refuse(schema, layer, (values <= starts) & (values != -1), f"has its '{name}' at or before the start")
    if schema.disjoint:
        starts, ends = shard.array(schema, "start"), shard.array(schema, "end")
        _refuse(schema, layer, np.append(False, starts[1:] < ends[:-1]), "starts before the row above it ends")


def _refuse(schema: Schema[Any], layer: Layer, wrong: Array, fault: str) -> None:
    if np.count_nonzero(wrong):
        row = int(wrong.argmax())
        cells = ", ".join(f"{name}={column[row : row + 1].tolist()[0]!r}" for name, column in layer.columns.items())
        advice = "Spans are half-open, not empty, and inside their article."
        raise LayerError("bad-span", f"A row of '{schema.name}' ({cells}) {fault}.", advice)

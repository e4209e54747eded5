"""Matrix products of 16-bit integers. BLAS has none, and processors do them two to four times as fast as floats."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...common.compiled import compiled, emitted

Fixed = NDArray[np.int16]
Sums = NDArray[np.int32]

# The sums of a tile just fit the registers of AVX2.
_TILE_ROWS, _TILE_COLUMNS = 6, 16


def panels_of(weights: NDArray[Any]) -> Fixed:
    """The weights in the order of their use: by panel of columns, then by pair of rows. Zeros fill the last panel."""
    assert len(weights) % 2 == 0
    padded = np.pad(weights, ((0, 0), (0, -weights.shape[1] % _TILE_COLUMNS)))
    pairs = padded.reshape(len(weights) // 2, 2, -1, _TILE_COLUMNS)
    return np.ascontiguousarray(pairs.transpose(2, 0, 3, 1), np.int16)


@compiled
def product(rows: Fixed, panels: Fixed) -> Sums:
    """`rows @ weights`, and then the columns that fill the last panel. `rows` must be contiguous."""
    sums = np.empty((len(rows), len(panels) * _TILE_COLUMNS), np.int32)
    for row in range(0, len(rows), _TILE_ROWS):
        for panel in range(len(panels)):
            _multiply_tile(rows, panels, sums, row, panel)
    return sums


@emitted
def _multiply_tile(context: Any, builder: Any, types: Any, arguments: Any) -> None:
    """Written in LLVM's portable vectors, since numba's loops would not keep the sums in registers."""
    from llvmlite import ir
    from numba.core import cgutils

    rows, panels, sums = (context.make_array(types[at])(context, builder, arguments[at]) for at in range(3))
    first_row, panel = arguments[3:]
    short, whole, index = ir.IntType(16), ir.IntType(32), first_row.type
    lanes, shorts = ir.VectorType(whole, _TILE_COLUMNS), ir.VectorType(short, 2 * _TILE_COLUMNS)
    widened = ir.VectorType(whole, shorts.count)

    def place(array: Any, kind: Any, row: Any, column: Any) -> Any:
        """Of `array[row, column]`."""
        strides = cgutils.unpack_tuple(builder, array.strides)
        offset = builder.add(builder.mul(row, strides[0]), builder.mul(column, strides[1]))
        return builder.bitcast(builder.gep(builder.bitcast(array.data, cgutils.voidptr_t), [offset]), kind.as_pointer())

    def picked(vector: Any, places: Any) -> Any:
        return builder.shuffle_vector(vector, vector, lanes(list(places)))

    # Past the last row, a tile does that row again.
    last_row = builder.sub(builder.extract_value(rows.shape, 0), index(1))
    wanted = (builder.add(first_row, index(step)) for step in range(_TILE_ROWS))
    tile = [builder.select(builder.icmp_signed("<", row, last_row), row, last_row) for row in wanted]
    totals = [cgutils.alloca_once_value(builder, lanes(None)) for _ in tile]
    with cgutils.for_range(builder, builder.extract_value(panels.shape, 1)) as pair:
        weights = builder.sext(builder.load(place(panels, shorts, panel, pair.index), align=2), widened)
        for row, total in zip(tile, totals, strict=True):
            both = builder.load(place(rows, whole, row, builder.mul(pair.index, index(2))), align=2)
            repeated = picked(builder.insert_element(lanes(None), both, whole(0)), [0] * lanes.count)
            terms = builder.mul(builder.sext(builder.bitcast(repeated, shorts), widened), weights)
            even, odd = (picked(terms, range(start, shorts.count, 2)) for start in (0, 1))
            builder.store(builder.add(builder.load(total), builder.add(even, odd)), total)
    for row, total in zip(tile, totals, strict=True):
        builder.store(builder.load(total), place(sums, lanes, row, builder.mul(panel, index(lanes.count))), align=4)

"""Layers on disk: one read-only Parquet file for each layer of each shard, named by its fingerprint."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from ..files import digest_of, write_atomically
from .fingerprint import content_digest
from .layer import Array, Layer
from .strings import Strings

_DAMAGE = (OSError, pa.ArrowException, ValueError, LookupError, TypeError, AttributeError)
# Arrow's own allocator would keep some 20 MB for itself.
_MEMORY = pa.system_memory_pool()
_NUMBER_TYPES = {pa.from_numpy_dtype(np.dtype(code)): np.dtype(code) for code in "bhiqBHIQefd"}


class Stored(NamedTuple):
    layer: Layer
    digest: str
    file_digest: str = ""
    """Of the file that it was loaded from."""


def layer_file(name: str, fingerprint: str) -> str:
    """Its path from the run folder."""
    return f"layers/{name}/{fingerprint}.parquet"


class LayerStore:
    def __init__(self, run: Path) -> None:
        self.run = run

    def path(self, name: str, fingerprint: str) -> Path:
        return self.run / layer_file(name, fingerprint)

    def save(self, name: str, fingerprint: str, stored: Stored) -> str:
        """Gives the digest of the file."""
        layer = stored.layer
        note = {"fingerprint": fingerprint, "digest": stored.digest, "articles": len(layer.counts)}
        columns = {"article": layer.article_of_rows(), **layer.columns}
        table = pa.table(
            {column: _to_arrow(values) for column, values in columns.items()},
            metadata={"mucoref": json.dumps(note | {"failed": layer.failed})},
        )
        rising = [column for column in columns if pa.types.is_integer(table.schema.field(column).type)]
        buffer = pa.BufferOutputStream(_MEMORY)
        pq.write_table(
            table,
            buffer,
            compression="zstd",
            use_dictionary=[column for column in columns if column not in rising],
            column_encoding=dict.fromkeys(rising, "DELTA_BINARY_PACKED"),
            write_statistics=False,
            row_group_size=max(len(table), 1),
            memory_pool=_MEMORY,
        )
        content = buffer.getvalue()
        write_atomically(self.path(name, fingerprint), content, self.run, read_only=True)
        return digest_of(content)

    def files(self) -> Iterator[tuple[str, str]]:
        """The name and fingerprint of each layer file that mucoref wrote here."""
        for path in sorted((self.run / "layers").glob("*/*.parquet")):
            with suppress(*_DAMAGE):
                if json.loads(pq.read_schema(path).metadata[b"mucoref"])["fingerprint"] == path.stem:
                    yield path.parent.name, path.stem

    def load(self, name: str, fingerprint: str) -> Stored | None:
        """None if the file is missing, or is not what was written."""
        try:
            content = self.path(name, fingerprint).read_bytes()
            with pq.ParquetFile(pa.BufferReader(content)) as file:
                table = file.read(use_threads=False)
            note = json.loads(table.schema.metadata[b"mucoref"])
            columns: dict[str, Any] = {column: _from_arrow(table[column]) for column in table.column_names}
            counts = np.bincount(columns.pop("article").clip(0, note["articles"]), minlength=note["articles"])
            layer = Layer(columns, counts, {int(article): cause for article, cause in note["failed"].items()})
            intact = note["fingerprint"] == fingerprint and note["digest"] == content_digest(layer)
        except _DAMAGE:
            return None
        return Stored(layer, note["digest"], digest_of(content)) if intact else None


def _to_arrow(column: Array | Strings) -> Any:
    """Both ways go by buffers. `pa.array` and `to_numpy` would import pandas, at a quarter of a second a process."""
    if isinstance(column, Strings):
        return pa.DictionaryArray.from_arrays(_to_arrow(column.codes), _spelled(column.values))
    data = np.packbits(column, bitorder="little") if column.dtype == np.bool_ else np.ascontiguousarray(column)
    return pa.Array.from_buffers(pa.from_numpy_dtype(column.dtype), len(column), [None, pa.py_buffer(data)])


def _spelled(values: Sequence[str]) -> Any:
    try:
        kind, encoded = pa.string(), list(map(str.encode, values))
    except UnicodeEncodeError:  # stray bytes of the source, kept as surrogates, are not UTF-8
        kind, encoded = pa.binary(), [value.encode("utf-8", "surrogatepass") for value in values]
    offsets = np.fromiter(accumulate(map(len, encoded), initial=0), np.int32)
    return pa.Array.from_buffers(kind, len(values), [None, pa.py_buffer(offsets), pa.py_buffer(b"".join(encoded))])


def _from_arrow(chunks: Any) -> Array | Strings:
    pieces = chunks.chunks or [pa.nulls(0, chunks.type)]  # `combine_chunks` would import pandas for an empty column
    column = pieces[0] if len(pieces) == 1 else pa.concat_arrays(pieces)
    if not pa.types.is_dictionary(column.type):
        return _numbers(column)
    values = column.dictionary.to_pylist()
    if pa.types.is_binary(column.type.value_type):
        values = [value.decode("utf-8", "surrogatepass") for value in values]
    return Strings(_numbers(column.indices), values)


def _numbers(column: Any) -> Array:
    data, rows = column.buffers()[1] or b"", slice(column.offset, column.offset + len(column))
    if pa.types.is_boolean(column.type):
        return np.unpackbits(np.frombuffer(data, np.uint8), bitorder="little")[rows].view(np.bool_)
    return np.frombuffer(data, _NUMBER_TYPES[column.type], rows.stop)[rows]

"""Parquet tables."""

from collections.abc import Iterator

from ...errors import InputError
from ..extracted import Extracted
from ..inputs import Input
from .fields import field_name, has_text, no_text, record_article, text_fields, wanted_fields

_ROWS_AT_ONCE = 64


def is_parquet(source: Input) -> bool:
    return source.head.startswith(b"PAR1") and not source.head[4:5].isalnum() and source.head[4:5] != b" "


def parquet_articles(source: Input) -> Iterator[Extracted | InputError]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    settings, row = source.settings, 0
    try:
        table = pq.ParquetFile(source.seekable(), buffer_size=2**20, pre_buffer=False)
        names = table.schema_arrow.names
        if not has_text(names, settings):
            raise no_text(names, settings, "column")
        columns = [name for name in names if field_name(name) in wanted_fields(settings)]
        texts = [name for name in columns if field_name(name) in text_fields(settings)]
        for batch in table.iter_batches(_ROWS_AT_ONCE, columns=columns, use_threads=False):
            for record in batch.to_pylist():
                row += 1
                empty = {name: "" for name in texts if record[name] is None}
                yield record_article(record | empty, source.name, "row", row, settings)
    except (pa.ArrowException, OSError, ValueError) as error:
        problem = f"The Parquet file is damaged or cut off ({str(error).strip().rstrip('.')})."
        raise InputError("broken-parquet", problem, "Fetch or write it again.") from None

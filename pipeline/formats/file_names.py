"""File names made from articles' identifiers: safe on every system, and never outside their folder."""

import re
from collections.abc import Iterable, Iterator

_UNSAFE = re.compile(r'[\x00-\x1f\x7f/\\:*?"<>|%]|^\.|[. ]$|^(?=(?i:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)).')
_MOST_BYTES = 200


def file_stems(docs: Iterable[str]) -> Iterator[str]:
    """Unsafe characters are percent-encoded. Names that differ only in case, or past the length limit, get `~2`."""
    uses: dict[str, int] = {}
    for doc in docs:
        escaped = _UNSAFE.sub(lambda match: f"%{ord(match[0]):02X}", doc)
        stem = base = escaped.encode(errors="replace")[:_MOST_BYTES].decode(errors="ignore") or "_"
        while stem.casefold() in uses:
            uses[base.casefold()] += 1
            stem = f"{base}~{uses[base.casefold()]}"
        uses[stem.casefold()] = 1
        yield stem

"""The names of written files: safe on every system, never outside their folder, and never the same for two."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import accumulate, count

from .inputs import unpacked_name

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


class Claims:
    """The places that responses take. A file and a folder cannot share a name."""

    def __init__(self) -> None:
        self._files: Counter[str] = Counter()
        self._folders: Counter[str] = Counter()

    def add(self, name: str) -> None:
        self._files[unpacked_name(name)] += 1
        self._folders.update(folders_of(name))

    def conflicts(self, name: str) -> int:
        place = unpacked_name(name)
        return self._files[place] + self._folders[place] + sum(self._files[folder] for folder in folders_of(name))

    def add_with_prefix(self, prefix: str, name: str) -> str:
        names = (f"{prefix}~{number}/{name}" if number > 1 else f"{prefix}/{name}" for number in count(1))
        free = next(name for name in names if not self.conflicts(name))
        self.add(free)
        return free


def folders_of(name: str) -> list[str]:
    return list(accumulate(name.split("/")[:-1], lambda folder, part: f"{folder}/{part}"))

"""The `response` folder of a run."""

import hashlib
import json
import logging
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import TextIO

from ..files import remove, write_atomically
from ..run_folder import RESPONSES

logger = logging.getLogger(__name__)
_JOURNAL = ".responses"
_EDITED = "edited"


class Responses:
    """A journal has the digest of all that was written here. Any other content is the user's, and is never lost."""

    def __init__(self, run: Path, journal: TextIO) -> None:
        self.run, self.folder, self._journal = run, run / RESPONSES, journal
        self.digests: dict[str, set[str]] = {}
        journal.seek(0)
        for line in journal:
            with suppress(ValueError, TypeError):  # a line that a kill cut short
                name, digest = json.loads(line)
                self.digests.setdefault(name, set()).add(digest)

    def write(self, name: str, content: bytes) -> None:
        path, digest = self.folder / name, _digest(content)
        if digest not in self.digests.get(name, ()):
            self._journal.write(_line(name, digest))
            self._journal.flush()
        present = path.read_bytes() if path.is_file() else None
        if present != content:
            if present is not None:
                self._set_aside_if_edited(name, present)
            write_atomically(path, content, self.run)
        self.digests[name] = {digest}

    def discard(self, name: str) -> None:
        path = self.folder / name
        if name in self.digests and path.is_file() and path.resolve().is_relative_to(self.run.resolve() / RESPONSES):
            self._set_aside_if_edited(name, path.read_bytes())
            remove(path)
            with suppress(OSError):
                for parent in Path(name).parents[:-1]:
                    (self.folder / parent).rmdir()
        self.digests.pop(name, None)

    def _set_aside_if_edited(self, name: str, present: bytes) -> None:
        if _digest(present) not in self.digests.get(name, ()):
            places = (self.run / _EDITED / str(number) / name for number in count(1))
            place = next(each for each in places if not each.exists())
            write_atomically(place, present, self.run)
            logger.warning("%s was changed since mucoref wrote it. It is kept as %s.", self.folder / name, place)


@contextmanager
def responses_of(run: Path, names: Collection[str]) -> Iterator[Responses]:
    """Responses with other names are stale, and go."""
    with (run / _JOURNAL).open("a+", encoding="ascii", errors="replace") as journal:
        responses = Responses(run, journal)
        for name in [name for name in responses.digests if name not in names]:
            responses.discard(name)
        yield responses
    lines = (_line(name, digest) for name, digests in responses.digests.items() for digest in sorted(digests))
    write_atomically(run / _JOURNAL, "".join(lines).encode(), run)


def _line(name: str, digest: str) -> str:
    return "\n" + json.dumps([name, digest])


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]

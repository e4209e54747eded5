"""The `response` folder of a run."""

import json
import logging
import shutil
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import TextIO
from uuid import uuid4

from ..files import SCRATCH, digest_of, remove, replacing, write_atomically
from ..formats.file_names import folders_of
from ..run_folder import RESPONSES

logger = logging.getLogger(__name__)
JOURNAL = ".responses"
_EDITED = "edited"


class Responses:
    """A journal has the digest of all that was written here. Any other content is the user's, and is never lost."""

    def __init__(self, run: Path, journal: TextIO) -> None:
        self.run, self.folder, self._journal = run, run / RESPONSES, journal
        self.digests: dict[str, set[str]] = {}
        self.unconfirmed: set[str] = set()
        """Responses to the files of an archive, which may no longer hold them."""
        self.written: dict[str, str] = {}
        """The digest of each response of this run, by its path from the run folder."""
        self._begun: dict[str, Path] = {}
        journal.seek(0)
        for line in journal:
            with suppress(ValueError, TypeError):  # a line that a kill cut short
                name, digest = json.loads(line)
                self.digests.setdefault(name, set()).add(digest)

    def begin(self, name: str, content: bytes) -> None:
        """Adds to a response that `write` will end."""
        path = self._begun.setdefault(name, self.run / SCRATCH / uuid4().hex)
        path.parent.mkdir(exist_ok=True)
        with path.open("ab") as file:
            file.write(content)

    def write(self, name: str, content: bytes) -> None:
        if name in self._begun:
            self.begin(name, content)
        path, begun = self.folder / name, self._begun.pop(name, None)
        digest = digest_of(begun or content)
        if digest not in self.digests.get(name, ()):
            self._journal.write(_line(name, digest))
            self._journal.flush()
        present = digest_of(path) if path.is_file() else None
        if present != digest:
            if present is not None:
                self._set_aside_if_edited(name, present)
            if begun:
                path.parent.mkdir(parents=True, exist_ok=True)
                begun.replace(path)
            else:
                write_atomically(path, content, self.run)
        self.digests[name] = {digest}
        self.written[f"{RESPONSES}/{name}"] = digest
        self.unconfirmed.discard(name)

    def keep(self, name: str) -> bool:
        """Leaves the response to a file, or those to an archive, as they are. Says whether there are any."""
        members = {each for each in self.unconfirmed if each == name or each.startswith(f"{name}/")}
        self.unconfirmed -= members
        return bool(members) or name in self.digests

    def discard(self, name: str) -> None:
        path = self.folder / name
        if name in self.digests and path.is_file() and path.resolve().is_relative_to(self.run.resolve() / RESPONSES):
            self._set_aside_if_edited(name, digest_of(path))
            remove(path)
            with suppress(OSError):
                for parent in Path(name).parents[:-1]:
                    (self.folder / parent).rmdir()
        self.digests.pop(name, None)

    def _set_aside_if_edited(self, name: str, present: str) -> None:
        if present not in self.digests.get(name, ()):
            places = (self.run / _EDITED / str(number) / name for number in count(1))
            place = next(each for each in places if not each.exists())
            with (self.folder / name).open("rb") as edited, replacing(place, self.run) as copy:
                shutil.copyfileobj(edited, copy)
            logger.warning("%s was changed since mucoref wrote it. It is kept as %s.", self.folder / name, place)


@contextmanager
def responses_of(run: Path, names: Collection[str]) -> Iterator[Responses]:
    """Responses with other names are stale, and go."""
    with (run / JOURNAL).open("a+", encoding="ascii", errors="replace") as journal:
        responses = Responses(run, journal)
        for name in [name for name in responses.digests if name not in names]:
            if any(folder in names for folder in folders_of(name)):
                responses.unconfirmed.add(name)
            else:
                responses.discard(name)
        yield responses
        for name in responses.unconfirmed:
            responses.discard(name)
    lines = (_line(name, digest) for name, digests in responses.digests.items() for digest in sorted(digests))
    write_atomically(run / JOURNAL, "".join(lines).encode(), run)


def _line(name: str, digest: str) -> str:
    return "\n" + json.dumps([name, digest])

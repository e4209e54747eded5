"""Spares a run all its work if nothing has changed since the last, which is told by the content of every file."""

import json
import logging
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from operator import ne
from pathlib import Path
from typing import Any

from .. import formats
from ..files import digest_of, write_atomically
from ..formats.table import has_plug_ins
from ..layers.fingerprint import value_digest
from ..layers.loading import loaded_code, why_unwatched
from ..run_folder import CHAINS_FILE, INPUTS_FILE, MANIFEST, SHARDS_FILE, TRAINED_ON
from . import intake
from .holdings import Holdings
from .job import Job
from .output import Output
from .responses import JOURNAL

_RECEIPT = ".receipt"
_LISTS = (MANIFEST, INPUTS_FILE, TRAINED_ON, CHAINS_FILE, SHARDS_FILE, JOURNAL)
_READERS = (intake.__name__, formats.__name__)


class Receipt:
    """What a faultless run was made from, wrote and said.

    It vouches for nothing by being there: it counts only while every digest in it holds. So it is never deleted, and
    a run that is killed at any point cannot make it false.
    """

    def __init__(self, job: Job, holdings: Holdings, engine: str) -> None:
        """`engine` names the module that makes the output from the inputs."""
        self._job, self._run, self._code = job, job.task.run, loaded_code(engine)
        self._held = [held for held, _ in holdings.files]
        self._skipped = list(holdings.skipped)
        self._paths = [path for held, path in holdings.files if path and held.digest]
        self._stamps = _stamps(self._paths)
        self._readers = [logging.getLogger(name) for name in self._code.sources if name.startswith(_READERS)]
        self._messages: list[tuple[str, int, str]] = []

    def redeem(self) -> dict[str, Any] | None:
        """If the folder holds just what this run would write, says what the run would say, and gives its summary."""
        try:
            seal, body = json.loads((self._run / _RECEIPT).read_bytes())
            if not self._is_watched or seal != self._seal(body):
                return None
            paths = [*self._paths, *(self._run / name for name in body["files"])]
            if any(map(ne, map(digest_of, paths), [*body["inputs"], *body["files"].values()])):
                return None
        except (OSError, ValueError, TypeError):
            return None
        for name, level, message in body["messages"]:
            logging.getLogger(name).log(level, "%s", message)
        return body["summary"]

    @contextmanager
    def listening(self) -> Iterator[None]:
        """Notes what the readers say of the inputs."""
        thread = threading.get_ident()

        def note(record: logging.LogRecord) -> bool:
            if record.levelno >= logging.WARNING and threading.get_ident() == thread:  # others have their own runs
                self._messages.append((record.name, record.levelno, record.getMessage()))
            return True

        for reader in self._readers:
            reader.addFilter(note)  # a handler would silence a program that has set up no logging
        try:
            yield
        finally:
            for reader in self._readers:
                reader.removeFilter(note)

    def issue(self, summary: dict[str, Any], output: Output) -> None:
        """Layers and responses count as the run read or wrote them, whatever has become of them since."""
        if summary["failed"] or not self._is_watched or output.identities - {self._job.task.identity}:
            return
        reused = {name: {"computed": 0, "reused": summary["documents"], "seconds": 0.0} for name in summary["layers"]}
        body = {"summary": summary | {"layers": reused}, "messages": self._messages}
        with suppress(OSError):  # the run is complete without it
            lists = {name: digest_of(self._run / name) for name in _LISTS}
            body["files"] = output.layer_files | output.responses.written | lists
            body["inputs"] = list(map(digest_of, self._paths))
            if _stamps(self._paths) == self._stamps:  # or else an input is no longer what was read
                write_atomically(self._run / _RECEIPT, json.dumps([self._seal(body), body]).encode(), self._run)

    @cached_property
    def _is_watched(self) -> bool:
        """Standard input cannot be read twice, and a plug-in's reader may depend on anything."""
        has_all_files = len(self._stamps) == len(self._held)
        return has_all_files and bool(self._job.task.identity) and not (has_plug_ins() or why_unwatched(self._code))

    def _seal(self, body: Any) -> str:
        # Readers use libraries that no scan finds, and so every installed release counts.
        releases = sorted(each.name for folder in sys.path for each in Path(folder).glob("*.dist-info"))
        program = [sys.version, releases, self._code.digest(), self._code.data_files]
        is_heard = [reader.isEnabledFor(logging.WARNING) for reader in self._readers]
        request = [self._job.manifest, self._job.task.identity, self._held, self._skipped, is_heard]
        return value_digest([program, request, body])


def _stamps(paths: list[Path]) -> list[tuple[int, ...]]:
    """Empty if a file is gone."""
    with suppress(OSError):
        return [(each.st_ino, each.st_size, each.st_mtime_ns, each.st_ctime_ns) for each in map(Path.stat, paths)]
    return []

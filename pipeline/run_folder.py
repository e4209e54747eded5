"""The files of a run folder, and the right to write them."""

import errno
import json
import logging
import shutil
from collections import Counter
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from functools import cache
from pathlib import Path
from typing import Any

from .errors import UsageError
from .files import SCRATCH, write_atomically

logger = logging.getLogger(__name__)
FORMAT_VERSION = 1
MANIFEST = "run.json"
SUMMARY = "summary.json"
CHAINS_FILE = "chains.jsonl"
SHARDS_FILE = "shards.jsonl"
INPUTS_FILE = "inputs.jsonl"
TRAINED_ON = "trained_on.json"
RESPONSES = "response"
_LOCK = ".lock"
_NO_LOCKS = (errno.ENOSYS, errno.ENOLCK, errno.EOPNOTSUPP, errno.ENOTSUP, errno.EINVAL)


def is_run_folder(path: Path) -> bool:
    return _manifest(path) is not None


def read_manifest(path: Path) -> dict[str, Any]:
    manifest = _manifest(path)
    if manifest is None:
        raise UsageError("not-a-run", f"{path} is not a run folder.", "Name the folder given to `mucoref run --out`.")
    if manifest["format_version"] > FORMAT_VERSION:
        problem = f"{path} has format version {manifest['format_version']}, and this mucoref knows {FORMAT_VERSION}."
        raise UsageError("newer-run", problem, "Upgrade mucoref to open it.")
    return manifest


def _manifest(path: Path) -> dict[str, Any] | None:
    with suppress(OSError, ValueError):
        manifest = json.loads((path / MANIFEST).read_bytes())
        if isinstance(manifest, dict) and "mucoref" in manifest and isinstance(manifest.get("format_version"), int):
            return manifest
    return None


def read_trained_on(run: Path) -> dict[str, list[str]]:
    """For each layer with a model, the digests of the texts that it is known to have learned."""
    with suppress(OSError, ValueError):
        return json.loads((run / TRAINED_ON).read_bytes())
    return {}


def warn_of_failures(run: Path) -> None:
    """A degraded run looks whole, so whoever opens it is told, once."""
    with suppress(OSError, ValueError, LookupError, TypeError):
        _warn_of_failures((run / SUMMARY).resolve(), (run / SUMMARY).stat().st_mtime_ns)


@cache
def _warn_of_failures(summary: Path, version: int) -> None:
    failures = json.loads(summary.read_bytes())["failed"]
    if counts := Counter(each["layer"] for each in failures if each.get("layer")):
        lacking = ", ".join(f"{layer!r} in {count:,}" for layer, count in counts.items())
        logger.warning("Warning: Articles were resolved without a failed layer: %s. See %s.", lacking, summary)
    if kept := {each["doc"] for each in failures if each.get("kept") and "doc" in each}:
        logger.warning("Warning: Failed articles whose response and score are an earlier run's: %d.", len(kept))


def write_json(run: Path, name: str, content: Any) -> None:
    write_atomically(run / name, json.dumps(content, indent=2).encode() + b"\n", run)


def check_writable(run: Path) -> None:
    """Only a new or empty folder, or a run whose format is known, may be written to."""
    if is_run_folder(run):
        read_manifest(run)
    elif run.exists() and (not run.is_dir() or any(each.name not in (_LOCK, SCRATCH) for each in run.iterdir())):
        raise UsageError("not-a-run", f"{run} is neither empty nor a run folder.", "Give --out a new folder.")


@contextmanager
def locked(run: Path) -> Iterator[None]:
    """Makes the folder if need be, and keeps other writers out. The system frees the lock when a process dies."""
    check_writable(run)
    try:
        run.mkdir(parents=True, exist_ok=True)
        lock = _lock(run)
    except OSError as error:
        raise UsageError("unwritable", f"{run} cannot be written: {error.strerror}.", "Choose another.") from error
    with lock:
        try:
            yield
        finally:
            shutil.rmtree(run / SCRATCH, ignore_errors=True)


def _lock(run: Path) -> AbstractContextManager[object]:
    from filelock import FileLock, Timeout

    try:
        # A soft lock is a mere file, which would outlive a killed run and bar the next.
        return FileLock(run / _LOCK, fallback_to_soft=False).acquire(blocking=False)
    except Timeout as error:
        advice = "Wait for it to end, or choose another folder."
        raise UsageError("run-in-use", f"Another mucoref is writing to {run}.", advice) from error
    except OSError as error:
        if error.errno not in _NO_LOCKS:
            raise
    logger.warning("The file system of %s has no locks. Let no other mucoref write there meanwhile.", run)
    return nullcontext()

"""Writes files so that nobody ever sees half of one, and knows them again by their content."""

import hashlib
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO
from uuid import uuid4

SCRATCH = ".partial"


@contextmanager
def replacing(path: Path, root: Path, read_only: bool = False) -> Iterator[BinaryIO]:
    """A file that takes the path's place when the block ends. Until then it lies in the scratch folder of `root`."""
    partial = root / SCRATCH / uuid4().hex
    partial.parent.mkdir(parents=True, exist_ok=True)
    try:
        with partial.open("wb") as file:
            yield file
        path.parent.mkdir(parents=True, exist_ok=True)
        if read_only:
            partial.chmod(partial.stat().st_mode & ~0o222)
            remove(path)
        partial.replace(path)
    except BaseException:
        remove(partial)
        raise


def write_atomically(path: Path, content: Any, root: Path, read_only: bool = False) -> None:
    with replacing(path, root, read_only) as file:
        file.write(content)


def digest_of(content: bytes | Path) -> str:
    """A file is read afresh each time."""
    if not isinstance(content, Path):
        return hashlib.sha256(content).hexdigest()[:32]
    with content.open("rb", buffering=0) as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:32]


def remove(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except PermissionError:  # Windows will not delete a read-only file
        path.chmod(stat.S_IWRITE)
        path.unlink()

"""From a path to the files that it holds: compression is undone, and an archive stands for a folder."""

import io
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from ..errors import InputError
from . import limits
from .file_names import Claims
from .inputs import HEAD_BYTES, Input
from .naming import at
from .settings import ReaderSettings

STANDARD_INPUT = Path("-")
ZIP_MAGIC = b"PK\3\4"

_COMPRESSION = re.compile(
    rb"(?P<gzip>\x1f\x8b)|(?P<bz2>BZh[1-9](?:1AY|\x17rE))|(?P<lzma>\xfd7zXZ\0)|(?P<zstd>\(\xb5/\xfd)"
)
_OFFICE_PARTS = ("[Content_Types].xml", "mimetype")
_OUTSIDE = re.compile(r"\A/|\A[A-Za-z]:|(?:\A|/)\.\.(?:/|\Z)")
_LONGEST_FILE_NAME = 250
_LONGEST_PATH = 900
_PACK_AGAIN = "Fetch or pack it again."


class Unreadable(NamedTuple):
    name: str
    error: InputError


@dataclass
class Unpacker:
    """Opens one file. `leaves_out` is asked of each member of an archive, by its path there."""

    settings: ReaderSettings
    leaves_out: Callable[[str], bool] = lambda member: False
    skipped: list[str] = field(default_factory=list)
    _packed: int = 0
    _unpacked: int = 0
    _position: Callable[[], float] = lambda: 0.0

    @property
    def progress(self) -> float:
        """The share of the file that has been read, where that can be known."""
        return self._position()

    def open(self, file: Path | bytes, name: str) -> Iterator[Input | Unreadable]:
        """Each input must be read before the next is asked for."""
        try:
            if isinstance(file, bytes) or file == STANDARD_INPUT:
                stream = _buffered(
                    io.BytesIO(file) if isinstance(file, bytes) else sys.stdin.buffer, self._count_packed
                )
                yield from self._contents(name, stream, 0)
                return
            with opened(file) as stream:
                size = self._packed = file.stat().st_size
                self._position = lambda: stream.tell() / size if size and not stream.closed else 1.0
                self._refuse_bomb(stream)
                yield from self._contents(name, stream, 0, file)
        except InputError as error:
            yield Unreadable(name, at(name, error))

    def _refuse_bomb(self, stream: io.BufferedReader) -> None:
        """Unpacks ahead for as long as the ratio is unreasonable, so that the refusal comes before any work."""
        if packing := _COMPRESSION.match(stream.peek(HEAD_BYTES)):
            total = 0
            content = _buffered(_decompressing(stream, str(packing.lastgroup)))
            while (block := content.read(2**22)) and (total := total + len(block)) > limits.MAX_RATIO * stream.tell():
                limits.check_unpacking(total, self._packed)
            stream.seek(0)

    def _contents(
        self, name: str, stream: io.BufferedReader, depth: int, path: Path | None = None
    ) -> Iterator[Input | Unreadable]:
        try:
            limits.check_packing_depth(depth)
            source = Input(name, stream, self.settings, path)
            if packing := _COMPRESSION.match(source.head):
                content = _buffered(_decompressing(stream, str(packing.lastgroup)), self._count_unpacked)
                yield from self._contents(name, content, depth + 1)
            elif source.head[257:263] in (b"ustar\0", b"ustar "):
                yield from self._members(name, self._tar(source), depth)
            elif source.head.startswith(ZIP_MAGIC):
                yield from self._zip(source, depth)
            else:
                yield source
        except InputError as error:
            if depth and error.code == limits.UNPACKS_TOO_FAR:
                raise
            yield Unreadable(name, at(name, error))

    def _members(self, archive: str, members: Iterator[tuple[str, Any]], depth: int) -> Iterator[Input | Unreadable]:
        """A member comes with the way to open it, or with None if it is no regular file."""
        taken = Claims()
        for member, open_member in members:
            member = _inner_path(member)
            if open_member is None or self.leaves_out(member):
                self.skipped.append(f"{archive}/{member}")
                continue
            free = taken.add_with_prefix("again", member) if taken.conflicts(member) else member
            if free == member:
                taken.add(member)
            name = f"{archive}/{free}"
            try:
                with _damage_named():
                    stream = _buffered(open_member(), self._count_unpacked)
            except InputError as error:
                yield Unreadable(name, at(name, error))
            else:
                yield from self._contents(name, stream, depth + 1)
            limits.check_unpacking(self._unpacked, self._packed)

    def _tar(self, source: Input) -> Iterator[tuple[str, Any]]:
        import tarfile

        with _damage_named(), tarfile.open(fileobj=source.stream, mode="r|") as archive:
            for member in archive:
                if not member.isdir():
                    yield member.name, (lambda own=member: archive.extractfile(own)) if member.isfile() else None
        source.stream.read(2**20)  # The padding, after which a compressed stream has its check.
        if source.cut_off:
            raise source.cut_off

    def _zip(self, source: Input, depth: int) -> Iterator[Input | Unreadable]:
        import stat
        import zipfile

        with _damage_named():
            archive = zipfile.ZipFile(source.seekable())
        files = [each for each in archive.infolist() if not each.filename.endswith(("/", "\\"))]
        limits.check_unpacking(self._unpacked + sum(each.file_size for each in files), self._packed)
        if any(each.filename in _OFFICE_PARTS for each in files):
            yield source
            return
        files.sort(key=lambda each: _inner_path(each.filename).split("/"))
        members = (
            (each.filename, None if stat.S_ISLNK(each.external_attr >> 16) else lambda own=each: archive.open(own))
            for each in files
        )
        yield from self._members(source.name, members, depth)

    def _count_packed(self, size: int) -> None:
        self._packed += size

    def _count_unpacked(self, size: int) -> None:
        self._unpacked += size
        limits.check_unpacking(self._unpacked, self._packed)


def opened(path: Path) -> io.BufferedReader:
    """A pipe or a device is refused unopened, since reading it might never end."""
    try:
        path.stat()
        if path.is_dir():
            next(path.iterdir(), None)  # Raises the reason why the folder could not be searched.
        if not path.is_file():
            raise InputError("not-a-file", "It is not a regular file.", "Save its content to a file.")
        return io.BufferedReader(io.FileIO(path), HEAD_BYTES)
    except OSError as error:
        advice = "Check that it exists and that you may read it."
        raise InputError("unreadable", f"It cannot be opened: {error.strerror}.", advice) from None


def _inner_path(member: str) -> str:
    path = member.replace("\\", "/")
    if _OUTSIDE.search(path):
        problem = f"The archive names {member!r}, a path outside itself."
        raise InputError("unsafe-archive", problem, "Pack it again with relative paths.")
    parts = PurePosixPath(path).parts
    sizes = [len(part.encode(errors="replace")) for part in parts]
    if not parts or "\0" in path or max(sizes) > _LONGEST_FILE_NAME or sum(sizes) + len(sizes) > _LONGEST_PATH:
        raise InputError(
            "unsafe-archive", f"The archive names {member[:80]!r}, which no file can be called.", _PACK_AGAIN
        )
    return "/".join(parts)


def _decompressing(stream: io.BufferedReader, packing: str) -> Any:
    if packing != "zstd":
        return import_module(packing).open(stream)
    import pyarrow as pa

    # Arrow closes what it is given, and the file may be needed again.
    return pa.CompressedInputStream(_buffered(stream), "zstd")


@contextmanager
def _damage_named() -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Exception as error:  # Each codec and each kind of archive has errors of its own.
        problem = f"The packing is damaged, cut off or locked ({str(error).rstrip('.')})."
        raise InputError("broken-archive", problem, _PACK_AGAIN) from None


class _Counted(io.RawIOBase):
    """Fills every request, so that a look at the head sees all of it, and ends quietly where the packing is cut off."""

    def __init__(self, stream: Any, count: Callable[[int], None]) -> None:
        self._stream, self._count = stream, count
        self.cut_off: InputError | None = None

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        filled = 0
        with _damage_named():
            try:
                while filled < len(buffer) and not self.cut_off and (block := self._stream.read1(len(buffer) - filled)):
                    buffer[filled : filled + len(block)] = block
                    filled += len(block)
            except EOFError:
                self.cut_off = InputError("broken-archive", "The packed file is cut off.", _PACK_AGAIN)
        self._count(filled)
        return filled


def _buffered(stream: Any, count: Callable[[int], None] = lambda size: None) -> io.BufferedReader:
    return io.BufferedReader(_Counted(stream, count), HEAD_BYTES)

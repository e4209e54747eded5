"""The report's folder. Each file ends in a seal over its name and content, by which it is later known as ours."""

import zlib
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from ...errors import UsageError
from ...files import SCRATCH, remove, write_atomically

INDEX = "index.html"
PAGES = "pages"


class ReportFolder:
    def __init__(self, path: Path) -> None:
        self.path = path

    def make_room(self, names: Collection[str]) -> None:
        """Makes room for the files with these names, or raises before anything is changed."""
        path = self.path
        for folder in (path, path / PAGES):
            if folder.exists() and not folder.is_dir():
                raise UsageError("not-a-folder", f"{folder} is a file.", "Give --out another folder.")
        wanted = {path / name for name in names}
        for file in sorted(wanted):
            if (file.is_symlink() or file.exists()) and not _is_ours(file):
                problem = f"{file} is not as mucoref wrote it, so nothing was written."
                raise UsageError("would-overwrite", problem, "Move it away, or give --out another folder.")
        # The index goes first and is written last: a report that has one is whole.
        remove(path / INDEX)
        for file in filter(_is_ours, {*(path / PAGES).glob("*.html"), *(path / PAGES).glob("*.js")} - wanted):
            remove(file)

    def write(self, name: str, text: str) -> None:
        file, content = self.path / name, text.encode(errors="replace")
        write_atomically(file, content + _seal(file, content), self.path)

    def close(self) -> None:
        with suppress(OSError):
            (self.path / SCRATCH).rmdir()


def unsealed(file: Path) -> str | None:
    """None for a page that was edited, or copied to another name."""
    if file.is_symlink() or not file.is_file():
        return None
    sealed = file.read_bytes()
    content = sealed[: -len(_seal(file, b""))]
    return content.decode() if sealed == content + _seal(file, content) else None


def _is_ours(file: Path) -> bool:
    return unsealed(file) is not None


def _seal(file: Path, content: bytes) -> bytes:
    checksum = zlib.crc32(content, zlib.crc32(file.name.casefold().encode(errors="replace")))
    return (b"\n<!-- mucoref %08x -->\n" if file.suffix == ".html" else b"\n/* mucoref %08x */\n") % checksum

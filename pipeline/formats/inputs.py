"""An opened file as a reader gets it: its start to know it by, and its content whole or as a stream."""

import io
from collections.abc import Iterator
from functools import cached_property, partial
from itertools import chain, islice
from pathlib import Path, PurePosixPath
from typing import BinaryIO

from ..errors import InputError
from .characters import without_surrogates
from .decoding import (
    BOM,
    Decoded,
    check_text,
    declared_encoding,
    decode,
    detect,
    marked_encoding,
    with_byte_order,
    wrong_encoding,
)
from .limits import MAX_ARTICLE_CHARACTERS, check_file_size
from .settings import ReaderSettings

HEAD_BYTES = 2**16
_PACKINGS = {".gz": "", ".bz2": "", ".xz": "", ".zst": "", ".tgz": ".tar", ".tbz2": ".tar", ".txz": ".tar"}
_LINES_JUDGED = 1000


def unpacked_name(name: str) -> str:
    """A packed file stands for its content, in name too."""
    suffix = PurePosixPath(name).suffix
    return name.removesuffix(suffix) + _PACKINGS.get(suffix.lower(), suffix)


class Input:
    """Take `data` or `text` for the whole content, which has a limit, or else read on with `stream` or `lines`."""

    def __init__(self, name: str, stream: io.BufferedReader, settings: ReaderSettings, path: Path | None = None):
        self.name, self.stream, self.settings = name, stream, settings
        self.path = path
        """Where it lies on disk, if it does."""
        unpacked = PurePosixPath(without_surrogates(unpacked_name(name)))
        self.stem, self.suffix = unpacked.stem, unpacked.suffix.lower()
        self.head = stream.peek(HEAD_BYTES)
        self.encoding, self.is_guess = "utf-8", False
        """As far as the reading has come."""

    @property
    def cut_off(self) -> InputError | None:
        """Once it is read to its end, the failure if that end came too early."""
        return getattr(self.stream.raw, "cut_off", None)

    @cached_property
    def opening(self) -> str:
        """The head as text, well enough decoded to tell the format."""
        return self.head.decode(self._known_encoding or "utf-8", "replace").lstrip(BOM)

    def is_named(self, *suffixes: str) -> bool:
        """A response or a key has the name of its input, but another format; so has an empty file."""
        start = self.opening.lstrip() if self.suffix in suffixes else ""
        return bool(start) and not start.startswith("<DOC>") and "</COREF>" not in start

    @cached_property
    def data(self) -> bytes:
        if self.path and self.stream.seekable():
            check_file_size(self.path.stat().st_size)
        content = io.BytesIO()
        while block := self.stream.read(2**20):
            check_file_size(content.tell() + len(block))
            content.write(block)
        return content.getvalue()

    def seekable(self) -> BinaryIO:
        return self.stream if self.stream.seekable() else io.BytesIO(self.data)

    @cached_property
    def decoded(self) -> Decoded:
        check_text(self.opening)
        return self.noting(decode(self.data, self.settings.encoding, declared_encoding(self.head)))

    @property
    def text(self) -> str:
        return self.decoded.text

    def noting(self, decoded: Decoded) -> Decoded:
        if not self.is_guess:
            self.encoding, self.is_guess = decoded.encoding, decoded.is_guess
        return decoded

    def pieces(self, most: int, encoding: str | None = None) -> Iterator[str]:
        """The text a line at a time, with the line ends, and a longer line in pieces. Stray bytes become surrogates.

        `encoding` is the format's own. Without one, the lines from the first that is not ASCII decide.
        """
        check_text(self.opening)
        codec = self._known_encoding or encoding
        self.encoding = codec or self.encoding
        reader = io.TextIOWrapper(self.stream, codec or "latin-1", "surrogateescape", newline="")
        pieces = iter(partial(reader.readline, most), "")
        try:
            yield from pieces if codec else self._in_detected_encoding(pieces)
        except UnicodeError:
            raise wrong_encoding(self.encoding) from None

    def lines(self, encoding: str | None = None) -> Iterator[str]:
        """As `pieces`, less byte-order marks. A line past the limit of an article is cut just past that limit."""
        is_rest = False
        for piece in self.pieces(MAX_ARTICLE_CHARACTERS + 2, encoding):
            if not is_rest:
                yield piece.removeprefix(BOM)
            is_rest = not piece.endswith(("\n", "\r"))

    def _in_detected_encoding(self, lines: Iterator[str]) -> Iterator[str]:
        for line in lines:
            if line.isascii():
                yield line
                continue
            ahead = [line, *islice(lines, _LINES_JUDGED * 1000 // max(len(line), 1000))]
            codec, self.is_guess = detect("".join(ahead).encode("latin-1"))
            self.encoding = with_byte_order(codec, b"")
            yield from (each.encode("latin-1").decode(codec, "surrogateescape") for each in chain(ahead, lines))

    @property
    def _known_encoding(self) -> str | None:
        chosen = self.settings.encoding
        return with_byte_order(chosen, self.head) if chosen else marked_encoding(self.head)

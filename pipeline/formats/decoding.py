"""From a file's bytes to its text, and back."""

import codecs
import gzip
import io
import re
import zlib
from math import inf
from typing import NamedTuple

from ..errors import InputError
from .characters import CONTROLS
from .limits import check_file_size

BOM = "\ufeff"

_GZIP_MAGIC = b"\x1f\x8b"
_CONTROL = re.compile(rf"(?![\x1a\x1b])[{CONTROLS}]")  # Text may hold DOS's end mark and terminal escapes.
_DOCUMENT_SIGNATURES = ("%PDF-", "{\\rtf")
_SAMPLE = 4096


class Decoded(NamedTuple):
    text: str
    encoding: str
    """A codec that neither adds nor removes a byte-order mark."""
    has_bom: bool


def unpack(data: bytes) -> tuple[bytes, bool]:
    """The content of a gzip, or any other data as it is; and whether that is all of it."""
    check_file_size(len(data))
    if not data.startswith(_GZIP_MAGIC):
        return data, True
    content = io.BytesIO()
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as packed:
            while chunk := packed.read1(2**20):
                check_file_size(content.tell() + len(chunk))
                content.write(chunk)
    except EOFError:
        return content.getvalue(), False
    except (OSError, zlib.error) as error:
        raise InputError("broken-gzip", f"The gzip is damaged ({error}).", "Fetch or pack it again.") from None
    return content.getvalue(), True


def decode(data: bytes, encoding: str | None) -> Decoded:
    codec = _with_byte_order(encoding or _detect(data), data)
    try:
        text = data.decode(codec, "surrogateescape")
        is_reversible = text.encode(codec, "surrogateescape") == data
    except UnicodeError:
        is_reversible = False
    if not is_reversible:
        problem = f"The file cannot be read as {codec} and written back unchanged."
        raise InputError("wrong-encoding", problem, "Name its encoding with --encoding, or convert it to UTF-8.")
    if _is_binary(text):
        raise _not_text()
    return Decoded(text.removeprefix(BOM), codec, text.startswith(BOM))


def encode(text: str, encoding: str, has_bom: bool) -> bytes:
    return (BOM * has_bom + text).encode(encoding, "surrogateescape")


def _detect(data: bytes) -> str:
    from charset_normalizer import from_bytes  # Slow to import, and `resolve` never needs it.

    # With next to nothing to judge, the first codec that fits the bytes wins. Judging takes `€3` for `â‚¬3`.
    best = from_bytes(data, steps=1, chunk_size=1, threshold=inf, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if best is None:
        raise _not_text()
    return best.encoding


def _with_byte_order(encoding: str, data: bytes) -> str:
    """Python's `utf-16` would write this machine's byte order, not the file's."""
    codec = codecs.lookup(encoding).name.removesuffix("-sig")
    if codec in ("utf-16", "utf-32"):
        return f"{codec}-be" if data.startswith(BOM.encode(f"{codec}-be")) else f"{codec}-le"
    return codec


def _is_binary(text: str) -> bool:
    """A stray control character does not make a file binary; a good share of them does."""
    sample = text[:_SAMPLE]
    has_many_controls = len(_CONTROL.findall(sample)) > len(sample) // 20
    has_many_nuls = text.count("\0") > 1 + len(text) // 100
    return has_many_controls or has_many_nuls or text.startswith(_DOCUMENT_SIGNATURES)


def _not_text() -> InputError:
    return InputError(
        "not-text",
        "The file is binary, or is not text in UTF-8, UTF-16 or Windows-1252.",
        "Save it as plain text, name its encoding with --encoding, or leave it out with --exclude.",
    )

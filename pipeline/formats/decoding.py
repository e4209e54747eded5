"""From a file's bytes to its text, and back."""

import codecs
import re
from contextlib import suppress
from math import inf
from typing import NamedTuple

from ..errors import InputError
from .characters import CONTROLS

BOM = "\ufeff"

_CONTROL = re.compile(rf"(?![\x1a\x1b])[{CONTROLS}]")  # Text may hold DOS's end mark and terminal escapes.
_DECLARATION = re.compile(
    rb"""\s*+(?:<\?xml\s[^>]*?encoding|(?=<)[\s\S]*?<meta\s[^<>]*?charset)\s*=\s*["']?([\w:.-]+)""", re.IGNORECASE
)
_SAMPLE = 4096


class Decoded(NamedTuple):
    text: str
    encoding: str
    """A codec that neither adds nor removes a byte-order mark."""
    has_bom: bool
    is_guess: bool = False


def decode(data: bytes, encoding: str | None, stated: str | None = None) -> Decoded:
    """`encoding` is the user's choice, and `stated` is what the file says of itself."""
    codec, is_guess = (encoding, False) if encoding else detect(data, stated)
    codec = with_byte_order(codec, data)
    try:
        text = data.decode(codec, "surrogateescape")
        is_reversible = text.encode(codec, "surrogateescape") == data
    except UnicodeError:
        is_reversible = False
    if not is_reversible:
        raise wrong_encoding(codec)
    check_text(text)
    return Decoded(text.removeprefix(BOM), codec, text.startswith(BOM), is_guess)


def encode(text: str, encoding: str, has_bom: bool) -> bytes:
    return (BOM * has_bom + text).encode(encoding, "surrogateescape")


def detect(data: bytes, stated: str | None = None) -> tuple[str, bool]:
    """The encoding, and whether it is a guess. What is valid as UTF-8 is UTF-8, whatever is stated."""
    from charset_normalizer import from_bytes  # Slow to import, and `resolve` never needs it.

    stated = _codec(stated)
    # With next to nothing to judge, the first codec that fits the bytes wins. Judging takes `€3` for `â‚¬3`.
    candidates = ["utf_8", "utf_16", stated or "cp1252"]
    best = from_bytes(data, 1, 1, threshold=inf, cp_isolation=candidates, preemptive_behaviour=False).best()
    if best is None:
        return stated or "utf_8", True
    return best.encoding, best.encoding == "cp1252" and not stated


def declared_encoding(data: bytes) -> str | None:
    """That of an XML declaration, or of an HTML `meta` tag."""
    declaration = _DECLARATION.match(data, 0, _SAMPLE)
    return declaration[1].decode() if declaration else None


def marked_encoding(data: bytes) -> str | None:
    """That which a byte-order mark states."""
    return next((codec for codec in ("utf-8", "utf-16-le", "utf-16-be") if data.startswith(BOM.encode(codec))), None)


def _codec(label: str | None) -> str | None:
    """None for a label that is unknown, or in which the label itself could not have been read."""
    with suppress(LookupError, ValueError):
        if label and "<".encode(label) == b"<":
            name = codecs.lookup(label).name
            # As in a browser: what says Latin-1 is nearly always its superset. ASCII says nothing of other bytes.
            return {"iso8859-1": "cp1252", "ascii": None}.get(name, name)
    return None


def with_byte_order(encoding: str, data: bytes) -> str:
    """Python's `utf-16` would write this machine's byte order, not the file's."""
    codec = codecs.lookup(encoding).name.removesuffix("-sig")
    if codec in ("utf-16", "utf-32"):
        return f"{codec}-be" if data.startswith(BOM.encode(f"{codec}-be")) else f"{codec}-le"
    return codec


def check_text(text: str) -> None:
    """A stray control character does not make a file binary; a good share of them does."""
    sample = text[:_SAMPLE]
    has_many_controls = len(_CONTROL.findall(sample)) > len(sample) // 20
    if has_many_controls or text.count("\0") > 1 + len(text) // 100 or text.startswith("{\\rtf"):
        raise InputError(
            "not-text",
            "The file is binary, or in a format or an encoding that mucoref does not know.",
            "Save it as plain text, name its encoding with --encoding, or leave it out with --exclude.",
        )


def wrong_encoding(codec: str) -> InputError:
    problem = f"The file cannot be read as {codec} and written back unchanged."
    return InputError("wrong-encoding", problem, "Name its encoding with --encoding, or convert it to UTF-8.")

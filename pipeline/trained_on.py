"""Which texts a model was trained on, by their digests, so that a score on those is not taken for a fair one."""

import hashlib
import zipfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import numpy as np

from .layers import ArticleText
from .layers.marked import MarkedDocument
from .shipped import resource

SHIPPED = resource("models/trained_on.txt")
_MEMBER = "trained_on.npy"
_NOT_LETTERS = bytes(code for code in range(128) if not chr(code).isalnum())


def text_digest(text: ArticleText | MarkedDocument) -> str:
    """The same for a text in any format and tokenization: only letters and digits count, and no date field."""
    text = text.article or text if isinstance(text, MarkedDocument) else text
    if isinstance(text, ArticleText):
        words = "".join(text.text[start:end] for start, end, zone in text.paragraphs if zone != "date")
    else:
        words = text.text
    letters = words.encode("ascii", "ignore").translate(None, _NOT_LETTERS).lower()
    return hashlib.sha256(letters).hexdigest()[:16]


def trained_on(model: Path | None) -> list[str]:
    """None stands for a shipped model."""
    if model is None:
        return SHIPPED.read_text("ascii").split()
    with suppress(OSError, KeyError, ValueError, zipfile.BadZipFile), zipfile.ZipFile(model) as archive:
        return np.lib.format.read_array(archive.open(_MEMBER)).tolist()
    return []


def record_training(model: Path, digests: Iterable[str]) -> None:
    """Adds them to a model that is a NumPy archive, so that they go wherever it is copied. Any other is left alone."""
    if not zipfile.is_zipfile(model):
        return
    with zipfile.ZipFile(model, "a") as archive:
        if all(name.endswith(".npy") and name != _MEMBER for name in archive.namelist()):
            with archive.open(zipfile.ZipInfo(_MEMBER), "w") as member:
                np.lib.format.write_array(member, np.array(sorted(set(digests)), str))

"""Which texts a model was trained on, by their digests, so that a score on those is not taken for a fair one."""

import hashlib
import zipfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from .layers import ArticleText
from .layers.marked import MarkedDocument
from .shipped import resource

SHIPPED = resource("models/trained_on.txt")
_NOTE, _MEMBER = "trained_on", "trained_on.npy"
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
    notes = graph.metadata_props if (graph := _onnx_graph(model)) else ()
    return next((each.value.split() for each in notes if each.key == _NOTE), [])


def record_training(model: Path, digests: Iterable[str]) -> None:
    """Adds them to a NumPy archive or an ONNX file, so that they go wherever it is copied. Any other is left alone."""
    if zipfile.is_zipfile(model):
        with zipfile.ZipFile(model, "a") as archive:
            if all(name.endswith(".npy") and name != _MEMBER for name in archive.namelist()):
                with archive.open(zipfile.ZipInfo(_MEMBER), "w") as member:
                    np.lib.format.write_array(member, np.array(sorted(set(digests)), str))
    elif (graph := _onnx_graph(model)) and all(each.key != _NOTE for each in graph.metadata_props):
        graph.metadata_props.add(key=_NOTE, value=" ".join(sorted(set(digests))))
        model.write_bytes(graph.SerializeToString())


def _onnx_graph(model: Path) -> Any:
    if zipfile.is_zipfile(model):
        return None
    with suppress(Exception):  # `onnx` is optional, and protobuf's errors have no closer base class
        import onnx

        if (loaded := onnx.load_from_string(model.read_bytes())).graph.node:
            return loaded
    return None

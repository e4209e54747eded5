"""Names a layer by its causes, and its content by a digest."""

import hashlib
import json
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from .annotator import Annotator
from .code import Code, file_digest
from .layer import Layer
from .libraries import library_versions
from .loading import loaded_code
from .strings import Strings


def annotator_causes(annotator: Annotator) -> dict[str, str]:
    """A digest of its code and of each library, resource file and setting. A file counts by content, not place."""
    kind = type(annotator)
    code = loaded_code(kind.__module__)
    files: dict[str, list[Path]] = {}
    for path in code.data_files:
        files.setdefault(path.name, []).append(path)
    return {
        "the code": value_digest([kind.__qualname__, code.digest()]),
        "the version of Python": "{}.{}".format(*sys.version_info),
        **{f"the library {name}": ", ".join(each) for name, each in library_versions(code.libraries).items()},
        **{f"the file {name}": value_digest(paths) for name, paths in files.items()},
        **{f"the setting '{name}'": value_digest(value) for name, value in annotator.causes().items()},
    }


def fingerprint(causes: Mapping[str, str], inputs: Mapping[str, str]) -> str:
    """From an annotator's causes and the content digests of its input layers."""
    return value_digest([causes, inputs])


def content_digest(layer: Layer) -> str:
    digest = hashlib.sha256(json.dumps([list(layer.columns), sorted(layer.failed)]).encode())
    digest.update(layer.counts.tobytes())
    for column in layer.columns.values():
        if isinstance(column, Strings):
            digest.update(json.dumps(column.values).encode())
        digest.update((column.codes if isinstance(column, Strings) else column).tobytes())
    return digest.hexdigest()[:32]


def value_digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=_stable).encode()).hexdigest()[:32]


def _stable(value: Any) -> Any:
    if isinstance(value, Path):
        return file_digest(value)
    if isinstance(value, Code):
        return [value.digest(), library_versions(value.libraries)]
    return sorted(value) if isinstance(value, set | frozenset) else repr(value)

"""Finds and unpacks the reference data."""

import lzma
import os
import tarfile
from pathlib import Path

from ....pipeline.errors import UsageError


def data_path(name: str) -> Path:
    """A path below the folder that `MUCOREF_DATA` names, which is `../shared` by default."""
    path = Path(os.environ.get("MUCOREF_DATA") or "../shared") / name
    if not path.exists():
        raise UsageError("no-data", f"{path} does not exist.", "Set MUCOREF_DATA to the folder that holds corpora/.")
    return path


def unpacked_text(name: str) -> str:
    """The content of an `.xz` file below `corpora/`."""
    return lzma.decompress(data_path(f"corpora/{name}").read_bytes()).decode()


def archive_files(name: str, pattern: str) -> dict[str, bytes]:
    """The members of a `.tar.xz` below `corpora/` whose paths end as the glob says, by file name and in its order."""
    files = {}
    with tarfile.open(data_path(f"corpora/{name}")) as archive:
        for member in archive:
            if Path(member.name).match(pattern) and (file := archive.extractfile(member)):
                files[Path(member.name).name] = file.read()
    return dict(sorted(files.items()))

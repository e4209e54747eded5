"""Exports a run to a folder, one file an article."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from ..engine.resolved import resolved_text
from ..errors import UsageError, choices_advice
from ..files import SCRATCH, write_atomically
from ..formats.file_names import file_stems
from ..results import ArticleResult
from ..saved_run import SavedRun
from .brat import CONFIGURATION, brat_annotations, brat_text
from .conll import conll
from .conllu import conllu
from .jsonl import jsonl
from .table import table

Writers = dict[str, Callable[[ArticleResult], str]]
_FORMATS: dict[str, Writers] = {
    "resolved": {".txt": resolved_text},
    "conll": {".conll": conll},
    "conllu": {".conllu": conllu},
    "brat": {".txt": brat_text, ".ann": brat_annotations},
    "jsonl": {".jsonl": jsonl},
    "csv": {".csv": table},
}


def export(
    run: SavedRun | str | Path, format: str, out: str | Path, *, descriptions: bool = False, overwrite: bool = False
) -> list[Path]:
    """Writes `out/<doc>.<ext>` and gives the paths. `descriptions` makes `resolved` replace them too.

    A file with other content, which may be an article or a corrected export, is replaced only with `overwrite`.
    """
    if format not in _FORMATS:
        raise UsageError("unknown-format", f"There is no format '{format}'.", choices_advice(format, _FORMATS))
    if descriptions and format != "resolved":
        raise UsageError("bad-option", "Only resolved text replaces descriptions.", "Use --format resolved.")
    opened, folder = run if isinstance(run, SavedRun) else SavedRun(run), Path(out)
    if folder.exists() and not folder.is_dir():
        raise UsageError("not-a-folder", f"{folder} is a file.", "Give --out a folder.")
    writers: Writers = {".txt": partial(resolved_text, descriptions=True)}
    files = partial(_files, opened, writers if descriptions else _FORMATS[format], folder)
    if not overwrite and folder.exists() and any(folder.iterdir()):
        for path, content in files():
            if path.exists() and path.read_bytes() != content:
                problem = f"{path} exists with other content, so nothing was written."
                raise UsageError("would-overwrite", problem, "Choose another folder, or add --overwrite.")
    written = []
    for path, content in files():
        write_atomically(path, content, folder)
        written.append(path)
    if format == "brat" and not (folder / "annotation.conf").exists():
        write_atomically(folder / "annotation.conf", CONFIGURATION.encode(), folder)
    with suppress(OSError):
        (folder / SCRATCH).rmdir()
    return written


def _files(run: SavedRun, writers: Writers, folder: Path) -> Iterator[tuple[Path, bytes]]:
    for stem, article in zip(file_stems(run.docs), run, strict=True):
        for extension, write in writers.items():
            yield folder / f"{stem}{extension}", write(article).encode(errors="replace")

"""Exports a run to a folder, one file an article. A CoNLL file comes back whole."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import count, groupby
from pathlib import Path

from ..engine.resolved import resolved_text
from ..errors import UsageError, choices_advice
from ..files import SCRATCH, write_atomically
from ..formats.file_names import file_stems
from ..formats.response import response_name
from ..layers.text import Original
from ..results import ArticleResult
from ..saved_run import SavedRun
from .brat import CONFIGURATION, brat_annotations, brat_text
from .conll import conll, conll_as_given
from .conllu import conllu, conllu_as_given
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
_AS_GIVEN = {"conll": conll_as_given, "conllu": conllu_as_given}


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
    files = partial(_files, opened, writers if descriptions else _FORMATS[format], folder, format)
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


def _files(run: SavedRun, writers: Writers, folder: Path, format: str) -> Iterator[tuple[Path, bytes]]:
    sources = run.sources() if format in _AS_GIVEN else {}
    taken: set[str] = set()

    def file(stem: str, extension: str, text: str) -> tuple[Path, bytes]:
        names = (f"{stem}~{number}{extension}" if number > 1 else stem + extension for number in count(1))
        name = next(each for each in names if each.casefold() not in taken)
        taken.add(name.casefold())
        return folder / name, text.encode(errors="replace")

    def original(article: ArticleResult) -> Original | None:
        given = article.shard.texts[article.index].given
        return given.original if given and given.original and given.original.format == format else None

    named = zip(file_stems(run.docs), run, strict=True)
    for source, articles in groupby(named, lambda each: original(each[1]) and sources[each[1].doc]):
        if source:
            path = "/".join(next(file_stems([part])) for part in response_name(source).split("/"))
            parts = (
                _AS_GIVEN[format](article, given, is_first=not position)
                for position, (_, article) in enumerate(articles)
                if (given := original(article))
            )
            yield file(path.removesuffix(f".{format}"), f".{format}", "".join(parts))
            continue
        for stem, article in articles:
            yield from (file(stem, extension, write(article)) for extension, write in writers.items())

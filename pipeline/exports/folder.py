"""Exports a run to a folder, one file an article. A CoNLL file comes back whole."""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import count, groupby
from pathlib import Path
from typing import Any

from ..answers.rewriting import chunks, resolution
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

Writers = dict[str, Callable[..., str]]


def _resolved(article: ArticleResult, **options: Any) -> str:
    return resolution(article, **options).text


def _chunks(article: ArticleResult, **options: Any) -> str:
    return "".join(json.dumps({"doc": article.doc, **each._asdict()}) + "\n" for each in chunks(article, **options))


_FORMATS: dict[str, Writers] = {
    "resolved": {".txt": _resolved},
    "chunks": {".jsonl": _chunks},
    "conll": {".conll": conll},
    "conllu": {".conllu": conllu},
    "brat": {".txt": brat_text, ".ann": brat_annotations},
    "jsonl": {".jsonl": jsonl},
    "csv": {".csv": table},
}
_REWRITING = ("min_probability", "quotations", "speakers")
_OPTIONS = {"resolved": ("descriptions", *_REWRITING), "chunks": ("max_words", *_REWRITING)}
_AS_GIVEN = {"conll": conll_as_given, "conllu": conllu_as_given}


def export(
    run: SavedRun | str | Path, format: str, out: str | Path, *, overwrite: bool = False, **options: Any
) -> list[Path]:
    """Writes a run in another format, as `mucoref export` does.

    Args:
        run: A `Run` or a run folder.
        format: `resolved`, `chunks`, `conll`, `conllu`, `brat`, `jsonl` or `csv`.
        out: The folder that gets the files.
        overwrite: Replace files that exist with other content. Without it, such a file stops the export.
        options: `min_probability`, `quotations` and `speakers`, with `descriptions` for the format `resolved` and
            `max_words` for `chunks`. They mean what they do for an `AnnotatedArticle`.

    Returns:
        The paths of the exported files.
    """
    if format not in _FORMATS:
        raise UsageError("unknown-format", f"There is no format '{format}'.", choices_advice(format, _FORMATS))
    for option in options.keys() - _OPTIONS.get(format, ()):
        if options.pop(option) or option != "descriptions":
            takers = " or ".join(name for name, known in _OPTIONS.items() if option in known)
            advice = f"Use --format {takers}." if takers else "Leave it out."
            raise UsageError("bad-option", f"The format '{format}' has no option '{option}'.", advice)
    opened, folder = run if isinstance(run, SavedRun) else SavedRun(run), Path(out)
    if folder.exists() and not folder.is_dir():
        raise UsageError("not-a-folder", f"{folder} is a file.", "Give --out a folder.")
    writers: Writers = {extension: partial(write, **options) for extension, write in _FORMATS[format].items()}
    files = partial(_files, opened, writers, folder, format)
    if not overwrite and folder.exists() and any(folder.iterdir()):
        refuse_to_overwrite(files())
    written = write_files(files(), folder)
    if format == "brat" and not (folder / "annotation.conf").exists():
        write_files([(folder / "annotation.conf", CONFIGURATION.encode())], folder)
    return written


def refuse_to_overwrite(files: Iterable[tuple[Path, bytes]]) -> None:
    for path, content in files:
        if path.exists() and path.read_bytes() != content:
            problem = f"{path} exists with other content, so nothing was written."
            raise UsageError("would-overwrite", problem, "Choose another place, or add --overwrite.")


def write_files(files: Iterable[tuple[Path, bytes]], folder: Path) -> list[Path]:
    written = []
    for path, content in files:
        write_atomically(path, content, folder)
        written.append(path)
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

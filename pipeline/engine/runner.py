"""A run from end to end: check, read, shard, annotate, write."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

from ..errors import UsageError
from ..files import remove, replacing
from ..formats.folders import InputFile, Inputs, find_inputs
from ..formats.response import response_name
from ..formats.source import SourceFile
from .intake import Entry, entries, read_files
from .output import Output
from .pipeline_file import Pipeline
from .run_folder import (
    CHAINS_FILE,
    FORMAT_VERSION,
    MANIFEST,
    SHARDS_FILE,
    SUMMARY,
    Responses,
    is_run_folder,
    locked,
    read_manifest,
    write_json,
)
from .saved_run import Run
from .sharding import shards
from .task import Task
from .workers import Texts, run_task

Progress = Callable[[float, int], None]
"""Told how many files' worth of articles are done, and how many files there are."""


def execute(
    paths: Sequence[Path],
    out: Path,
    pipeline: Pipeline,
    *,
    other_run: Path | None = None,
    include: Sequence[str] = (),
    exclude: Sequence[str] = (),
    jobs: int = 1,
    progress: Progress | None = None,
) -> Run:
    task = Task(pipeline, out.resolve(), other_run.resolve() if other_run else None)
    manifest = _manifest(task)
    if other_run:
        read_manifest(other_run)
    inputs = find_inputs(paths, include, exclude, is_run_folder=is_run_folder)
    _check_inputs(inputs, paths, task.run)
    with locked(out):
        write_json(out, MANIFEST, manifest)
        remove(out / SUMMARY)  # its presence says that the rest is complete
        responses = Responses(out, dict.fromkeys(response_name(each.name) for each in inputs.files))
        with replacing(out / CHAINS_FILE, out) as chains, replacing(out / SHARDS_FILE, out) as shard_list:
            output = Output(responses, chains, shard_list)
            files_done = 0.0
            for shard in _annotate(task, inputs.files, output, jobs):
                if progress:
                    files_done += sum(1 / len(entry.file.articles) for entry in shard)
                    progress(files_done, len(inputs.files))
        write_json(out, SUMMARY, output.summary(inputs.skipped))
    return Run(out)


def _annotate(task: Task, inputs: Iterable[InputFile], output: Output, jobs: int) -> Iterator[list[Entry]]:
    """Yields each shard once its results are written."""
    under_way: deque[list[Entry]] = deque()

    def files() -> Iterator[tuple[InputFile, SourceFile]]:
        for source, file in read_files(inputs, task.pipeline.reader, output.unreadable):
            output.opened(source, file)
            yield source, file

    def texts() -> Iterator[Texts]:
        for shard in shards(entries(files()), lambda entry: (entry.doc, len(entry.article.text.text))):
            under_way.append(shard)
            yield [entry.article.text for entry in shard]

    for result in run_task(task, texts(), jobs):
        shard = under_way.popleft()
        output.add(shard, result)
        yield shard


def _check_inputs(inputs: Inputs, paths: Sequence[Path], run: Path) -> None:
    if not inputs.files:
        skipped = f" ({len(inputs.skipped)} skipped)" if inputs.skipped else ""
        problem = f"There is no file to read in {', '.join(map(str, paths))}{skipped}."
        raise UsageError("no-input", problem, "Check the path, and any --include or --exclude.")
    for each in inputs.files if run.exists() else ():
        if each.path.resolve().is_relative_to(run):
            problem = f"{each.path} lies inside the run folder, where it could be overwritten."
            raise UsageError("input-in-run", problem, "Give --out another folder.")


def _manifest(task: Task) -> dict[str, Any]:
    layers = {
        step.layer: {
            "annotator": step.annotator_name,
            "settings": step.annotator.model_dump(mode="json"),
            "reads": step.inputs,
            "per": step.annotator.writes.per,
            "positions": {
                name: column.position.layer for name, column in step.annotator.writes.columns.items() if column.position
            },
        }
        for step in task.steps
    }
    reader = task.pipeline.reader.model_dump(mode="json", exclude_defaults=True)
    return {
        "mucoref": version("mucoref"),
        "format_version": FORMAT_VERSION,
        "pipeline": {"reader": reader, "layers": layers},
    }

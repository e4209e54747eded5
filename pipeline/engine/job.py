"""Checks everything that can be checked before an article is read."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

from ..errors import UsageError
from ..formats.folders import Inputs, find_inputs
from ..formats.table import format_named
from ..run_folder import FORMAT_VERSION, check_writable, is_run_folder, read_manifest
from .holdings import Holdings, Mode, settle
from .pipeline_file import Pipeline
from .plan import Step
from .task import Task

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Job:
    task: Task
    inputs: Inputs
    mode: Mode
    holdings: Holdings
    out: Path
    manifest: dict[str, Any]


def prepare(
    paths: Sequence[Path],
    out: Path,
    pipeline: Pipeline,
    other_run: Path | None = None,
    include: Sequence[str] = (),
    exclude: Sequence[str] = (),
    add: bool = False,
    replace: bool = False,
) -> Job:
    if add and replace:
        raise UsageError("bad-option", "--add keeps the earlier articles, and --replace drops them.", "Give one.")
    mode: Mode = "add" if add else "replace" if replace else None
    task = Task(pipeline, out.resolve(), other_run.resolve() if other_run else None)
    manifest = _manifest(task)
    format_named(pipeline.reader.format or "text")
    if other_run:
        read_manifest(other_run)
    for path in filter(is_run_folder, paths):
        raise UsageError("run-as-input", f"{path} is a run, not a folder of articles.", "To reuse it, give --from.")
    inputs = find_inputs(paths, include, exclude, is_run_folder=is_run_folder)
    if not inputs.files:
        skipped = f" ({len(inputs.skipped)} skipped)" if inputs.skipped else ""
        problem = f"There is no file to read in {', '.join(map(str, paths))}{skipped}."
        raise UsageError("no-input", problem, "Check the path, and any --include or --exclude.")
    check_writable(out)
    for each in inputs.files if out.exists() else ():
        if each.path.resolve().is_relative_to(task.run):
            problem = f"{each.path} lies inside the run folder, where it could be overwritten."
            raise UsageError("input-in-run", problem, "Give --out another folder.")
    holdings = settle(task.run, inputs, pipeline.reader, mode)
    for reason in dict.fromkeys(step.unwatched for step in task.steps if step.unwatched):
        layers = ", ".join(step.layer for step in task.steps if step.unwatched == reason)
        logger.warning("Computed anew, never reused: %s, because %s.", layers, reason)
    return Job(task, inputs, mode, holdings, out, manifest)


def _manifest(task: Task) -> dict[str, Any]:
    reader = task.pipeline.reader.model_dump(mode="json", exclude_defaults=True)
    layers = {step.layer: _description(step) for step in task.steps}
    return {
        "mucoref": version("mucoref"),
        "format_version": FORMAT_VERSION,
        "pipeline": {"reader": reader, "layers": layers},
    }


def _description(step: Step) -> dict[str, Any]:
    schema = step.annotator.writes
    return {
        "annotator": step.annotator_name,
        "settings": step.annotator.model_dump(mode="json"),
        "reads": list(step.inputs),
        "per": schema.per,
        "positions": {name: column.position.layer for name, column in schema.columns.items() if column.position},
        "causes": step.causes,
    }

"""A run from end to end: read, shard, annotate, write."""

import logging
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from functools import partial

from ..files import remove, replacing
from ..formats.folders import InputFile
from ..formats.response import response_name
from ..formats.settings import ReaderSettings
from ..formats.source_file import SourceFile
from ..run_folder import CHAINS_FILE, MANIFEST, SHARDS_FILE, SUMMARY, TRAINED_ON, locked, write_json
from .cluster import on_cluster
from .holdings import Holdings, settle
from .intake import Entry, shards_of
from .job import Job
from .output import Output
from .receipt import Receipt
from .responses import responses_of
from .workers import Texts, Workers, run_locally

logger = logging.getLogger(__name__)
Progress = Callable[[float, int], None]
"""Told how many files' worth of articles are done, and how many files there are."""


def execute(job: Job, jobs: int = 1, scheduler: str | None = None, progress: Progress | None = None) -> None:
    out, holdings = job.out, job.holdings
    place = on_cluster(job.task, scheduler) if scheduler else nullcontext(partial(run_locally, job.task, jobs))
    with place as workers, locked(out):
        if holdings.is_outdated():  # another run has come and gone since
            holdings = settle(job.task.run, job.inputs, job.task.pipeline.reader, job.mode)
        for articles in holdings.dropped:
            logger.warning("Dropping %s.", articles)
        receipt = Receipt(job, holdings, __name__)
        if summary := receipt.redeem():
            write_json(out, SUMMARY, summary)
            return
        with receipt.listening():
            output = _write(job, holdings, workers, progress)
        summary = output.summary(job.inputs.skipped)
        receipt.issue(summary, output)
        write_json(out, SUMMARY, summary)


def _write(job: Job, holdings: Holdings, workers: Workers, progress: Progress | None) -> Output:
    """All but the summary."""
    out, files = job.out, [held for held, _ in holdings.files]
    remove(out / SUMMARY)  # its presence says that the rest is complete
    write_json(out, MANIFEST, job.manifest)
    holdings.save()
    write_json(out, TRAINED_ON, {step.layer: step.trained_on for step in job.task.steps if step.trained_on})
    with (
        responses_of(out, {name for each in files for name in (each.name, response_name(each.name))}) as responses,
        replacing(out / CHAINS_FILE, out) as chains,
        replacing(out / SHARDS_FILE, out) as shard_list,
    ):
        output = Output(responses, chains, shard_list, holdings.earlier)
        files_done = 0.0
        for shard in _annotate(holdings, job.task.pipeline.reader, workers, output):
            if progress:
                files_done += sum(entry.file.share / len(entry.file.articles) for entry in shard)
                progress(files_done, len(files))
    return output


def _annotate(holdings: Holdings, reader: ReaderSettings, workers: Workers, output: Output) -> Iterator[list[Entry]]:
    """Yields each shard once its results are written."""
    under_way: deque[list[Entry]] = deque()

    def files() -> Iterator[tuple[InputFile, SourceFile]]:
        for source, file in holdings.read(reader, output.unreadable):
            output.opened(source, file)
            yield source, file

    def texts() -> Iterator[Texts]:
        for shard in shards_of(files()):
            under_way.append(shard)
            yield [entry.article.text for entry in shard]

    for result in workers(texts()):
        shard = under_way.popleft()
        output.add(shard, result)
        yield shard

"""The Python calls that annotate. The command line goes through the same code."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from .annotated import AnnotatedArticle, Run
from .engine.job import Job, prepare
from .engine.memory import apply
from .engine.pipeline_file import each_of, load_pipeline
from .engine.plan import Step, plan
from .engine.runner import Progress, execute
from .engine.sharding import shards
from .errors import UsageError
from .formats.plain import plain_article
from .layers import Shard
from .reports.html.outdating import mark_reports

Settings = Iterable[str]
PathLike = str | Path


def resolve(
    text: str, *, pipeline: PathLike = "default", scheme: str | None = None, settings: Settings = ()
) -> AnnotatedArticle:
    """Annotates one plain text in memory. `settings` are strings as `--set` takes them."""
    return next(resolve_all([text], pipeline=pipeline, scheme=scheme, settings=settings))


def resolve_all(
    texts: Iterable[str], *, pipeline: PathLike = "default", scheme: str | None = None, settings: Settings = ()
) -> Iterator[AnnotatedArticle]:
    """Annotates plain texts in batches, which is faster, and yields them in order. `doc` counts from "1"."""
    if isinstance(texts, str):
        raise UsageError("one-text", "`resolve_all` takes many texts.", "Call `resolve` for one.")
    return _resolved(texts, plan(load_pipeline(pipeline, settings, scheme)))


def _resolved(texts: Iterable[str], steps: Sequence[Step]) -> Iterator[AnnotatedArticle]:
    numbered = ((str(number), plain_article(_checked(text))) for number, text in enumerate(texts, 1))
    for batch in shards(numbered, lambda each: (each[0], len(each[1].text))):
        shard = apply(steps, Shard([text for _, text in batch]))
        yield from (AnnotatedArticle(doc, shard, index) for index, (doc, _) in enumerate(batch))


def _checked(text: object) -> str:
    if not isinstance(text, str):
        raise UsageError("not-text", f"A text must be a str, not {type(text).__name__}.", "For files, call `run`.")
    return text


def run(
    inputs: PathLike | Iterable[PathLike],
    out: PathLike,
    *,
    pipeline: PathLike = "default",
    scheme: str | None = None,
    settings: Settings = (),
    reuse_from: PathLike | None = None,
    include: Sequence[str] = (),
    exclude: Sequence[str] = (),
    add: bool = False,
    replace: bool = False,
    jobs: int = 1,
    scheduler: str | None = None,
) -> Run:
    """Annotates files and folders into a run folder, as `mucoref run` does. Failures are in the run's `summary`.

    To a folder that holds other articles, `add` adds these, and `replace` puts these in their place.
    With `jobs` above 1, a script must guard its work with `if __name__ == "__main__":`, as for any process pool.
    """
    paths = [Path(inputs)] if isinstance(inputs, str | Path) else [Path(each) for each in inputs]
    chosen = load_pipeline(pipeline, settings, scheme)
    other_run = Path(reuse_from) if reuse_from else None
    job = prepare(paths, Path(out), chosen, other_run, each_of(include), each_of(exclude), add, replace)
    return run_job(job, jobs, scheduler)


def run_job(job: Job, jobs: int, scheduler: str | None, progress: Progress | None = None) -> Run:
    execute(job, jobs, scheduler, progress)
    mark_reports(job.out)
    return Run(job.out)

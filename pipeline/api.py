"""The Python calls that annotate. The command line goes through the same code."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from .annotated import AnnotatedArticle, Run
from .engine.job import Job, prepare
from .engine.memory import apply
from .engine.pipeline_file import Settings, built_in_pipelines, each_of, load_pipeline
from .engine.plan import Step, plan
from .engine.runner import Progress, execute
from .engine.sharding import shards
from .errors import UsageError
from .formats.in_memory import dialogue_article, keyed_articles, text_article, token_article
from .layers import ArticleText, Shard
from .reports.html.outdating import mark_reports

PathLike = str | Path


def resolve(
    text: str | None = None,
    *,
    turns: Iterable[tuple[str | None, str]] | None = None,
    sentences: Iterable[Iterable[str]] | None = None,
    pipeline: PathLike = "default",
    scheme: str | None = None,
    settings: Settings = (),
) -> AnnotatedArticle:
    """Annotates one article in memory, and writes no run folder. Give one of `text`, `turns` and `sentences`.

    Args:
        text: Plain text.
        turns: A dialogue, as pairs of a speaker and what was said. An unknown speaker is `None`.
        sentences: Your own tokens, as a list of words for each sentence.
        pipeline: `default`, `penn`, `neural`, `large`, or the path of a pipeline file.
        scheme: `muc7`, `muc6` or `ontonotes`. By default it is the pipeline's, or else `muc7`.
        settings: Strings as `--set` takes them, or a mapping such as `{"linker.threshold": 0.7}`.

    Returns:
        An `AnnotatedArticle`.
    """
    if sum(each is not None for each in (text, turns, sentences)) > 1:
        raise UsageError("one-text", "`resolve` takes one article.", "Give a text, or `turns`, or `sentences`.")
    if turns is not None:
        article = dialogue_article(turns)
    else:
        article = text_article(text, "The text") if sentences is None else token_article(sentences)
    return next(_resolved([("1", article)], _steps(pipeline, settings, scheme)))


def resolve_all(
    texts: Iterable[str] | Mapping[Any, str],
    *,
    pipeline: PathLike = "default",
    scheme: str | None = None,
    settings: Settings = (),
) -> Iterator[AnnotatedArticle]:
    """Annotates many plain texts in batches, which is faster than calling `resolve` for each.

    Args:
        texts: Any iterable of strings, a mapping whose values are strings, or a pandas Series.
        pipeline, scheme, settings: As for `resolve`.

    Returns:
        An iterator of `AnnotatedArticle`, in the order of the texts. Each `doc` is the key of the mapping or the
        Series, and otherwise counts from `"1"`.
    """
    return _resolved(keyed_articles(texts), _steps(pipeline, settings, scheme))


def _steps(pipeline: PathLike, settings: Settings, scheme: str | None) -> Sequence[Step]:
    """A user's files may change between calls, so only a pipeline that names none is planned once."""
    if settings or pipeline not in built_in_pipelines():
        return plan(load_pipeline(pipeline, settings, scheme))
    return _built_in_steps(pipeline, scheme)


@cache
def _built_in_steps(pipeline: str, scheme: str | None) -> Sequence[Step]:
    return plan(load_pipeline(pipeline, (), scheme))


def _resolved(articles: Iterable[tuple[Any, ArticleText]], steps: Sequence[Step]) -> Iterator[AnnotatedArticle]:
    for batch in shards(articles, lambda each: (str(each[0]), len(each[1].text))):
        shard = _annotated(batch, steps)
        yield from (AnnotatedArticle(doc, shard, index) for index, (doc, _) in enumerate(batch))


def _annotated(batch: Sequence[tuple[Any, ArticleText]], steps: Sequence[Step]) -> Shard:
    """If an annotator fails, the batch is halved until the error can name its row."""
    try:
        return apply(steps, Shard([text for _, text in batch]))
    except Exception as error:
        if len(batch) == 1:
            error.add_note(f"In row {batch[0][0]!r}.")
            raise
    middle = len(batch) // 2
    return Shard.join([_annotated(batch[:middle], steps), _annotated(batch[middle:], steps)])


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
    """Annotates files and folders into a run folder, as `mucoref run` does.

    Args:
        inputs: A file or a folder, or several.
        out: The run folder.
        pipeline, scheme, settings: As for `resolve`.
        reuse_from: Another run folder, whose layers are reused where they are valid. It is only read.
        include: Globs. In a folder, only the files that match one are read.
        exclude: Globs. In a folder, the files and folders that match one are skipped.
        add: Keep the other articles that `out` holds.
        replace: Drop the other articles that `out` holds.
        jobs: The number of workers. Above 1, put a script's work under `if __name__ == "__main__":`.
        scheduler: The address of a Dask scheduler to run on.

    Returns:
        The finished `Run`. An article that fails raises nothing, and is listed in `summary["failed"]`.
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

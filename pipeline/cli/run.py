"""`mucoref run`"""

from pathlib import Path

import click

from . import options


@click.command()
@click.argument("inputs", metavar="INPUT...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--out", required=True, type=click.Path(path_type=Path), metavar="RUN", help="The run folder.")
@click.option("--add", is_flag=True, help="Keep the other articles that RUN holds.")
@click.option("--replace", is_flag=True, help="Drop the other articles that RUN holds.")
@options.pipeline
@click.option("--scheme", type=click.Choice(["muc7", "muc6", "ontonotes"]), help="What to mark.  [default: muc7]")
@options.settings
@click.option("--from", "reuse_from", type=click.Path(path_type=Path), metavar="RUN", help="Reuse its layers.")
@click.option("--include", multiple=True, metavar="GLOB", help="In folders, read only these files.")
@click.option("--exclude", multiple=True, metavar="GLOB", help="In folders, skip these files.")
@click.option("--encoding", help="Read every file in this encoding.")
@click.option("--jobs", type=click.IntRange(min=1), help="Workers.  [default: the cores available]")
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster, which must share the file system.")
@click.option("--dry-run", is_flag=True, help="Say what would be computed, and why; write nothing.")
@click.pass_context
def run(
    context: click.Context,
    inputs: tuple[Path, ...],
    out: Path,
    add: bool,
    replace: bool,
    pipeline: str,
    scheme: str | None,
    settings: tuple[str, ...],
    reuse_from: Path | None,
    include: tuple[str, ...],
    exclude: tuple[str, ...],
    encoding: str | None,
    jobs: int | None,
    scheduler: str | None,
    dry_run: bool,
) -> None:
    """Annotate files and folders of articles.

    INPUT is plain text, SGML, XML, a web page, Markdown, JSON, CSV, Parquet, mail, subtitles, DOCX, PDF or CoNLL, or an
    archive of them; - is standard input.

    RUN gets response/ (the input with COREF tags), chains.jsonl and summary.json. Running into it again reuses every
    layer that is still valid.
    """
    from ..api import run_job
    from ..engine.job import prepare
    from ..engine.pipeline_file import load_pipeline
    from ..engine.preview import preview
    from ..engine.workers import available_cores
    from ..reports.progress import progress_bar
    from ..reports.summary import preview_lines, problem_lines, summary_lines

    chosen = load_pipeline(pipeline, (*settings, *([f"reader.encoding={encoding}"] if encoding else [])), scheme)
    job = prepare(inputs, out, chosen, reuse_from, include, exclude, add, replace)
    if dry_run:
        click.echo("\n".join(preview_lines(preview(job))))
        return
    with progress_bar() as progress:
        finished = run_job(job, jobs or available_cores(), scheduler, progress)
    for line in problem_lines(finished.summary):
        click.echo(line, err=True)
    click.echo("\n".join(summary_lines(finished.summary, out)))
    context.exit(1 if finished.summary["failed"] else 0)

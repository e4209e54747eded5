"""`mucoref run`"""

from pathlib import Path

import click

from . import options


@click.command()
@click.argument("inputs", metavar="INPUT...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--out", required=True, type=click.Path(path_type=Path), metavar="RUN", help="The run folder.")
@options.pipeline
@click.option("--scheme", type=click.Choice(["muc7", "muc6", "ontonotes"]), help="What to mark.  [default: muc7]")
@options.settings
@click.option("--from", "reuse_from", type=click.Path(path_type=Path), metavar="RUN", help="Reuse its layers.")
@click.option("--include", multiple=True, metavar="GLOB", help="In folders, read only these files.")
@click.option("--exclude", multiple=True, metavar="GLOB", help="In folders, skip these files.")
@click.option("--encoding", help="Read every file in this encoding.")
@click.option("--jobs", type=click.IntRange(min=1), help="Workers.  [default: the cores available]")
@click.pass_context
def run(
    context: click.Context,
    inputs: tuple[Path, ...],
    out: Path,
    pipeline: str,
    scheme: str | None,
    settings: tuple[str, ...],
    reuse_from: Path | None,
    include: tuple[str, ...],
    exclude: tuple[str, ...],
    encoding: str | None,
    jobs: int | None,
) -> None:
    """Annotate files and folders of articles.

    RUN gets response/ (the input with COREF tags), chains.jsonl and summary.json. Running into it again reuses every
    layer that is still valid.
    """
    from .. import api
    from ..engine.workers import available_cores
    from ..reports.progress import progress_bar
    from ..reports.summary import problem_lines, summary_lines

    with progress_bar() as progress:
        finished = api.run(
            inputs,
            out,
            pipeline=pipeline,
            scheme=scheme,
            settings=(*settings, *([f"reader.encoding={encoding}"] if encoding else [])),
            reuse_from=reuse_from,
            include=include,
            exclude=exclude,
            jobs=jobs or available_cores(),
            progress=progress,
        )
    for line in problem_lines(finished.summary):
        click.echo(line, err=True)
    click.echo("\n".join(summary_lines(finished.summary, out)))
    context.exit(1 if finished.summary["failed"] else 0)

"""`mucoref report`."""

from pathlib import Path
from typing import Any

import click

from . import options
from .score import report_problems


@click.command()
@options.run_folder
@options.key
@click.option("--out", type=click.Path(path_type=Path), metavar="DIR", help="Gets the pages.  [default: RUN/report]")
@options.scoring_choices
def report(folder: Path, key: Path | None, out: Path | None, **choices: Any) -> None:
    """Write a run as web pages that open from disk."""
    from ..reports.html import site

    index, score = site.report(folder, key, out, **choices)
    click.echo(f"Open {index}")
    if score:
        report_problems(score)

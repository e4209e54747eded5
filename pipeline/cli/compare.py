"""`mucoref compare`"""

import json
from pathlib import Path
from typing import Any

import click

from . import options
from .score import report_problems

_RUN = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command()
@click.argument("a", type=_RUN)
@click.argument("b", type=_RUN)
@options.key
@options.scoring_choices
@click.option("--links", default=20, show_default=True, type=click.IntRange(min=0), help="How many to list a side.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object, with every link.")
def compare(a: Path, b: Path, key: Path | None, links: int, as_json: bool, **choices: Any) -> None:
    """Show what differs between two runs, and with a key whether it helped."""
    from ..reports.comparison import comparison_lines
    from ..scoring import comparison

    result = comparison.compare(a, b, key, **choices)
    click.echo(json.dumps(result.to_json(), indent=2) if as_json else "\n".join(comparison_lines(result, links)))
    report_problems(*result.scores)

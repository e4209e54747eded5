"""`mucoref layers`"""

from pathlib import Path

import click

from . import options


@click.command()
@options.run_folder
@click.argument("doc", required=False)
@click.option("--layer", "chosen", multiple=True, metavar="NAME", help="Show only these layers of the article.")
def layers(folder: Path, doc: str | None, chosen: tuple[str, ...]) -> None:
    """List a run's layers, or set one article's side by side."""
    from ..reports.layers import run_layers, side_by_side
    from ..saved_run import SavedRun

    if chosen and doc is None:
        raise click.UsageError("--layer needs an article: mucoref layers RUN DOC --layer NAME.")
    run = SavedRun(folder)
    click.echo("\n".join(run_layers(run) if doc is None else side_by_side(run, doc, chosen)))

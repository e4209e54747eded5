"""`mucoref show`"""

from itertools import islice
from pathlib import Path

import click

from . import options

_SHOWN_BY_DEFAULT = 5


@click.command()
@options.run_folder
@click.argument("docs", metavar="[DOC]...", nargs=-1)
@click.option("--all", "show_all", is_flag=True, help=f"Show every article, not the first {_SHOWN_BY_DEFAULT}.")
def show(folder: Path, docs: tuple[str, ...], show_all: bool) -> None:
    """Print articles with their chains in colour."""
    from ..reports.chains import chains_view
    from ..reports.terminal import console
    from ..saved_run import SavedRun

    run = SavedRun(folder)
    articles = [run[doc] for doc in docs] or islice(run, None if show_all else _SHOWN_BY_DEFAULT)
    for article in articles:
        console().print(chains_view(article))
    if not docs and not show_all and len(run) > _SHOWN_BY_DEFAULT:
        click.echo(f"The first {_SHOWN_BY_DEFAULT} of {len(run):,} articles. Name others, or add --all.", err=True)

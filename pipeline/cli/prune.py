"""`mucoref prune`"""

from pathlib import Path

import click

from . import options


@click.command()
@options.run_folder
@click.option("--dry-run", is_flag=True, help="List the files, and delete nothing.")
def prune(folder: Path, dry_run: bool) -> None:
    """Delete the stored layers that the last run did not use.

    They are what makes undoing a swap free.
    """
    from ..engine import prune
    from ..reports.terminal import counted

    sizes = prune.prune(folder, dry_run)
    for path in sizes if dry_run else ():
        click.echo(path)
    verb = "Would delete" if dry_run else "Deleted"
    click.echo(f"{verb} {counted(len(sizes), 'layer file')}, {sum(sizes.values()) / 1e6:.1f} MB.")

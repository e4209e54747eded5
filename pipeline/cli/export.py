"""`mucoref export`"""

from pathlib import Path

import click

from . import options

_FORMATS = ("resolved", "conll", "conllu", "brat", "jsonl", "csv")


@click.command()
@options.run_folder
@click.option("--format", required=True, type=click.Choice(_FORMATS, case_sensitive=False))
@click.option("--out", required=True, type=click.Path(path_type=Path), metavar="DIR", help="Gets a file an article.")
@click.option("--descriptions", is_flag=True, help='In resolved text, replace phrases such as "the company" too.')
@click.option("--overwrite", is_flag=True, help="Replace files that exist with other content.")
def export(folder: Path, format: str, out: Path, descriptions: bool, overwrite: bool) -> None:
    """Write a run as resolved text, or in an exchange format."""
    from ..exports import folder as exports
    from ..reports.terminal import counted

    written = exports.export(folder, format, out, descriptions=descriptions, overwrite=overwrite)
    click.echo(f"Wrote {counted(len(written), 'file')} to {out}")

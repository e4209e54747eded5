"""`mucoref export`"""

from pathlib import Path
from typing import Any

import click

from . import options

_FORMATS = ("resolved", "chunks", "conll", "conllu", "brat", "jsonl", "csv")


@click.command()
@options.run_folder
@click.option("--format", required=True, type=click.Choice(_FORMATS, case_sensitive=False))
@click.option("--out", required=True, type=click.Path(path_type=Path), metavar="DIR", help="Gets a file an article.")
@click.option("--descriptions", is_flag=True, default=None, help='Replace phrases such as "the company" too.')
@click.option("--speakers", is_flag=True, default=None, help='Replace "I" and "you" too.')
@click.option("--quotations/--no-quotations", default=None, help="Replace inside direct speech.  [default: yes]")
@click.option("--min-probability", type=click.FloatRange(0, 1), metavar="P", help="Leave a pronoun that is less sure.")
@click.option("--max-words", type=click.IntRange(1), metavar="N", help="The size of a chunk.  [default: 200]")
@click.option("--overwrite", is_flag=True, help="Replace files that exist with other content.")
def export(folder: Path, format: str, out: Path, overwrite: bool, **choices: Any) -> None:
    """Write a run as resolved text, as chunks, or in an exchange format."""
    from ..exports import folder as exports
    from ..reports.terminal import counted

    given = {name: value for name, value in choices.items() if value is not None}
    written = exports.export(folder, format, out, overwrite=overwrite, **given)
    click.echo(f"Wrote {counted(len(written), 'file')} to {out}")

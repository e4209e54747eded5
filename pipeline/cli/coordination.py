"""`mucoref coordination`"""

import json
import re
import sys
from collections.abc import Iterator

import click

from . import options


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print tokens, labels and expansion as a JSON object a line.")
@options.pipeline
@options.settings
@click.option("--encoding", help="Read standard input in this encoding.")
def coordination(as_json: bool, pipeline: str, settings: tuple[str, ...], encoding: str | None) -> None:
    """Resolve coordinated noun phrases, one a line on standard input.

    Each word is labelled C (conjunct), CC (conjunction) or S (shared), and the shortened phrases are rebuilt.

    \b
    $ echo meat and poultry products | mucoref coordination
    meat/C and/CC poultry/C products/S  =>  meat products | poultry products
    """
    from ..engine.pipeline_file import load_pipeline
    from ..phrases import coordination_all

    settings += (f"reader.encoding={encoding}",) if encoding else ()
    encoding = load_pipeline(pipeline, settings).reader.encoding
    for phrase in coordination_all(_lines(encoding), pipeline=pipeline, settings=settings):
        if as_json:
            click.echo(json.dumps(phrase._asdict()))
        else:
            labelled = " ".join(map("{}/{}".format, phrase.tokens, phrase.labels))
            click.echo(labelled and f"{labelled}  =>  {' | '.join(phrase.expansion)}")


def _lines(encoding: str | None) -> Iterator[str]:
    """Read only when asked for, so that bad settings are refused without a wait for input."""
    from ..formats.decoding import decode

    if sys.stdin.isatty():
        click.echo("Type one noun phrase a line, and then Ctrl-D.", err=True)
    *lines, rest = re.split(r"\r\n?|\n", decode(sys.stdin.buffer.read(), encoding).text)
    yield from [*lines, rest] if rest else lines

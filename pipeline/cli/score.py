"""`mucoref score`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ..reports.terminal import one_line
from . import options

if TYPE_CHECKING:
    from ..scoring.results import Score

_SIDE = click.Path(exists=True, path_type=Path)


@click.command()
@click.argument("key", type=_SIDE)
@click.argument("response", type=_SIDE)
@options.scoring_choices
@click.option("--errors", is_flag=True, help="Add the missed and the wrong links, in their sentences.")
@click.option(
    "--format",
    "view",
    type=click.Choice(["table", "official", "mentions", "json"], case_sensitive=False),
    default="table",
    show_default=True,
    help="official is the MUC scorer's table, and mentions its COR/MIS/SPU/OPT listing.",
)
@click.option("--json", "as_json", is_flag=True, help="The same as --format json.")
@click.option("--encoding", help="The files' encoding.  [default: detected]")
def score(key: Path, response: Path, view: str, as_json: bool, errors: bool, **choices: Any) -> None:
    """Score a response against a key, by every metric.

    KEY and RESPONSE are each a file, a folder or a run: MUC SGML, CoNLL-2012, CorefUD CoNLL-U, brat or JSON Lines.
    """
    from ..scoring import api

    result = api.score(key, response, **choices)
    click.echo(_json(result, errors) if as_json or view == "json" else _text(result, view, errors))
    report_problems(result)


def _json(result: "Score", errors: bool) -> str:
    from ..scoring.mistakes import mistakes_json

    return json.dumps(result.to_json() | (mistakes_json(result) if errors else {}), indent=2)


def _text(result: "Score", view: str, errors: bool) -> str:
    from ..reports import score_tables as tables

    views = {"table": tables.summary_table, "official": tables.official_table, "mentions": tables.mention_listing}
    return views[view](result) + (f"\n\n{tables.mistake_report(result)}" if errors else "")


def report_problems(*results: "Score") -> None:
    """Exits with status 1 if anything could not be scored."""
    messages = []
    for result in results:
        messages += [f"Warning: {warning}" for warning in result.warnings]
        if result.without_response:
            messages.append(f"Warning: No response, so scored as empty: {', '.join(result.without_response)}")
        if result.without_key:
            messages.append(f"Warning: No key, so not scored: {', '.join(result.without_key)}")
        messages += [f"Error: {failure}" for failure in result.failures]
    for message in dict.fromkeys(messages):
        click.echo(one_line(message), err=True)
    if any(result.failures for result in results):
        raise SystemExit(1)

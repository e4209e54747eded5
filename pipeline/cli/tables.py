"""`mucoref entities`, `mucoref find` and `mucoref quotes`: answers as rows."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from . import options

_MOST_ALIASES = 4


def _table_options(command: Callable[..., Any]) -> Callable[..., Any]:
    as_json = click.option("--json", "as_json", is_flag=True, help="Print a JSON object a line.")
    file = click.Path(dir_okay=False, path_type=Path)
    out = click.option("--out", type=file, metavar="FILE.csv", help="Write the table to a file.")
    overwrite = click.option("--overwrite", is_flag=True, help="Replace that file if it has other content.")
    return options.run_folder(as_json(out(overwrite(command))))


@click.command()
@_table_options
def entities(folder: Path, **output: Any) -> None:
    """List the named entities of a run, merged across its articles."""
    from ..annotated import Run
    from ..answers.entities import Entity
    from ..reports.rows import deliver
    from ..reports.terminal import counted, one_line

    def line(entity: Entity) -> str:
        aliases = "; ".join(entity.aliases[:_MOST_ALIASES]) + "; ..." * (len(entity.aliases) > _MOST_ALIASES)
        counts = f"{counted(entity.mentions, 'mention')} in {counted(len(entity.documents), 'article')}"
        return f"{counts:>34}  {entity.type:<13}" + one_line(entity.name + f" ({aliases})" * bool(aliases))

    deliver(Run(folder).entities, Entity._fields, line, **output)


@click.command()
@_table_options
@click.argument("name")
def find(folder: Path, name: str, **output: Any) -> None:
    """Print each sentence that mentions an entity, by any of its names or by a pronoun."""
    from ..annotated import Run
    from ..answers.passages import Passage
    from ..reports.rows import deliver
    from ..reports.terminal import one_line

    deliver(Run(folder).find(name), Passage._fields, lambda row: one_line(f"{row.doc}: {row.text}"), **output)


@click.command()
@_table_options
@click.option("--kind", type=click.Choice(["direct", "reported"], case_sensitive=False), help="Only this kind.")
def quotes(folder: Path, kind: str | None, **output: Any) -> None:
    """List the quotations, direct and reported, with their speakers."""
    from ..answers.passages import Quotation, run_quotations
    from ..reports.rows import deliver
    from ..reports.terminal import one_line
    from ..saved_run import SavedRun

    def line(row: Quotation) -> str:
        return one_line(f"{row.doc}: {row.speaker or '(unknown)'}: {row.text}")

    deliver(run_quotations(SavedRun(folder), kind), Quotation._fields, line, **output)

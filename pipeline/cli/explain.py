"""`mucoref explain`"""

from pathlib import Path

import click

from . import options


@click.command()
@options.run_folder
@click.argument("doc")
@click.argument("mention", required=False)
@click.option("--nth", type=click.IntRange(min=1), help="Only this occurrence of the words, counted from 1.")
@click.option("--at", "offset", type=click.IntRange(min=0), help="The mention at this offset, as in chains.jsonl.")
def explain(folder: Path, doc: str, mention: str | None, nth: int | None, offset: int | None) -> None:
    """Say why a mention was linked, and which candidates lost.

    MENTION is the mention's words, such as "the company". Without it, every link of the article is explained.
    """
    from ..reports.explanation import Explainer, choose_spans
    from ..reports.terminal import console
    from ..saved_run import SavedRun

    run = SavedRun(folder)
    article = run[doc]
    at = None if offset is None else offset - run.offset_in_source(doc)
    explainer = Explainer(article)
    for span in choose_spans(article, mention, nth, at):
        console().print(explainer.explanation(span))

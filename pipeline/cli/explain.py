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
@click.option("--and", "other", metavar="MENTION", help="Say why the two share a chain, and which link is weakest.")
@click.option("--and-nth", "other_nth", type=click.IntRange(min=1), help="Which occurrence of those words.")
@click.option("--details", is_flag=True, help="Add every layer's verdict, with the names of rules and features.")
def explain(
    folder: Path,
    doc: str,
    mention: str | None,
    nth: int | None,
    offset: int | None,
    other: str | None,
    other_nth: int | None,
    details: bool,
) -> None:
    """Say what a mention refers to, why, and what came closest to winning instead.

    MENTION is the mention's words, such as "the company". Without it, every link of the article is explained.
    """
    from ..annotated import Run
    from ..reports.explanation import choose_spans, connection_view, explanation_view
    from ..reports.terminal import console

    if (other is not None and mention is None and offset is None) or (other_nth and other is None):
        raise click.UsageError('--and takes a second mention, as in: explain RUN DOC "she" --and "Ida Prowse".')
    run = Run(folder)
    article = run[doc]
    at = None if offset is None else offset - run.offset_in_source(doc)
    if not (spans := choose_spans(article, mention, nth, at)):
        console().print("No chains.")
    for span in spans:
        if other is None:
            console().print(explanation_view(article.explainer, span, details))
        else:
            seconds = choose_spans(article, other, other_nth, None)
            second = next((each for each in seconds if each != span), span)
            console().print(connection_view(article.explainer, span, second, details))

"""Trains the coordination CRF on CRAFT, GENIA and MASC."""

from collections.abc import Sequence
from pathlib import Path

import click

from ...annotators.syntax.coordination.annotator import MODEL
from ...annotators.syntax.coordination.crf import Crf, states
from ...annotators.syntax.coordination.features import CLASS_NAMES, features
from ...annotators.syntax.coordination.training import Fitting, Sequences, fit, sequences
from .corpora.biomedical import craft, genia
from .corpora.treebanks import masc
from .examples.coordination_views import Articles, View, alone, in_sentences
from .examples.coordinations import Example, coordinations

SHIPPED_CLASSES = (
    *("lexical", "morphosyntactic", "structure", "spelling", "classes", "names"),
    *("collocations", "article", "habits", "lists", "parse"),
)
FITTING = Fitting(l2=30, iterations=90)


def build(classes: Sequence[str] = SHIPPED_CLASSES, out: Path = MODEL) -> None:
    examples = training_examples()
    train(examples, Articles(examples, are_counted=True), classes).save(out)


def training_examples() -> list[Example]:
    """Those with something to decide. Prepositions come only from MASC, or they would swamp the rest."""
    examples = coordinations([*craft("train"), *genia("train"), *masc("train")])
    return [each for each in examples if each.end - each.start > 3 and (each.is_base or each.document.genre == "masc")]


def train(examples: Sequence[Example], articles: Articles, classes: Sequence[str]) -> Crf:
    """On each phrase twice, as a run and as the command would tag it."""
    views = (
        in_sentences([each for each in examples if each.is_base], articles, gold_tags=False),
        alone(examples, articles),
    )
    return fit([each for view in views for each in view_sequences(view, classes)], classes, FITTING)


def view_sequences(view: View, classes: Sequence[str]) -> Sequences:
    words = view.table.words
    return sequences(features(view.table, classes), states(words, view.readings), words.first)


@click.command(help=__doc__)
@click.option("--add", multiple=True, type=click.Choice(CLASS_NAMES), help="Switch a feature class on.")
@click.option("--drop", multiple=True, type=click.Choice(CLASS_NAMES), help="Switch a feature class off.")
@click.option(
    "--out", default=MODEL, type=click.Path(dir_okay=False, path_type=Path), help="[default: the shipped model]"
)
def main(add: Sequence[str], drop: Sequence[str], out: Path) -> None:
    build([name for name in CLASS_NAMES if name in (*SHIPPED_CLASSES, *add) and name not in drop], out)


if __name__ == "__main__":
    main()

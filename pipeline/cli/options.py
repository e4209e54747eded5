"""Options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

run_folder = click.argument("folder", metavar="RUN", type=click.Path(exists=True, file_okay=False, path_type=Path))
pipeline = click.option(
    "--pipeline",
    default="default",
    show_default=True,
    metavar="NAME|FILE.yaml",
    help="default, penn, neural, large or your own.",
)
settings = click.option(
    "--set", "settings", multiple=True, metavar="LAYER=ANNOTATOR|LAYER.option=VALUE", help="Amend the pipeline."
)
key = click.option("--key", type=click.Path(exists=True, path_type=Path), help="Keys to score against.")

_SCORING_CHOICES = (
    click.option(
        "--match",
        type=click.Choice(["min", "exact", "partial", "head"], case_sensitive=False),
        help="How mentions are matched.  [default: min for MUC keys, else exact]",
    ),
    click.option("--singletons", is_flag=True, help="Keep entities of one mention."),
    click.option("--require-optional", is_flag=True, help='Score STATUS="OPT" mentions like any others.'),
    click.option(
        "--ignore-zone", "ignore_zones", multiple=True, metavar="TAG", help="Leave out an element's marks, such as DD."
    ),
)


def scoring_choices(command: Callable[..., Any]) -> Callable[..., Any]:
    for option in reversed(_SCORING_CHOICES):
        command = option(command)
    return command

"""Options that several commands share."""

from pathlib import Path

import click

run_folder = click.argument("folder", metavar="RUN", type=click.Path(exists=True, file_okay=False, path_type=Path))
pipeline = click.option(
    "--pipeline", default="default", show_default=True, metavar="NAME|FILE.yaml", help="default, penn or your own."
)
settings = click.option(
    "--set", "settings", multiple=True, metavar="LAYER=ANNOTATOR|LAYER.option=VALUE", help="Amend the pipeline."
)

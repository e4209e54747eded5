"""The `mucoref` command. Each command's module imports its machinery only when it runs."""

import io
import logging
import os
import sys
from typing import Any

import click

from ..errors import MucorefError, UsageError
from ..process import spare_the_collector
from .compare import compare
from .coordination import coordination
from .explain import explain
from .export import export
from .layers import layers
from .prune import prune
from .report import report
from .run import run
from .samples import samples
from .score import score
from .show import show
from .tables import entities, find, quotes
from .train import train

_THREAD_LIMITS = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")
_INTERRUPTED = 130


class Commands(click.Group):
    """Ends with a message and an exit status, not a traceback, on what the user can mend."""

    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except MucorefError as error:
            click.echo(f"Error: {error}", err=True)
            context.exit(2 if isinstance(error, UsageError) else 1)
        except BrokenPipeError:
            raise  # click ends quietly
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            click.echo(f"Error: {place}{error.strerror or error}. Mend that and run the command again.", err=True)
            context.exit(1)
        except KeyboardInterrupt:
            click.echo("Interrupted.", err=True)
            context.exit(_INTERRUPTED)


@click.group(
    cls=Commands,
    context_settings={"help_option_names": ["-h", "--help"]},
    commands=[
        run,
        samples,
        score,
        show,
        explain,
        layers,
        report,
        compare,
        export,
        train,
        prune,
        coordination,
        entities,
        find,
        quotes,
    ],
)
@click.version_option(package_name="mucoref")
@click.option("--debug", is_flag=True, help="Print the traceback when an annotator fails (with --jobs 1).")
def main(debug: bool) -> None:
    """English coreference for a folder of articles."""
    # Set before numpy loads, or its idle threads would spin; workers inherit it.
    os.environ.update(dict.fromkeys(_THREAD_LIMITS, "1"))
    spare_the_collector()
    logging.basicConfig(format="%(message)s")
    logging.getLogger("mucoref").setLevel(logging.DEBUG if debug else logging.INFO)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")

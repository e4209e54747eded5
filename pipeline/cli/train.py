"""`mucoref train`"""

import shlex
from pathlib import Path

import click

from . import options


@click.command()
@click.argument("keys", type=click.Path(exists=True, path_type=Path))
@click.option("--out", required=True, type=click.Path(path_type=Path), metavar="MODEL", help="The file to write.")
@click.option("--from-scratch", is_flag=True, help="Learn from the keys alone, not on top of the present model.")
@options.pipeline
@click.option("--layer", help="The layer whose annotator learns.  [default: the last that can]")
@click.option(
    "--scheme",
    type=click.Choice(["muc7", "muc6", "ontonotes"]),
    help="What the keys mark.  [default: muc7 for MUC markup and brat, else ontonotes]",
)
@options.settings
@click.option("--from", "reuse_from", type=click.Path(path_type=Path), metavar="RUN", help="Reuse its layers.")
@click.option("--encoding", help="Read every key in this encoding.")
def train(
    keys: Path,
    out: Path,
    from_scratch: bool,
    pipeline: str,
    layer: str | None,
    scheme: str | None,
    settings: tuple[str, ...],
    reuse_from: Path | None,
    encoding: str | None,
) -> None:
    """Train the linker on your own keys.

    KEYS is a file or a folder in any form that `mucoref score` reads. A fifth of them is held out to measure the gain;
    the model is then trained on them all.
    """
    from ..engine import training
    from ..reports.training import training_lines

    done = training.train(
        keys,
        out,
        from_scratch=from_scratch,
        pipeline=pipeline,
        layer=layer,
        scheme=scheme,
        settings=settings,
        reuse_from=reuse_from,
        encoding=encoding,
    )
    use = [f"--pipeline={pipeline}"] * (pipeline != "default") + [f"--scheme={done.scheme}"] * (done.scheme != "muc7")
    model = f"{done.layer}.model="
    for setting in [*(each for each in settings if not each.startswith(model)), f"{model}{out}"]:
        use += ["--set", setting]
    click.echo("\n".join(training_lines(done, reuse_from)))
    click.echo(f"Use it with: mucoref run ... {shlex.join(use)}")

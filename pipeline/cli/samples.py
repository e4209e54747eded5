"""`mucoref samples`"""

import shutil
from pathlib import Path

import click

from ..errors import UsageError
from ..shipped import resource


@click.command()
@click.argument("folder", default="samples", type=click.Path(path_type=Path))
def samples(folder: Path) -> None:
    """Copy the sample articles and keys to a new FOLDER."""
    source = resource("samples")
    files = {path: folder / path.relative_to(source) for path in source.rglob("*") if path.is_file()}
    for path, copy in files.items():
        if copy.exists() and copy.read_bytes() != path.read_bytes():
            raise UsageError("would-overwrite", f"{copy} exists with other content.", "Name another folder.")
    for path, copy in files.items():
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, copy)
    click.echo(f"Wrote {folder / 'articles'} and {folder / 'keys'}")

"""Frees the space of layers that a run no longer uses."""

from contextlib import suppress
from pathlib import Path

from ..files import remove
from ..layers.store import LayerStore
from ..run_folder import locked
from ..saved_run import SavedRun


def prune(folder: str | Path, dry_run: bool = False) -> dict[Path, int]:
    """Deletes the layer files that the last run did not use, and gives the size of each. Other files stay."""
    run = SavedRun(folder)
    store = LayerStore(run.path)
    with locked(run.path):
        used = {layer for record in SavedRun(folder).shard_records() for layer in record["layers"].items()}
        paths = [store.path(*layer) for layer in store.files() if layer not in used]
        sizes = {path: path.stat().st_size for path in paths}
        for path in () if dry_run else paths:
            remove(path)
            with suppress(OSError):
                path.parent.rmdir()
    return sizes

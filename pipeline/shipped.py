"""Finds the files that ship with the package. It imports nothing of it, so annotators and recipes can both use it."""

from pathlib import Path


def resource(name: str) -> Path:
    """The path of a file in `resources/`. Assign it to a module-level constant, where fingerprints will find it."""
    return Path(__file__).parents[1] / "resources" / name

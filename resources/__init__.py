"""Lexicons, models, pipeline files and samples."""

from pathlib import Path


def resource(name: str) -> Path:
    """The path of a shipped file. Assign it to a module-level constant, where fingerprints will find it."""
    return Path(__file__).parent / name

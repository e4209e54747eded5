"""Tells an installed library, which counts by its version, from a user's code, which counts by its content."""

from functools import cache
from importlib.metadata import Distribution, distributions
from pathlib import Path

_INSTALL_FOLDERS = ("site-packages", "dist-packages")
# They check settings, which count by their values, and find folders.
_SHAPING_NO_RESULT = ("pydantic", "platformdirs")


def is_library(name: str, place: Path) -> bool:
    return _folder(place).name in _INSTALL_FOLDERS or bool(_releases(name, place))


def library_versions(libraries: dict[str, Path]) -> dict[str, list[str]]:
    return {name: _releases(name, place) for name, place in sorted(libraries.items()) if name not in _SHAPING_NO_RESULT}


def _releases(name: str, place: Path) -> list[str]:
    folder = _folder(place)
    return _releases_in(folder, name, folder.stat().st_mtime_ns)


@cache
def _releases_in(folder: Path, name: str, changed: int) -> list[str]:
    """The distributions that put this top-level module there. Most bear its name, which spares a search."""
    for candidates in (distributions(name=name, path=[str(folder)]), distributions(path=[str(folder)])):
        if owners := [each for each in candidates if _holds(each, name, folder)]:
            return sorted(f"{each.name} {each.version}" for each in owners)
    return []


def _holds(distribution: Distribution, name: str, folder: Path) -> bool:
    if record := distribution.read_text("RECORD"):
        return any(f"\n{name}{end}" in f"\n{record}" for end in "/.")
    # A system's packages have no list of files. Nor has a checkout, which is no release.
    listed = (distribution.read_text("top_level.txt") or distribution.name or "").split()
    return folder.name in _INSTALL_FOLDERS and name in listed


def _folder(place: Path) -> Path:
    return place.parents[place.name == "__init__.py"]

"""Finds the modules and libraries of a command that is a Python script. No other command's can be found."""

import json
import re
import subprocess
from collections.abc import Sequence
from pathlib import Path

from ..layers.code import Code, scan

_PYTHON = re.compile(r"(?:python|pypy)[\d.]*(?:\.exe)?", re.IGNORECASE)
_HARMLESS_OPTION = re.compile(r"-[bBOqu]+")
_SEARCH_PATH = "import sys; paths = [each for each in sys.path if each]; import json; print(json.dumps(paths))"
_PATIENCE_SECONDS = 30


def script_code(program: Path, arguments: Sequence[str], folder: Path) -> Code | None:
    """For `python SCRIPT` and `python -m MODULE`, run in `folder`."""
    words = [word for word in arguments if not _HARMLESS_OPTION.fullmatch(word)]
    if not _PYTHON.fullmatch(program.name) or not words or (others := _search_path(program, folder)) is None:
        return None
    if words[0] == "-m" and words[1:]:
        code = scan(f"{words[1]}.__main__", search_path=[folder, *others])  # the scan takes in each parent too
    elif (script := (folder / words[0]).resolve()).is_file():
        code = scan("__main__", script, [script.parent, *others])
    else:
        return None
    return code if code.sources and not code.not_found and not code.computes_imports else None


def _search_path(python: Path, folder: Path) -> list[Path] | None:
    try:
        done = subprocess.run([python, "-c", _SEARCH_PATH], capture_output=True, cwd=folder, timeout=_PATIENCE_SECONDS)
        return [folder / each for each in json.loads(done.stdout)]
    except (OSError, ValueError, subprocess.TimeoutExpired):
        return None

"""Plain-text word lists (an entry a line, tabs between columns, `#` for comments), and the spellings they use."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from unicodedata import combining, normalize

_WHOLE_TOKENS = {"``": '"', "''": '"', "—": "--", "―": "--", "_": "--", "---": "--", "…": "..."}
_CHARACTERS = str.maketrans("“”„«»‘’`´ʼ‐‑–−", "\"\"\"\"\"'''''----", "\u00ad\u200b\u2060\ufeff")


def _entries(path: Path) -> list[str]:
    lines = map(str.strip, path.read_text(encoding="utf-8-sig").splitlines())
    return [line for line in lines if line and line[0] != "#"]


@cache
def word_set(path: Path) -> frozenset[str]:
    """The entries of a list with one column."""
    return frozenset(_entries(path))


@cache
def word_rows(path: Path) -> list[list[str]]:
    """The columns of each entry."""
    return [entry.split("\t") for entry in _entries(path)]


@cache
def word_map(path: Path) -> Mapping[str, str]:
    """Each entry's first column, mapped to the rest of its line."""
    return {word: rest for word, _, rest in (entry.partition("\t") for entry in _entries(path))}


def lookup_form(word: str) -> str:
    """A word as the lists of names and titles spell it: `Mr.` is `mr`, `S.p.A.` is `spa`, `José` is `jose`."""
    if not word.isascii():
        word = "".join(letter for letter in normalize("NFD", word) if not combining(letter))
    return word.lower().replace(".", "")


def plain_form(word: str) -> str:
    if word.isalnum() and word.isascii():
        return word
    return _WHOLE_TOKENS.get(word) or word.translate(_CHARACTERS) or word

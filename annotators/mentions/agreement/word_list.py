"""Reads word lists of the form `nurse, midwife: person female=0.6 male=0.4`."""

import re
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

from ....pipeline.errors import InputError, UsageError
from ....pipeline.formats.decoding import decode
from ...common.vocabulary.spelling import plain_form
from .weights import GENDERS, KINDS, NUMBERS, Readings

WordList = Mapping[str, Readings]
_READINGS = (*GENDERS, *NUMBERS, *KINDS)
_WEIGHT = re.compile(r"0?\.\d+|0|1(?:\.0*)?")


def entry_key(phrase: str) -> str:
    """Case, spaces and full stops do not count, so that a phrase matches however it was tokenized."""
    return plain_form("".join(phrase.lower().replace(".", "").split()))


def read_word_list(path: Path) -> WordList:
    try:
        return _parsed(path.read_bytes(), path)
    except OSError as error:
        problem = f"The word list {path} cannot be read: {error.strerror}."
        raise UsageError("bad-word-list", problem, "Check the setting agreement.words.") from error


@lru_cache(maxsize=8)
def _parsed(content: bytes, path: Path) -> WordList:
    try:
        text = decode(content, None).text
    except InputError:
        raise UsageError("bad-word-list", f"The word list {path} is not text.", "Save it as UTF-8.") from None
    return parse_word_list(text, path)


def parse_word_list(text: str, path: Path) -> WordList:
    entries: dict[str, Readings] = {}
    for number, line in enumerate(text.splitlines(), 1):
        if line := line.partition("#")[0].strip():
            place = f"{path}, line {number}"
            words, _, fields = line.rpartition(":")
            keys = [key for key in map(entry_key, words.split(",")) if key]
            if not keys or not fields.strip(", "):
                problem = f"{place}: '{line}' is not words, a colon and readings."
                raise UsageError("bad-word-list", problem, "Write it like 'midwife: person female'.")
            fields = re.sub(r"\s*=\s*", "=", fields.lower().replace(",", " "))
            readings = dict(_reading(field, place) for field in fields.split())
            entries |= {key: {**entries.get(key, {}), **readings} for key in keys}
    return entries


def _reading(field: str, place: str) -> tuple[str, float]:
    name, equals, weight = field.partition("=")
    if name not in _READINGS:
        raise UsageError("bad-word-list", f"{place}: '{name}' is no reading.", f"Use any of: {', '.join(_READINGS)}.")
    if equals and not _WEIGHT.fullmatch(weight):
        problem = f"{place}: the weight '{weight}' of '{name}' is not a number from 0 to 1."
        raise UsageError("bad-word-list", problem, f"Write it like '{name}=0.8'.")
    return name, float(weight or 1)

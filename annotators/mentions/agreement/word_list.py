"""Readings, how they amend weights, and lists of them such as `nurse, midwife: person female=0.6 male=0.4`."""

import re
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

from ....pipeline.errors import InputError, UsageError
from ....pipeline.formats.decoding import decode
from ...common.schemas.agreement import Agreement
from ...common.vocabulary.word_lists import plain_form

GENDERS = ("male", "female", "neuter")
NUMBERS = ("singular", "plural")
KINDS = ("person", "organization", "place", "thing")
COLLECTIVE = 0.4
"""The plural weight of a singular word for a group: `the committee ... they`."""

Readings = Mapping[str, float]
WordList = Mapping[str, Readings]
_READINGS = (*GENDERS, *NUMBERS, *KINDS)
_WEIGHT = re.compile(r"0?\.\d+|0|1(?:\.0*)?")


def person(share_female: float, source: str) -> Agreement:
    """An even share says that the gender is unknown, but not neuter."""
    return Agreement(1 - share_female, share_female, 0, 1, 0, 1, 0, 0, 0, source)


def as_plural(weights: Agreement) -> Agreement:
    return weights._replace(singular=0.0, plural=1.0)


def amended(weights: Agreement, readings: Readings, source: str) -> Agreement:
    """Each group that the readings touch is replaced, and gender and kind are kept in step."""
    given = dict(readings)
    if given.keys().isdisjoint(KINDS) and (given.get("male") or given.get("female")) and not given.get("neuter"):
        given["person"] = 1.0
    if total := sum(given.get(kind, 0.0) for kind in KINDS):
        human = given.get("person", 0.0) / total
        if given.keys().isdisjoint(GENDERS):
            given |= {"male": human / 2, "female": human / 2, "neuter": 1 - human}
        if given.keys().isdisjoint(NUMBERS) and weights.singular > weights.plural:
            given |= {"singular": 1.0, "plural": COLLECTIVE * given.get("organization", 0.0)}
    elif given.get("neuter") and not (given.get("male") or given.get("female")) and weights.person:
        given |= {"organization": weights.organization, "place": weights.place, "thing": weights.thing or 1.0}
    touched = (group for group in (GENDERS, NUMBERS, KINDS) if not given.keys().isdisjoint(group))
    changes = {name: given.get(name, 0.0) for group in touched for name in group}
    return Agreement._make((weights._asdict() | changes | {"source": source}).values())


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

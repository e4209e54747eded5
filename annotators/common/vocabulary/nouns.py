"""What WordNet knows about a common noun. Words may have any case and number; answers are cached."""

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....pipeline.shipped import resource
from ..learning.arrays import load_arrays

NOUNS = resource("lexicons/wordnet_nouns.npz")
WEIGHT_STEPS = 250
_PLURAL_ENDINGS = (("ies", "y"), ("sses", "ss"), ("s", ""), ("es", ""), ("men", "man"))
_cached = lru_cache(maxsize=1 << 14)


class NounWeights(NamedTuple):
    """The share of the noun's uses that have each reading."""

    male: float
    female: float
    neuter: float
    collective: float
    person: float
    organization: float
    place: float
    thing: float


@dataclass(frozen=True)
class _Lexicon:
    rows: dict[str, int]
    singulars: dict[str, str]
    """For the forms that the endings alone would get wrong."""
    weights: NDArray[np.uint8]
    classes: NDArray[np.uint8]
    class_names: list[str]
    senses: NDArray[np.int32]
    """Each word's frequent senses, padded with -1."""
    parents: NDArray[np.int32]
    """Each sense's hypernyms, padded with -1. The most general senses are left out."""


@cache
def _lexicon() -> _Lexicon:
    saved = load_arrays(NOUNS)
    words, plurals, singulars, class_names = (
        saved[name].tobytes().decode().split() for name in ("words", "plurals", "singulars", "class_names")
    )
    rows, irregular = dict(zip(words, range(len(words)), strict=True)), dict(zip(plurals, singulars, strict=True))
    return _Lexicon(rows, irregular, saved["weights"], saved["classes"], class_names, saved["senses"], saved["parents"])


def regular_singulars(word: str) -> list[str]:
    """What the word's singular would be by each ending that it has."""
    return [word[: -len(ending)] + base for ending, base in _PLURAL_ENDINGS if word.endswith(ending)]


@_cached
def singular(word: str) -> str:
    """The lemma, in lower case: `companies` gives `company` and `mice` gives `mouse`, but `news` stays."""
    word, lexicon = word.lower(), _lexicon()
    if word in lexicon.singulars:
        return lexicon.singulars[word]
    candidates = regular_singulars(word)
    if known := next((each for each in (*candidates, word) if each in lexicon.rows), None):
        return known
    return candidates[0] if len(word) > 3 and word[-1] == "s" and word[-2] not in "isu" else word


@_cached
def _row(word: str) -> int:
    return _lexicon().rows.get(singular(word), -1)


def noun_weights(word: str) -> NounWeights | None:
    row = _row(word)
    return NounWeights(*[step / WEIGHT_STEPS for step in _lexicon().weights[row].tolist()]) if row >= 0 else None


@_cached
def noun_class(word: str) -> str:
    """The likeliest of WordNet's 26 classes, such as `person`, `group`, `artifact` or `act`; empty if unknown."""
    row, lexicon = _row(word), _lexicon()
    return lexicon.class_names[lexicon.classes[row]] if row >= 0 else ""


@_cached
def frequent_senses(word: str) -> frozenset[int]:
    """Up to three, as numbers that mean nothing outside this module but can serve as keys of an index."""
    row = _row(word)
    return frozenset(_lexicon().senses[row].tolist() if row >= 0 else ()) - {-1}


@_cached
def near_hypernyms(word: str) -> frozenset[int]:
    """The senses one or two steps above the word's frequent senses."""
    parents = _lexicon().parents
    above = {parent for sense in frequent_senses(word) for parent in parents[sense].tolist()} - {-1}
    return frozenset(above.union(*(parents[sense].tolist() for sense in above))) - {-1}


def are_synonyms(first: str, second: str) -> bool:
    return not frequent_senses(first).isdisjoint(frequent_senses(second))


def is_kind_of(specific: str, general: str) -> bool:
    """Whether `general` is a near hypernym, as `vehicle` is of `rocket`."""
    return not near_hypernyms(specific).isdisjoint(frequent_senses(general))

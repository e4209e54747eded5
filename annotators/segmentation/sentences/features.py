"""The places where a sentence may end, and what the model is told about each."""

import re
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....pipeline.layers import Strings
from ...common.columns import Integers
from ...common.hashing import Hashes, hash_words
from ...common.learning.linear import conjoin
from ...common.vocabulary.gazetteers import designators, title
from ...common.vocabulary.word_lists import lookup_form, plain_form
from ..common.abbreviations import abbreviation_kind
from ..common.word_cases import word_cases, word_hashes

CLOSERS = "\"'”’»)]}*_"
_CITATION = re.compile(r"\[\d{1,3}\]$")
_CORE = re.compile(r"\w(?:.*\w)?", re.DOTALL)
_AMOUNT = re.compile(r"[\d.,/-]+")
_REPEATS = re.compile(r"(.)\1{3,}")
# Kinds of abbreviation that can end a sentence, so that the next word must decide.
_OPEN_ABBREVIATIONS = frozenset(
    {"dotted", "company", "suffix", "street", "state", "time", "closing", "month", "initial"}
)


class WordFeatures(NamedTuple):
    """What is known of one space-separated word."""

    opening: str
    core: str
    ending: str
    shape: str
    kind: str
    """Honorific, designator, kind of abbreviation, money, percentage or number."""


def may_end_sentence(word: str) -> bool:
    if word[-1].isalnum():
        return False
    bare = word.rstrip(CLOSERS)
    return not bare or bare[-1] in ".?!…:" or _CITATION.search(word) is not None


@lru_cache(maxsize=1 << 15)
def _word_features(word: str) -> WordFeatures:
    if not word.isalnum():
        word = _REPEATS.sub(r"\1\1\1", plain_form(word.replace("``", '"').replace("''", '"').replace("…", "...")))
        word = _CITATION.sub("[]", word)
    core = _CORE.search(word)
    if not core:
        return WordFeatures(word, "", word, "none", word[:1])
    opening, ending = word[: core.start()], word[core.end() :]
    return WordFeatures(opening, core[0].lower(), ending, _shape(core[0]), _kind(opening, core[0], ending))


def _shape(core: str) -> str:
    if core[0].isdigit():
        return f"digits{min(len(core), 3)}"
    if core[0].islower():
        return "lower"
    return "letter" if len(core) == 1 else "upper" if core.isupper() else "capitalized"


def _kind(opening: str, core: str, ending: str) -> str:
    if _AMOUNT.fullmatch(core):
        return "money" if opening.endswith(("$", "£", "€", "¥")) else "percentage" if "%" in ending else "number"
    if ending.startswith(".") and (kind := abbreviation_kind(core.rpartition("-")[2] + ".")):
        return kind
    name = lookup_form(core)
    return "designator" if name in designators() else "role" if title(name) else "word"


class _Columns(NamedTuple):
    """The hashed features of one word for each candidate, and the lexicon's view of that word."""

    opening: Hashes
    core: Hashes
    ending: Hashes
    shape: Hashes
    kind: Hashes
    habit: Hashes
    opener: Hashes
    is_abbreviation: Hashes


def _describe(words: Strings, rows: Integers, present: NDArray[np.bool_]) -> list[_Columns]:
    distinct, codes = np.unique(words.codes.take(rows, mode="clip"), return_inverse=True)
    described_words = [_word_features(words.values[code]) for code in distinct.tolist()]
    hashed = hash_words([value for each in described_words for value in each]).reshape(-1, len(WordFeatures._fields))
    lexicon = word_cases()
    entries = lexicon.rows(word_hashes([each.core for each in described_words]))
    is_abbreviation = [each.kind in _OPEN_ABBREVIATIONS for each in described_words]
    table = np.column_stack([hashed, lexicon.habit[entries], lexicon.opener[entries], np.array(is_abbreviation, bool)])
    described = table[codes.reshape(rows.shape)] * present[..., None]
    return [_Columns(*np.ascontiguousarray(each.T)) for each in described]


def boundary_features(words: Strings, paragraph: Integers, candidates: Integers) -> Hashes:
    """A row for each candidate: a word that may end a sentence, and that another word follows."""
    rows = candidates + np.arange(-1, 3)[:, None]
    inside = (rows >= 0) & (rows < len(words))
    # Training text runs on over paragraph ends, so the two words that follow are compared with each other.
    anchors = candidates + np.array([0, 0, 1, 1])[:, None]
    present = inside & (paragraph.take(rows, mode="clip") == paragraph[anchors])
    before, word, after, later = _describe(words, rows, present)
    short, stop = word.is_abbreviation, word.ending
    templates = [
        (stop,),
        (stop, word.core),
        (stop, word.kind),
        (stop, word.shape),
        (stop, word.opening),
        (stop, short, after.shape),
        (stop, short, after.opening, after.shape),
        (stop, short, after.core),
        (stop, short, after.opener, after.shape),
        (stop, short, after.habit, after.shape),
        (stop, before.ending),
        (stop, before.ending, after.shape),
        (word.kind, word.shape, after.shape),
        (word.kind, after.shape),
        (word.kind, after.kind),
        (word.kind, after.opening),
        (word.kind, after.opener),
        (word.kind, after.habit),
        (word.kind, word.habit, word.shape),
        (word.kind, before.shape),
        (word.kind, word.shape, before.shape, before.ending),
        (word.kind, before.core),
        (word.core, after.shape),
        (short, before.core),
        (short, after.opener, after.habit),
        (short, after.shape, after.ending),
        (short, after.shape, later.shape),
        (short, after.opening),
        (word.shape, after.shape),
        (after.shape,),
    ]
    return conjoin(templates)

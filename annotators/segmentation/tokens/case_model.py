"""A maximum-entropy model of a word's letter case, from the words around it and never from their case."""

import re
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....pipeline.layers import Strings
from ....pipeline.shipped import resource
from ...common.columns import Integers
from ...common.hashing import Hashes, hash_words, mixes
from ...common.learning.linear import conjoin, shipped_model
from ..common.word_cases import LOWER, NAME, NEVER, UNSEEN, Listed, WordCases, word_cases

MODEL = resource("models/letter_case.npz")
_SOUNDS = str.maketrans("aeiouybcdfghjklmnpqrstvwxz0123456789", "a" * 6 + "b" * 20 + "0" * 10)
_CONSONANT_RUN = re.compile(r"^[^aeiouy]{2,4}|[^aeiouy]{2,4}$")
_WELL_ATTESTED = 5
_CERTAIN = 8.0


class _Columns(NamedTuple):
    """One word for each example."""

    word: Hashes
    suffix: Hashes
    skeleton: Hashes
    clusters: Hashes
    habit: Hashes
    support: Hashes
    listed: Hashes
    is_acronym: Hashes
    sort: Hashes
    """A coarse class: the habit, or for an unseen word its dictionaries. A punctuation mark is its own class."""


def case_logits(forms: Strings, sentence: Integers, rows: Integers) -> NDArray[np.float64]:
    """For each of these tokens, the logits of lower case, a first capital and all capitals."""
    model = shipped_model(MODEL)
    in_doubt, features = case_features(forms, sentence, rows, word_cases())
    logits = np.zeros((len(rows), 3))
    logits[:, LOWER] = _CERTAIN
    logits[in_doubt] = model.scores(features) * model.scale
    return logits


def case_features(
    forms: Strings, sentence: Integers, rows: Integers, lexicon: WordCases
) -> tuple[NDArray[np.bool_], Hashes]:
    """Which tokens are in doubt, since the corpora do not always have them in lower case, and their features."""
    window = rows + np.arange(-2, 3)[:, None]
    present = (window >= 0) & (window < len(forms)) & (sentence.take(window, mode="clip") == sentence[rows])
    described = _describe(forms[window.clip(0, len(forms) - 1)], lexicon) * present
    _, before, word, after, _ = (_Columns(*each) for each in described.swapaxes(0, 1))
    pairs = lexicon.rows(mixes(np.stack([before.word, word.word]), np.stack([word.word, after.word])))
    in_doubt = (word.habit != NEVER) | (word.support < _WELL_ATTESTED) | (lexicon.listed[pairs] > 0).any(axis=0)
    pairs = pairs[:, in_doubt]
    left, right = mixes(lexicon.habit[pairs] * np.int64(256) + lexicon.listed[pairs], lexicon.support[pairs])
    return in_doubt, _templates([_Columns(*each) for each in described[..., in_doubt].swapaxes(0, 1)], left, right)


def _templates(window: list[_Columns], left_pair: Hashes, right_pair: Hashes) -> Hashes:
    earlier, before, word, after, later = window
    rare = word.support < 2
    return conjoin(
        [
            (word.habit, word.support, word.is_acronym),
            (word.listed, word.support),
            (word.listed, word.habit),
            (word.word * (word.support >= 4),),
            (word.suffix * rare, word.listed & Listed.COMMON.value),
            (word.skeleton * rare, word.listed > 0),
            (word.clusters * rare, word.listed > 0),
            (left_pair,),
            (right_pair,),
            (left_pair, word.sort),
            (right_pair, word.sort),
            (before.word,),
            (after.word,),
            (before.word, word.sort),
            (after.word, word.sort),
            (word.word, before.sort),
            (word.word, after.sort),
            (before.sort, word.sort),
            (after.sort, word.sort),
            (before.sort, after.sort),
            (before.sort, after.sort, rare),
            (before.listed, word.listed),
            (after.listed, word.listed),
            (earlier.sort, before.sort),
            (after.sort, later.sort),
            (earlier.word, before.sort),
            (later.word, after.sort),
            (word.word, after.word, later.sort),
        ]
    )


def _describe(forms: Strings, lexicon: WordCases) -> Hashes:
    """The values of `_Columns` along a new first axis."""
    distinct, codes = np.unique(forms.codes, return_inverse=True)
    words = [forms.values[code].lower() for code in distinct.tolist()]
    hashed = hash_words([clue for word in words for clue in _spelling_clues(word)]).reshape(-1, 4).T
    entries = lexicon.rows(hashed[0])
    habit, listed, capitals = lexicon.habit[entries], lexicon.listed[entries], lexicon.capitals[entries]
    sort = np.where(habit == UNSEEN, -1 - (listed & Listed.COMMON.value > 0) - 2 * (listed & NAME.value > 0), habit)
    sort = np.where(np.array([word[0].isalpha() for word in words], bool), sort, hashed[2])
    table = np.vstack([hashed, habit, lexicon.support[entries], listed, capitals & 2, sort])
    return table[:, codes.reshape(forms.codes.shape)]


@lru_cache(maxsize=1 << 15)
def _spelling_clues(word: str) -> tuple[str, str, str, str]:
    """The word, its ending, its pattern of vowels and consonants, and the consonants at its edges."""
    skeleton = "0" if word[0].isdigit() else word.translate(_SOUNDS)[:6]
    return word, word[-3:], skeleton, " ".join(_CONSONANT_RUN.findall(word))

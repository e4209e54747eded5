"""What the parser sees of a token, in training and at run time alike."""

import re
from string import ascii_lowercase, ascii_uppercase

import numpy as np

from ....pipeline.layers import Strings
from ...common.hashing import Hashes, hash_words, mixes

WORD, ENDING, SHORT_ENDING, SHAPE, TAG = range(5)
_ZEROS = str.maketrans("123456789", "0" * 9)
_SHAPES = str.maketrans(f"{ascii_uppercase}{ascii_lowercase}<>", "X" * 26 + "x" * 26 + "()") | _ZEROS
_REPEATS = re.compile(r"(.)\1+")
_NEWSWIRE_SPELLINGS = {
    "<": "(",
    ">": ")",
    "bln": "billion",
    "cts": "cents",
    "dlr": "dollar",
    "dlrs": "dollars",
    "mln": "million",
    "mths": "months",
    "pct": "percent",
    "qtr": "quarter",
    "revs": "revenues",
    "shr": "share",
    "shrs": "shares",
    "stg": "pounds",
}


def normal_form(word: str) -> str:
    lower = word.lower()
    return _NEWSWIRE_SPELLINGS.get(lower) or lower.translate(_ZEROS)


def word_keys(normal_forms: list[str]) -> Hashes:
    return mixes(WORD, hash_words(normal_forms))


def token_features(forms: Strings, tags: Strings) -> Hashes:
    """A row of hashes for each token, in the order `WORD` to `TAG`."""
    normal = [normal_form(form) for form in forms.values]
    spelling = [
        word_keys(normal),
        mixes(ENDING, hash_words([word[-3:] for word in normal])),
        mixes(SHORT_ENDING, hash_words([word[-2:] for word in normal])),
        mixes(SHAPE, hash_words([_shape(form) for form in forms.values])),
    ]
    return np.column_stack([np.column_stack(spelling)[forms.codes], mixes(TAG, hash_words(tags.values))[tags.codes]])


def _shape(word: str) -> str:
    if word.isalpha():
        return "x" if word.islower() else "X" if word.isupper() else "Xx"
    return _REPEATS.sub(r"\1", word.translate(_SHAPES))

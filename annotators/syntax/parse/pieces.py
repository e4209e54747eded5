"""Cuts very long sentences into pieces, so that the cubic search for a tree never sees more than a fixed length."""

import numpy as np

from ....pipeline.layers import Strings
from ...common.columns import Integers

_BREAK_STRENGTH = {".": 3, "!": 3, "?": 3, ";": 3, ":": 2, "--": 2, "...": 2, ",": 1, "-": -1}


def piece_bounds(sentence_bounds: Integers, forms: Strings, longest: int) -> Integers:
    """The sentence bounds, and a cut after the strongest punctuation wherever a piece would be too long."""
    too_long = np.flatnonzero(np.diff(sentence_bounds) > longest)
    if not len(too_long):
        return sentence_bounds
    strengths = forms.map(lambda form: _BREAK_STRENGTH.get(form, 0), np.int8)
    shortest = longest // 4
    cuts = []
    for start, end in zip(sentence_bounds[too_long], sentence_bounds[too_long + 1], strict=True):
        while end - start > longest:
            latest = min(start + longest, end - shortest)
            start = latest - strengths[start + shortest : latest][::-1].argmax()
            cuts.append(start)
    return np.union1d(sentence_bounds, cuts)

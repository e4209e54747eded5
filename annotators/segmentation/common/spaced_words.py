"""Cuts stretches of text at white space and interns the pieces, so that work on a word is done once."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....pipeline.layers import Strings
from ...common.columns import Integers
from ...common.compiled import compiled
from ...common.hashing import code_points, hash_range


class SpacedWords(NamedTuple):
    starts: Integers
    ends: Integers
    stretch: Integers
    """The number of the stretch that each word lies in."""
    words: Strings


def spaced_words(text: str, starts: Integers, ends: Integers) -> SpacedWords:
    """The words of the stretches `text[start:end]`, which must not overlap."""
    room = int((ends - starts + 1).sum()) // 2
    rows = np.empty((4, room), np.int64)
    count = _scan(code_points(text), starts.astype(np.int64), ends.astype(np.int64), rows)
    word_starts, word_ends, stretch, hashes = rows[:, :count]
    distinct, codes = np.unique(hashes, return_inverse=True)
    example = np.empty(len(distinct), np.int64)
    example[codes] = np.arange(count)
    spans = zip(word_starts[example].tolist(), word_ends[example].tolist(), strict=True)
    return SpacedWords(word_starts, word_ends, stretch, Strings(codes, [text[start:end] for start, end in spans]))


@compiled
def _is_blank(point: int) -> bool:
    """White space, and the control and zero-width characters that print as nothing."""
    if point <= 0xA0:
        return point <= 0x20 or point >= 0x7F
    return 0x2000 <= point <= 0x200B or point in (0x1680, 0x2028, 0x2029, 0x202F, 0x205F, 0x3000, 0xFEFF)


@compiled
def _scan(points: NDArray[np.uint32], starts: Integers, ends: Integers, rows: Integers) -> int:
    count = 0
    for stretch in range(len(starts)):
        start = starts[stretch]
        for at in range(starts[stretch], ends[stretch] + 1):
            if at == ends[stretch] or _is_blank(points[at]):
                if at > start:
                    rows[0, count], rows[1, count], rows[2, count] = start, at, stretch
                    rows[3, count] = hash_range(points, start, at)
                    count += 1
                start = at + 1
    return count

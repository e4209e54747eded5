"""Finds the best projective tree by Eisner's algorithm, on pieces of bounded length. Here a root is its own head."""

import numpy as np

from ....pipeline.layers import Strings
from ...common.columns import Integers
from ...common.compiled import compiled
from ...common.learning.linear import argmax
from .network import Floats

_BREAK_STRENGTH = {".": 3, "!": 3, "?": 3, ";": 3, ":": 2, "--": 2, "...": 2, ",": 1, "-": -1}


@compiled
def best_tree(scores: Floats) -> Integers:
    """The heads in the projective tree with one root that has the highest sum of `scores[dependent, head]`.

    `closed[head, end]` is the best that a head can do with all the tokens from it to `end`, on either side.
    `opened[head, dependent]` is the same with an arc to `dependent`, whose far side is still to come.
    """
    length = len(scores)
    closed, opened = np.zeros((length, length), np.float32), np.zeros((length, length), np.float32)
    closed_at, opened_at = np.zeros((length, length), np.int64), np.zeros((length, length), np.int64)
    for width in range(1, length):
        for left in range(length - width):
            right = left + width
            inside, split = _best_meeting(closed, left, right)
            opened[left, right], opened[right, left] = inside + scores[right, left], inside + scores[left, right]
            opened_at[left, right] = opened_at[right, left] = split
            closed[left, right], closed_at[left, right] = _best_last_dependent(opened, closed, left, right)
            closed[right, left], closed_at[right, left] = _best_last_dependent(opened, closed, right, left)
    as_root = np.empty(length, np.float32)
    for token in range(length):
        as_root[token] = closed[token, 0] + closed[token, length - 1] + scores[token, token]
    return _trace(argmax(as_root), closed_at, opened_at)


@compiled
def _best_meeting(closed: Floats, left: int, right: int) -> tuple[float, int]:
    """The best way for two tokens to share all that lies between them, and the last token that goes to the left."""
    best, split = closed[left, left] + closed[right, left + 1], left
    for middle in range(left + 1, right):
        score = closed[left, middle] + closed[right, middle + 1]
        if score > best:
            best, split = score, middle
    return best, split


@compiled
def _best_last_dependent(opened: Floats, closed: Floats, head: int, end: int) -> tuple[float, int]:
    best, dependent = opened[head, end], end
    for middle in range(min(head, end) + 1, max(head, end)):
        score = opened[head, middle] + closed[middle, end]
        if score > best:
            best, dependent = score, middle
    return best, dependent


@compiled
def _trace(root: int, closed_at: Integers, opened_at: Integers) -> Integers:
    heads = np.empty(len(closed_at), np.int64)
    heads[root] = root
    waiting = [(root, 0), (root, len(heads) - 1)]
    while waiting:
        head, end = waiting.pop()
        if head != end:
            dependent = closed_at[head, end]
            heads[dependent] = head
            split = opened_at[head, dependent]
            waiting.append((dependent, end))
            waiting.append((min(head, dependent), split))
            waiting.append((max(head, dependent), split + 1))
    return heads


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

"""Readings that need no training: the paper's baselines, and the symmetry of tags."""

import numpy as np

from ...common.columns import Flags, Integers
from ...common.schemas.parse import PARSE
from .similarity import Measure, similarity
from .words import PhraseWords, Readings

_LONGEST_MATCH = 8
_DETERMINERS = frozenset({"det", "det:predet", "nmod:poss", "cc:preconj", "case"})


def three_nouns(words: PhraseWords) -> tuple[Integers, Integers, Integers]:
    """N1 ends the first stretch, N3 ends the phrase, and N2 is the noun before N3, or else N3 itself."""
    between = words.is_noun & (words.side == 2) & (words.rows < words.last[words.phrase])
    return words.conjunction - 1, words.last_where(between, words.last), words.last


def _by_heads(words: PhraseWords, with_second: Flags, with_third: Flags) -> Readings:
    """The paper's heuristics: N1 with N2 shares all that is outside them, and N1 with N3 shares nothing."""
    first, second, third = three_nouns(words)
    choices = [with_third | (second == third), with_second]
    return np.select(choices, [words.first, first], -1), np.select(choices, [third, second], -1)


def by_number(words: PhraseWords) -> Readings:
    first, second, third = (words.is_plural[rows] for rows in three_nouns(words))
    return _by_heads(words, (first == second) & (first != third), (first == third) & (first != second))


def by_similarity(words: PhraseWords, measure: Measure) -> Readings:
    first, *others = (words.forms[rows].tolist() for rows in three_nouns(words))
    second, third = (
        np.array([similarity(measure, *pair) for pair in zip(first, other, strict=True)]) for other in others
    )
    is_known = ~np.isnan(second + third)
    return _by_heads(words, is_known & (second >= third), is_known & (third > second))


def by_symmetry(words: PhraseWords) -> Readings:
    """The longest conjuncts with the same tags, or else a word on each side."""
    middle = words.conjunction
    room = np.minimum(middle - words.first, words.last - middle)
    best = np.ones_like(middle)
    for length in range(2, min(room.max(), _LONGEST_MATCH) + 1):
        left = middle[:, None] - length + np.arange(length)
        alike = words.tags.take(left, mode="clip") == words.tags.take(left + length + 1, mode="clip")
        best[alike.all(axis=1) & (length <= room)] = length
    return middle - best, middle + best


def by_parse(words: PhraseWords) -> Readings:
    """Dependencies hang a shared determiner on the first conjunct, so it counts as shared unless the last has one."""
    heads, phrase = words.shard.array(PARSE, "head"), words.phrase
    is_determiner = words.shard.strings(PARSE, "relation").among(*_DETERMINERS)[words.end - 1]
    left_end = words.end[words.conjunction - 1][phrase]
    last_head = heads[words.start[words.conjunction]]
    first_head, own_heads = heads[last_head][phrase], heads[words.end - 1]
    holds_first, holds_last = ((words.start <= head) & (head < words.end) for head in (first_head, last_head[phrase]))
    on_left = (words.side == 0) & (holds_first | ((first_head <= own_heads) & (own_heads < left_end)))
    on_left &= ~is_determiner | is_determiner[words.conjunction + 1][phrase]
    on_right = (words.side == 2) & (holds_last | (own_heads == last_head[phrase]))
    return words.first_where(on_left, words.conjunction - 1), words.last_where(on_right, words.last)

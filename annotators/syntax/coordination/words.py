"""The words of many phrases as one table."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ....pipeline.layers import TOKENS, Shard, Strings, TokenSpan
from ...common.columns import Flags, Integers, changes, rolled
from ...common.schemas.tags import NOUN_TAGS, PLURAL_TAGS, POS, tag_numbers
from .phrases import Phrase

Readings = tuple[Integers, Integers]
"""For each phrase, the rows of the first and of the last conjoined word; -1 where a method cannot say."""


class PhraseWords:
    """A row for each word of a phrase's first stretch, one for its conjunction, and one for each word of its last.

    A word with hyphens or slashes is one row however it was tokenized, with the tag of its last part. The inner members
    of a list have no rows, since all their words are conjoined.
    """

    def __init__(self, shard: Shard, phrases: Sequence[Phrase]) -> None:
        self.shard, self.phrases = shard, phrases
        starts = np.array([(each[0].start, each[-1].start - 1, each[-1].start) for each in phrases]).ravel()
        sizes = np.array([(each[0].end, each[-1].start, each[-1].end) for each in phrases]).ravel() - starts
        stretches = np.repeat(np.arange(len(sizes)), sizes)
        tokens = np.arange(len(stretches)) + (starts - np.cumsum(sizes) + sizes)[stretches]
        forms = shard.strings(TOKENS, "form")
        is_joiner = forms.among("-", "/")[tokens]
        goes_on = np.append(False, (is_joiner[1:] | is_joiner[:-1]) & (np.diff(stretches) == 0))
        self.start, self.end = tokens[~goes_on], tokens[~rolled(goes_on, -1)] + 1
        """The tokens of each row."""
        self.phrase, self.side = np.divmod(stretches[~goes_on], 3)
        """`side` is 0 before the conjunction, 1 for it and 2 after it."""
        self.rows = np.arange(len(self.start))
        self.conjunction = np.flatnonzero(self.side == 1)
        self.first = np.flatnonzero(changes(self.phrase))
        self.last = np.append(self.first[1:], len(self.rows)) - 1
        tags = shard.strings(POS, "tag")[self.end - 1]
        self.tags, self.is_noun, self.is_plural = tag_numbers(tags), tags.among(*NOUN_TAGS), tags.among(*PLURAL_TAGS)

    @cached_property
    def forms(self) -> Strings:
        tokens = self.shard.strings(TOKENS, "form")
        forms = tokens[self.start].tolist()
        for row in np.flatnonzero(self.end - self.start > 1).tolist():
            forms[row] = "".join(tokens.values[code] for code in tokens.codes[self.start[row] : self.end[row]])
        return Strings.of(forms)

    def beside(self, column: NDArray[Any], offset: Any) -> Integers:
        """The column's value so many rows on, or -1 beyond the phrase."""
        rows = self.rows + offset
        inside = (rows >= self.first[self.phrase]) & (rows <= self.last[self.phrase])
        return np.where(inside, column.take(rows, mode="clip").astype(np.int64), -1)

    def first_where(self, chosen: Flags, otherwise: Any) -> Integers:
        """Each phrase's first chosen row."""
        found = np.minimum.reduceat(np.where(chosen, self.rows, len(self.rows)), self.first)
        return np.where(found < len(self.rows), found, otherwise)

    def last_where(self, chosen: Flags, otherwise: Any) -> Integers:
        found = np.maximum.reduceat(np.where(chosen, self.rows, -1), self.first)
        return np.where(found >= 0, found, otherwise)

    def labels(self, readings: Readings) -> Integers:
        """0 for `S`, 1 for `C` and 2 for `CC`."""
        first, last = (each[self.phrase] for each in readings)
        return np.where(self.side == 1, 2, (first <= self.rows) & (self.rows <= last))

    def conjuncts(self, readings: Readings) -> list[Phrase]:
        """The token spans of each phrase's conjuncts; none where the reading is undecided."""
        first, last = readings
        edges = zip(
            self.phrases, (first >= 0).tolist(), self.start[first].tolist(), self.end[last].tolist(), strict=True
        )
        return [
            [TokenSpan(start, phrase[0].end), *phrase[1:-1], TokenSpan(phrase[-1].start, end)] if is_decided else []
            for phrase, is_decided, start, end in edges
        ]

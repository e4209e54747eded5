"""Tells table rows from prose."""

from bisect import bisect_left, bisect_right

from ..schemas.tags import FINITE_TAGS
from .syntax import Syntax

_FEWEST_FIGURES = 2
_WORDS_A_FIGURE = 6
_FIGURES_A_VERB = 8


class Tables:
    """The sentences that are thick with figures and have next to no verbs, such as those of an earnings table."""

    def __init__(self, syntax: Syntax) -> None:
        self._sentences, self._tags = syntax.sentences, syntax.tags
        self._known: dict[int, bool] = {}

    def holds(self, token: int) -> bool:
        sentence = self._sentences[token]
        if sentence not in self._known:
            tags = self._tags[bisect_left(self._sentences, sentence) : bisect_right(self._sentences, sentence)]
            figures = tags.count("CD")
            is_thick = figures >= _FEWEST_FIGURES and figures * _WORDS_A_FIGURE >= len(tags)
            self._known[sentence] = is_thick and figures >= _FIGURES_A_VERB * sum(map(tags.count, FINITE_TAGS))
        return self._known[sentence]

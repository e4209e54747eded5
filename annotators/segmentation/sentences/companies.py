"""Whether a sentence ends with a company's `Inc.` or `Corp.`. The corpora have too few of them to teach the model."""

from itertools import takewhile

import numpy as np

from ...common.columns import Flags, Integers
from ...common.vocabulary.gazetteers import designators, name_parts, nationalities, places, title
from ...common.vocabulary.word_lists import lookup_form
from ..common.spaced_words import SpacedWords

_OFFICERS = frozenset({"vice", "chief", "chairman", "chairwoman", "president", "ceo", "executive", "senior"})
_LOOK_BACK, _LOOK_AHEAD = 12, 4


def correct_ends(spaced: SpacedWords, candidates: Integers, is_end: Flags) -> None:
    """A legal ending closes its name, so a capital after it opens a sentence unless it goes on about the company."""
    words, paragraph = spaced.words, spaced.stretch
    for index in np.flatnonzero(words[candidates].among("Inc.", "Corp.", "Co.", "Ltd.")).tolist():
        row = candidates[index]
        near = np.arange(max(row - _LOOK_BACK, 0), min(row + 1 + _LOOK_AHEAD, len(paragraph)))
        near = near[paragraph[near] == paragraph[row]]
        following = list(takewhile(lambda word: word[0].isupper(), words[near[near > row]].tolist()))
        if following and _goes_on(following):
            is_end[index] = False
        elif following and _is_new(following) and _has_prose(words[near[near < row]].tolist()):
            is_end[index] = True


def _goes_on(capitalized: list[str]) -> bool:
    """`Halvex Corp. Vice President Ida Prowse`, `Halvex Corp. Tuesday said`"""
    first = capitalized[0].lower()
    return first in _OFFICERS or name_parts().get(first) == "weekday"


def _is_new(capitalized: list[str]) -> bool:
    """The model decides on `Halvex Corp. Ohio plant`, `Halvex Corp. Class A shares` and other titles."""
    first, *others = keys = [lookup_form(word.rstrip(",")) for word in capitalized]
    is_listed = any(first in each for each in (places(), nationalities(), name_parts(), designators()))
    has_title = any(title(key) or title(key.removesuffix("s")) for key in keys)
    return not (is_listed or has_title or capitalized[0].isupper() or any(len(key) == 1 for key in others))


def _has_prose(before: list[str]) -> bool:
    """Whether the sentence so far is more than a name."""
    clause = takewhile(lambda word: not (word.islower() and word[-1] in ".?!"), reversed(before))
    return sum(word.islower() and word not in ("the", "and", "of") for word in clause) > 1

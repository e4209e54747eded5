"""Trains the sentence model."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle
from typing import NamedTuple

import numpy as np

from ....pipeline.layers import Strings
from ...common.learning.linear import LinearModel
from ...common.learning.maxent import train_maxent
from .features import boundary_features, may_end_sentence

_FINAL_ABBREVIATIONS = ("Inc.", "U.S.", "Corp.", "Co.", "p.m.", "Ltd.", "Calif.", "Jr.", "N.Y.")
_SURE_OPENERS = frozenset(
    {"The", "He", "She", "It", "They", "We", "I", "But", "However,", "This", "There", "His", "Its"}
)
_ONE_END_IN = 15


class LabelledWord(NamedTuple):
    """A space-separated word of running text."""

    text: str
    ends_sentence: bool | None
    """None where the corpus does not tell."""
    starts_paragraph: bool = False


def train_sentences(words: Sequence[LabelledWord]) -> LinearModel:
    """Learns from the text as it is, as Reuters would print it, and all in capitals."""
    words = [*words, *_abbreviated_ends(words)]
    words = [*words, *_capitals_after_stops(words), *(word._replace(text=word.text.upper()) for word in words)]
    texts = Strings.of(word.text for word in words)
    paragraph = np.cumsum([word.starts_paragraph for word in words])
    labelled = np.array([word.ends_sentence is not None for word in words])
    # A stop at a paragraph's end is a fair example of one inside it. A colon or a bracket there is not.
    fair = (np.diff(paragraph, append=-1) == 0) | texts.map(lambda text: not set(text[-3:]).isdisjoint(".?!"), bool)
    candidates = np.flatnonzero((texts.map(may_end_sentence, bool) & labelled & fair)[:-1])
    labels = Strings(np.array([words[row].ends_sentence for row in candidates], np.int32), ["inside", "end"])
    return train_maxent(boundary_features(texts, paragraph, candidates), labels, min_weight=0.02, C=0.3, max_iter=300)


def _abbreviated_ends(words: Sequence[LabelledWord]) -> Iterator[LabelledWord]:
    """Some sure sentence ends again, with an abbreviation put in: common in business news, rare in the corpora."""
    ends = [
        row
        for row, word in enumerate(words[:-2])
        if word.ends_sentence and word.text.endswith(".") and words[row + 1].text in _SURE_OPENERS
    ]
    for row, abbreviation in zip(ends[::_ONE_END_IN], cycle(_FINAL_ABBREVIATIONS)):
        yield LabelledWord(words[row].text.rstrip(".") or "it", None, starts_paragraph=True)
        yield LabelledWord(abbreviation, True)
        yield from (LabelledWord(word.text, None) for word in words[row + 1 : row + 3])


def _capitals_after_stops(words: Iterable[LabelledWord]) -> Iterator[LabelledWord]:
    """As in `U.S. And Japanese officials`."""
    after_stop = False
    for word in words:
        yield word._replace(text=word.text[0].upper() + word.text[1:]) if after_stop else word
        after_stop = word.text.endswith(".") and not word.text.endswith("..")

"""The `sentences` layer."""

from bisect import bisect_right
from collections.abc import Iterator
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from ....pipeline.layers import SENTENCES, Annotator, ArticleText, Layer, Sentence, Shard, Strings
from ....pipeline.layers.schema import TEXT
from ....pipeline.layers.text import Zone
from ....pipeline.shipped import resource
from ...common.columns import Integers, is_among, rolled
from ...common.learning.linear import shipped_model
from ...common.views.given import kept_or_found
from ..common.abbreviations import abbreviation_kind
from ..common.spaced_words import SpacedWords, spaced_words
from .companies import correct_ends
from .features import boundary_features, may_end_sentence
from .layout import datelines, footnote_marks, paragraph_zones, table_line_ends

MODEL = resource("models/sentences.npz")
_ZONES = get_args(Zone)


class MaxentSentences(Annotator):
    writes = SENTENCES

    tables: bool = True
    """Whether each line of a table is a sentence."""

    def annotate(self, shard: Shard) -> Layer:
        return kept_or_found(shard, given_sentences, self._find)

    def _find(self, shard: Shard) -> Layer:
        starts, ends, numbers, zones = _paragraphs(shard)
        spaced = spaced_words(shard.text, starts, ends)
        is_last = np.diff(spaced.stretch, append=-1) != 0
        zones = zones[spaced.stretch]
        if len(is_last):
            in_body = zones == _ZONES.index("body")
            paragraph_firsts = np.flatnonzero(rolled(is_last, 1) & in_body)
            candidates = _candidates(spaced, zones, is_last)
            is_last[_punctuated_ends(spaced, candidates)] = True
            for first, last in datelines(shard.text, spaced, paragraph_firsts):
                is_last[first:last], is_last[last] = False, True
                zones[last] = _ZONES.index("dateline")
            if self.tables:
                rows = np.array(table_line_ends(shard.text, spaced), np.int64)
                is_last[rows[in_body[rows]]] = True
        return shard.layer(
            SENTENCES,
            start=spaced.starts[rolled(is_last, 1)],
            end=spaced.ends[is_last],
            paragraph=numbers[spaced.stretch[is_last]],
            zone=Strings(zones[is_last], _ZONES),
        )


def _paragraphs(shard: Shard) -> Integers:
    """Four columns: each paragraph's start and end in the shard, its number in its article, and its zone."""
    rows = [
        (offset + start, offset + end, number, _ZONES.index(zone))
        for offset, article in zip(shard.bounds(TEXT).tolist(), shard.texts, strict=False)
        for number, ((start, end, _), zone) in enumerate(zip(article.paragraphs, paragraph_zones(article), strict=True))
    ]
    return np.array(rows, np.int64).reshape(-1, 4).T


def _candidates(spaced: SpacedWords, zones: Integers, is_last: NDArray[np.bool_]) -> Integers:
    """Dates and datelines are never cut. Nor is a headline after an abbreviation, where a capital says nothing."""
    words = np.flatnonzero(spaced.words.map(may_end_sentence, bool) & ~is_last)
    is_abbreviation = spaced.words[words].canonical().map(lambda word: bool(abbreviation_kind(word)), bool)
    zone = zones[words]
    return words[(zone == _ZONES.index("body")) | ((zone == _ZONES.index("headline")) & ~is_abbreviation)]


def _punctuated_ends(spaced: SpacedWords, candidates: Integers) -> Integers:
    scores = shipped_model(MODEL).scores(boundary_features(spaced.words, spaced.stretch, candidates))
    is_end = scores[:, 1] > scores[:, 0]
    correct_ends(spaced, candidates, is_end)
    ends = candidates[is_end]
    return ends + is_among(ends, footnote_marks(spaced, ends))


def given_sentences(shard: Shard) -> Layer:
    return Layer.from_rows(SENTENCES, map(_rows, shard.texts))


def _rows(article: ArticleText) -> Iterator[Sentence]:
    assert article.given
    words, starts = article.given.words, [paragraph.start for paragraph in article.paragraphs]
    zones = paragraph_zones(article)
    for first, stop in article.given.sentences:
        paragraph = bisect_right(starts, words[first].start) - 1
        yield Sentence(words[first].start, words[stop - 1].end, paragraph, zones[paragraph])

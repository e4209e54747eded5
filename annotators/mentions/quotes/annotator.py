"""Looks closely only at the articles that have quotation marks, labels or questions."""

import numpy as np

from ....pipeline.layers import TOKENS, Annotator, Article, Layer, Shard
from ...common.schemas.discourse import QUOTES, Quote
from ...common.schemas.entities import ENTITIES
from ...common.views.syntax import SYNTAX
from .interviews import FEWEST_QUESTIONS, interview_turns
from .marks import MARKS, quoted_spans
from .page import Page
from .quotations import quotations
from .turns import labelled_turns, speaker_labels
from .voices import Voices


class Quotes(Annotator):
    writes = QUOTES
    reads = SYNTAX
    may_read = (ENTITIES,)

    def annotate(self, shard: Shard) -> Layer:
        bounds = shard.bounds(TOKENS.name)
        marks = np.flatnonzero(shard.strings(TOKENS, "form").among(*MARKS))
        by_article = np.split(marks, np.searchsorted(marks, bounds[1:-1]))
        rows = (_passages(article, (by_article[article.index] - bounds[article.index]).tolist()) for article in shard)
        return Layer.from_rows(QUOTES, rows)


def _passages(article: Article, marks: list[int]) -> list[Quote]:
    labels = speaker_labels(article)
    may_be_interview = article.text.count("?") >= FEWEST_QUESTIONS - 1
    if not (marks or labels or may_be_interview):
        return []
    page = Page(article)
    voices = Voices(page)
    turns = labelled_turns(page, labels, voices) if labels else []
    if may_be_interview and not turns:
        turns = interview_turns(page, voices)
    passages = [*turns, *quotations(page, quoted_spans(page, marks), voices)]
    return sorted(passages, key=lambda passage: (passage.start, -passage.end))

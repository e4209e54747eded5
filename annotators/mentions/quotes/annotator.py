"""Looks closely only at the articles that have quotation marks, turns or questions."""

import numpy as np

from ....pipeline.layers import TOKENS, Annotator, Article, Layer, Shard
from ...common.schemas.discourse import QUOTES, SPEAKERS, Quote
from ...common.schemas.entities import ENTITIES
from ...common.views.syntax import SYNTAX
from .interviews import FEWEST_QUESTIONS, interview_turns
from .marks import MARKS, quoted_spans
from .page import Page
from .quotations import quotations
from .turns import turn_passages
from .voices import Voices


class Quotes(Annotator):
    writes = QUOTES
    reads = SYNTAX
    may_read = (ENTITIES, SPEAKERS)

    def annotate(self, shard: Shard) -> Layer:
        bounds = shard.bounds(TOKENS.name)
        marks = np.flatnonzero(shard.strings(TOKENS, "form").among(*MARKS))
        by_article = np.split(marks, np.searchsorted(marks, bounds[1:-1]))
        rows = (_passages(article, (by_article[article.index] - bounds[article.index]).tolist()) for article in shard)
        return Layer.from_rows(QUOTES, rows)


def _passages(article: Article, marks: list[int]) -> list[Quote]:
    spoken = article.rows(SPEAKERS) if SPEAKERS in article else []
    may_be_interview = article.text.count("?") >= FEWEST_QUESTIONS - 1
    if not (marks or spoken or may_be_interview):
        return []
    page = Page(article)
    voices = Voices(page)
    turns = turn_passages(page, spoken, voices)
    if may_be_interview and not turns:
        turns = interview_turns(page, voices)
    passages = [*turns, *quotations(page, quoted_spans(page, marks), voices)]
    return sorted(passages, key=lambda passage: (passage.start, -passage.end))

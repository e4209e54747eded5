"""Carries an article's missed and wrong links from the key's text, where they are scored, onto the page's."""

from dataclasses import replace
from typing import NamedTuple

from ...errors import InputError
from ...layers.marked import MarkedDocument, Mention, Span
from ...layers.text import ArticleText
from ...scoring.mistakes import Mistake
from ...scoring.results import ArticleScore, Score
from ...scoring.transfer import transfer


class PlacedMistake(NamedTuple):
    """A span is None if the page's text does not have it."""

    mistake: Mistake
    anaphor: Span | None
    antecedent: Span | None


def placed_mistakes(
    found: list[Mistake], article: ArticleText, scored: ArticleScore, score: Score
) -> list[PlacedMistake]:
    document, key, response, pairs, _ = scored.alignment
    # A key mention that was matched is shown on its partner, which may be longer or shorter.
    partners = {key[k][:2]: response[r][:2] for k, r in pairs.items()}
    spans = [
        partners.get(end[:2], end[:2]) if mistake.verdict == "missed" else end[:2]
        for mistake in found
        for end in (mistake.anaphor, mistake.antecedent)
    ]
    places = _readable_spans(article, replace(document, mentions=[Mention(*span, 0) for span in spans]), score)
    return list(map(PlacedMistake, found, places[::2], places[1::2]))


def _readable_spans(article: ArticleText, key: MarkedDocument, score: Score) -> list[Span | None]:
    try:
        page = MarkedDocument(key.doc, article.source, (), "run", article=article)
        moved, _ = transfer(page, key, score.choices.ignore_zones)
    except InputError:  # The score's failures already say that the two texts differ.
        return [None] * len(key.mentions)
    return [article.text_span(start, end) if start < end else None for start, end, *_ in moved]

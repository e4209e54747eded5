"""Finds a shard's date expressions in one scan, then values them article by article."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from ....pipeline.layers import TOKENS, Annotator, ArticleText, Layer, Paragraph, Shard
from ...common.schemas.discourse import DATES, Date
from ...common.schemas.tags import POS
from ...common.views.sentences import match_tokens
from .expressions import ANY_EXPRESSION, EXPRESSIONS
from .letters import date_letters
from .spelling import NO_YEAR, Day, Order, other_order, read_day
from .values import Calendar, DateParts, clause_tenses, header

OPENING_PARAGRAPHS = 4
NARRATIVE_YEARS = 3
"""So many years long past, if they are most of the article's dates, make it a narrative."""
_BEFORE_DATELINE = re.compile(r"\s*(?:(?:[A-Z][\w.'-]*[,:]?\s+){0,5}[A-Z][\w.'-]*(?:\s+\(\w+\))?[,:]\s+)?")
_AFTER_DATELINE = re.compile(r"\s*(?:[\[(/][^\n]{1,50}[\])/]\s*)?(?:[-–—_]+(?!\d)|\n|\Z)")
_FROM_ARTICLE_DATE = frozenset({"header", "relative_day", "relative_period", "weekday"})


class Found(NamedTuple):
    start: int
    end: int
    rule: str
    words: DateParts
    characters: tuple[int, int]
    tense: int


class Dates(Annotator):
    writes = DATES
    reads = (TOKENS, POS)

    order: Order = "month-first"
    """How to read digits that allow two days, such as 06/12/95."""

    def annotate(self, shard: Shard) -> Layer:
        return Layer.from_rows(DATES, map(self._valued, shard.texts, _find(shard)))

    def _valued(self, article: ArticleText, found: list[Found]) -> Iterator[Date]:
        if not found:
            return
        today = _article_day(article, found, self.order)
        calendar = Calendar(self.order, today.date if today else None)
        is_narrative = _is_narrative(found, calendar)
        for start, end, rule, words, _, calendar.tense in found:
            value = EXPRESSIONS[rule].value(words, calendar)
            if rule == "header" and not value:  # a score or a serial number on a line of its own
                continue
            calendar.latest = value or calendar.latest
            if is_narrative and (year := _named_year(words)):
                calendar.story_year = year if _is_long_past(year, calendar) else None
            basis = today if rule in _FROM_ARTICLE_DATE else None
            if rule == "numeric":
                basis = today if header(words, calendar) else read_day(words["text"], self.order)
            yield Date(start, end, value, f"{rule} ({basis.assumed})" if basis and basis.assumed else rule)


def _find(shard: Shard) -> list[list[Found]]:
    matches = list(match_tokens(ANY_EXPRESSION, date_letters(shard), shard))
    forms, bounds = shard.strings(TOKENS, "form"), shard.bounds(TOKENS.name).tolist()
    starts = np.array([start for start, _ in matches], np.int64)
    lasts = np.array([start + len(match[0]) - 1 for start, match in matches], np.int64)
    columns: dict[str, Any] = shard[TOKENS].columns  # these offsets count from the start of each article
    characters = zip(columns["start"][starts].tolist(), columns["end"][lasts].tolist(), strict=True)
    codes, spellings = forms.codes.tolist(), forms.values
    found: list[list[Found]] = [[] for _ in shard.texts]
    for (start, match), span, tense in zip(matches, characters, clause_tenses(shard, starts), strict=True):
        article = bisect_right(bounds, start) - 1
        words = {letter: spellings[codes[token]].lower() for token, letter in enumerate(match[0], start)}
        words["text"] = shard.texts[article].text[span[0] : span[1]]
        first = start - bounds[article]
        found[article].append(Found(first, first + len(match[0]), match.lastgroup or "", words, span, tense))
    return found


def _article_day(article: ArticleText, found: list[Found], order: Order) -> Day | None:
    """The header's day. The dateline stands in for it, or supplies the year or the order that it leaves open."""
    header = read_day(article.date, order)
    if header and header.date.year != NO_YEAR and not header.assumed:
        return header
    days = [day for text in _datelines(article, found) if (day := read_day(text, order))]
    if header is None:
        return days[0] if days else None
    for reading in (header, read_day(article.date, other_order(order))):
        for day in days:
            if reading and reading.date.replace(year=NO_YEAR) == day.date.replace(year=NO_YEAR):
                return Day(max(reading.date, day.date), reading.assumed and day.assumed)
    return header


def _datelines(article: ArticleText, found: list[Found]) -> Iterator[str]:
    for each in found:
        if each.rule in ("day", "numeric"):
            number = bisect_right(article.paragraphs, (each.characters[0] + 1,)) - 1
            paragraph = article.paragraphs[number]
            is_opening = number < OPENING_PARAGRAPHS and _stands_apart(each, article.text, paragraph)
            if is_opening or paragraph.zone in ("date", "dateline"):
                yield each.words["text"]


def _stands_apart(found: Found, text: str, paragraph: Paragraph) -> bool:
    """`DULUTH, June 12 (AP) --`, a date on a line of its own, or one with weekday and year beside a heading."""
    start, end = found.characters
    leads = _BEFORE_DATELINE.fullmatch(text, paragraph.start, start) is not None
    trails = _AFTER_DATELINE.match(text, end, paragraph.end) is not None
    is_stamp = "W" in found.words and "Y" in found.words
    return (leads and trails) or (is_stamp and (trails or (leads and text[end + 1 : end + 2].isupper())))


def _named_year(words: DateParts) -> int:
    return int(words.get("Y") or words.get("Z") or 0)


def _is_long_past(year: int, calendar: Calendar) -> bool:
    return calendar.known_today is None or year < calendar.known_today.year - 1


def _is_narrative(found: list[Found], calendar: Calendar) -> bool:
    past = sum(_is_long_past(year, calendar) for each in found if (year := _named_year(each.words)))
    return past >= NARRATIVE_YEARS and 2 * past > len(found)

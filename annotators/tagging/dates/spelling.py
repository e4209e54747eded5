"""Reads a calendar day from the ways in which headers spell it."""

import re
from datetime import date
from typing import Literal, NamedTuple

from ...common.vocabulary.months import MONTH_NAMES, MONTHS

Order = Literal["month-first", "day-first"]

NO_YEAR = 4
"""Stands for a year that is not given. It is a leap year, so that February 29 exists."""

_MONTH = rf"(?P<name>{'|'.join(name[:3] for name in MONTH_NAMES)})[a-z]*\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_YEAR = r"'?(?P<year>[12]\d{3}|\d\d)(?![\d:])"
_SPELLINGS = [
    re.compile(rf"(?<![\d:]){pattern}(?!\d)", re.IGNORECASE | re.ASCII)
    for pattern in (
        r"(?P<year>[12]\d{3})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)",
        rf"(?P<year>[12]\d{{3}})[-\s]+{_MONTH}[-\s]+{_DAY}",
        rf"{_DAY}[-/.\s]*(?:of\s+)?{_MONTH}[-/,\s]*{_YEAR}",
        rf"\b{_MONTH}[-/\s]*{_DAY}[-/,\s]+{_YEAR}",
        rf"\b{_MONTH}\s*{_DAY}(?:\s+[\d:]+\s+(?:[a-z]+\s+)?(?P<year>[12]\d{{3}}))?",
        rf"{_DAY}[-\s]*(?:of\s+)?{_MONTH}",
        rf"(?P<first>\d\d?)(?P<mark>[-/.])(?P<second>\d\d?)(?:(?P=mark){_YEAR})?",
        r"(?P<year>(?:1[89]|20)?\d\d)(?P<month>[01]\d)(?P<day>[0-3]\d)",
    )
]


class Day(NamedTuple):
    date: date
    assumed: str = ""
    """The order that was assumed, where the digits allow two days."""


def full_year(digits: str) -> int:
    """Two digits stand for 1950 to 2049."""
    year = int(digits)
    return year if len(digits) > 2 else year + (1900 if year >= 50 else 2000)


def calendar_day(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day)
    except ValueError:
        return None


def read_day(text: str, order: Order) -> Day | None:
    text = " ".join(text.split())
    for spelling in _SPELLINGS:
        if (match := spelling.search(text)) and (readings := _readings(match.groupdict(), order)):
            return Day(readings[0], order if len(set(readings)) > 1 else "")
    return None


def other_order(order: Order) -> Order:
    return "day-first" if order == "month-first" else "month-first"


def _readings(fields: dict[str, str], order: Order) -> list[date]:
    year = full_year(fields["year"]) if fields.get("year") else NO_YEAR
    if "first" in fields:
        pair = int(fields["first"]), int(fields["second"])
        pairs = [pair, pair[::-1]] if order == "month-first" else [pair[::-1], pair]
    else:
        pairs = [(MONTHS[fields["name"].casefold()] if "name" in fields else int(fields["month"]), int(fields["day"]))]
    return [found for month, day in pairs if (found := calendar_day(year, month, day))]

"""The value of each kind of date expression.

A function takes the expression's words by their letters (see `letters.py`) and the article's calendar.
"""

import re
from dataclasses import dataclass, field, replace
from datetime import date, timedelta

import numpy as np
from numpy.typing import NDArray

from ....pipeline.layers import TOKENS, Shard
from ...common.schemas.tags import FINITE_TAGS, POS
from ...common.vocabulary.months import MONTHS
from .letters import DAY_SHIFTS, ORDINALS, SHIFTS, WEEKDAYS
from .spelling import NO_YEAR, Order, full_year, other_order, read_day

DateParts = dict[str, str]
NEAR_MONTHS = 4
"""So near the article's date, tense misleads: `declared a dividend payable April 15`."""
_LOOKS_AHEAD = frozenset({"will", "'ll", "wo", "shall", "would", "due", "scheduled", "expected", "plans", "payable"})


@dataclass
class Calendar:
    """What an article has said about time so far."""

    order: Order
    today: date | None = None
    """Its year may be `NO_YEAR`."""
    story_year: int | None = None
    """In a narrative of the past, the year last named."""
    years: dict[str, str] = field(default_factory=dict)
    """The year that each day, month or quarter had when it last came up."""
    latest: str = ""
    """The value of the last expression that had one."""
    tense: int = 0
    """Of the clause at hand: -1 for past, 1 for future."""

    @property
    def known_today(self) -> date | None:
        return self.today if self.today and self.today.year != NO_YEAR else None


def _number(word: str) -> int:
    return ORDINALS.get(word) or int(word.strip("qstndrh"))


def shifted_day(calendar: Calendar, days: int) -> str:
    if calendar.today is None:
        return f"DAY{days:+}"
    value = (calendar.today + timedelta(days)).isoformat()
    return value if calendar.known_today else f"XXXX{value[4:]}"


def _shifted_unit(calendar: Calendar, unit: str, shift: int) -> str:
    today = calendar.known_today
    if today is None:
        return f"{unit.upper()}{shift:+}"
    if unit in ("week", "weekend"):
        year, week, _ = (today + timedelta(weeks=shift)).isocalendar()
        return f"{year}-W{week:02}" + "-WE" * (unit == "weekend")
    if unit == "year":
        return str(today.year + shift)
    year, month = divmod(today.year * 12 + today.month - 1 + shift * (1 if unit == "month" else 3), 12)
    return f"{year}-{month + 1:02}" if unit == "month" else f"{year}-Q{month // 3 + 1}"


def _likely_year(calendar: Calendar, month: int, shift: int) -> str:
    """The year of a month named without one; `shift` is that of `last` or `next`."""
    if calendar.story_year and not shift:
        return str(calendar.story_year)
    today = calendar.known_today
    if today is None:
        return f"XXXX{shift:+}" if shift else "XXXX"
    ahead = (month - today.month) % 12
    if shift:
        is_past, ahead = shift < 0, ahead or 12 * (shift > 0)
    elif calendar.tense and NEAR_MONTHS < ahead < 12 - NEAR_MONTHS:
        is_past = calendar.tense < 0
    else:
        is_past = ahead > 6
    return str(today.year + (today.month - 1 + ahead - 12 * is_past) // 12)


def _in_its_year(words: DateParts, calendar: Calendar, part: str, month: int) -> str:
    if "y" in words:
        return f"{_shifted_unit(calendar, 'year', SHIFTS[words['R']])}-{part}"
    if digits := words.get("Y") or words.get("Z") or words.get("n"):
        year = "FY" * ("F" in words) + str(full_year(digits))
        # `April 15` repeats `April 15, 1987`, but `April` is usually set against `April 1986`.
        if "D" in words or "O" in words:
            calendar.years.setdefault(part, year)
    elif shift := SHIFTS.get(words.get("R", "")):
        year = _likely_year(calendar, month, shift)
    elif calendar.story_year or not (year := calendar.years.get(part, "")):
        year = calendar.years[part] = _likely_year(calendar, month, 0)
    return f"{year}-{part}"


def _month(words: DateParts) -> int:
    return MONTHS[words.get("M") or words["m"]]


def numeric(words: DateParts, calendar: Calendar) -> str:
    day = read_day(words["text"], calendar.order)
    return header(words, calendar) or (day.date.isoformat() if day and day.date.year != NO_YEAR else "")


def header(words: DateParts, calendar: Calendar) -> str:
    """The article's own date, if the digits can be read so."""
    days = (read_day(words["text"], order) for order in (calendar.order, other_order(calendar.order)))
    today = calendar.today
    is_today = today and any(day and day.date in (today, today.replace(year=NO_YEAR)) for day in days)
    return shifted_day(calendar, 0) if is_today else ""


def day(words: DateParts, calendar: Calendar) -> str:
    number = _number(words.get("D") or words["O"])
    return _in_its_year(words, calendar, f"{_month(words):02}-{number:02}", _month(words))


def day_range(words: DateParts, calendar: Calendar) -> str:
    first, last = map(int, re.findall(r"\d+", words["text"])[:2])
    return _in_its_year(words, calendar, f"{_month(words):02}-{first:02}/{last:02}", _month(words))


def month(words: DateParts, calendar: Calendar) -> str:
    return _in_its_year(words, calendar, f"{_month(words):02}", _month(words))


def quarter(words: DateParts, calendar: Calendar) -> str:
    number = _number(words.get("G") or words.get("o") or words["O"])
    kind, months = ("H", 6) if "H" in words else ("Q", 3)
    return _in_its_year(words, calendar, f"{kind}{number}", number * months) if number * months <= 12 else ""


def quarter_of_owner(words: DateParts, calendar: Calendar) -> str:
    """`last year's third quarter`"""
    value = quarter(words, replace(calendar, years={}))
    return value and f"{calendar.latest}{value[value.rindex('-') :]}"


def season(words: DateParts, calendar: Calendar) -> str:
    code, middle = {"sp": ("SP", 4), "su": ("SU", 7), "wi": ("WI", 1)}.get(words["S"][:2], ("FA", 10))
    return _in_its_year(words, calendar, code, middle)


def year(words: DateParts, calendar: Calendar) -> str:
    digits = next(words[letter] for letter in "YZznD" if letter in words)
    return "FY" * ("F" in words) + "BC" * words.get("E", "").startswith("b") + digits.zfill(4)


def year_range(words: DateParts, calendar: Calendar) -> str:
    first, last = re.findall(r"\d+", words["text"])[:2]
    return f"{first}/{last}"


def decade(words: DateParts, calendar: Calendar) -> str:
    digits = words["X"].strip("'s")
    return f"{digits.rjust(3, '9').rjust(4, '1')[:3]}X"


def century(words: DateParts, calendar: Calendar) -> str:
    number = _number(words.get("o") or words["O"]) + 20 * words["text"].lower().startswith("twenty")
    return "BC" * words.get("E", "").startswith("b") + f"{number - 1:02}XX"


def _part_of_day(words: DateParts) -> str:
    return f"T{words['P'][:2].upper()}" if "P" in words else "TNI" * ("I" in words)


def relative_day(words: DateParts, calendar: Calendar) -> str:
    days = DAY_SHIFTS[words["T"]] if "T" in words else SHIFTS[words.get("R", "this")]
    return shifted_day(calendar, days) + _part_of_day(words)


def relative_period(words: DateParts, calendar: Calendar) -> str:
    return _shifted_unit(calendar, words.get("y") or words.get("U") or "quarter", SHIFTS[words["R"]])


def weekday(words: DateParts, calendar: Calendar) -> str:
    """News names its own day by the weekday, so only `last` and `next` lead away from that."""
    number, shift = WEEKDAYS[words["W"]], SHIFTS.get(words.get("R", ""), 0)
    today = calendar.known_today
    if today is None:
        return f"XXXX-WXX-{number}{f'{shift:+}' if shift else ''}{_part_of_day(words)}"
    ahead = (number - today.isoweekday()) % 7
    if shift:
        days = ahead - 7 if shift < 0 else ahead or 7
    else:
        days = ahead - 7 if ahead and (calendar.tense < 0 or (not calendar.tense and ahead > 3)) else ahead
    return shifted_day(calendar, days) + _part_of_day(words)


def same_period(words: DateParts, calendar: Calendar) -> str:
    """`that year`: the year of the date before."""
    pattern = r"\d{4}" if "y" in words else r"\w{4}-\d\d-\d\d" if "d" in words else r"\w{4}-\d\d"
    found = re.match(pattern, calendar.latest) if words.get("U", "month") == "month" else None
    return found[0] if found else ""


def no_value(words: DateParts, calendar: Calendar) -> str:
    return ""


def clause_tenses(shard: Shard, tokens: NDArray[np.int64]) -> list[int]:
    """-1, 0 or 1 for each token, from the last sign of tense before it in its sentence, or else the first after it."""
    tags, sentences = shard.strings(POS, "tag"), shard.array(TOKENS, "sentence")
    is_future = shard.strings(TOKENS, "form").among(*_LOOKS_AHEAD)
    signs = np.flatnonzero(is_future | tags.among(*FINITE_TAGS))
    tenses = np.append(np.where(is_future[signs], 1, tags[signs].among("VBD") * -1), 0)
    sentence_of_sign = np.append(sentences[signs], -1)
    after = np.searchsorted(signs, tokens)
    nearest = np.where(sentence_of_sign[after - 1] == sentences[tokens], after - 1, after)
    return np.where(sentence_of_sign[nearest] == sentences[tokens], tenses[nearest], 0).tolist()

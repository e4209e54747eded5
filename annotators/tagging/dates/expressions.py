"""The kinds of date expression, as patterns over the letters of `letters.py`. The first that matches wins."""

import re
from collections.abc import Callable
from typing import NamedTuple

from . import values


class Expression(NamedTuple):
    pattern: str
    value: Callable[[values.DateParts, values.Calendar], str]


_WEEKDAY = r"(?:[Ww]\.?,?)?"
_MONTH = r"M(?:\.(?=[DOYr,]))?"
_YEAR = r"(?:,?[YZ](?!u)|f[YZ]|f?Ry)"
_QUARTER = r"(?:[oO]-?F?Q|G)"

EXPRESSIONS = {
    "numeric": Expression(r"N|[DnY](?:-[DMm]-|/D/)[DnY]", values.numeric),
    "header": Expression(r"(?<=\n)(?:D[-/]D|r|k)(?=\n)", values.header),
    "day_range": Expression(rf"(?:{_MONTH}(?:D[-/]D|r)(?![uM])|(?:D-D|r){_MONTH}){_YEAR}?", values.day_range),
    "day": Expression(
        rf"{_WEEKDAY}(?:{_MONTH}(?:D(?!u)|t?O(?!Q)){_YEAR}?|m[DO]{_YEAR}"
        rf"|(?:D|Of?)(?:{_MONTH}(?:{_YEAR}|n(?!u)|(?![DO]))|m[YZn]))",
        values.day,
    ),
    "recurring": Expression(r"(?<=e)(?:WP?|M)", values.no_value),
    "quarter_of_owner": Expression(rf"(?:(?<=Yg)|(?<=Ryg)){_QUARTER}", values.quarter_of_owner),
    "quarter": Expression(
        rf"(?:{_QUARTER}|[oO]-?H(?=f?F?Y|f?Ry))(?:[fi]?FY|{_YEAR})|Y(?:{_QUARTER}|[oO]-?H)|{_QUARTER}(?!f)",
        values.quarter,
    ),
    "month": Expression(rf"(?:{_MONTH}|m(?=[YZ]))(?:f?[YZ](?!u)|f?Ry)|(?<!t)RM(?![DO])|M", values.month),
    "season": Expression(r"Sf?[YZ]|(?<!t)RS", values.season),
    "year_range": Expression(r"V|Y[-/][Dn](?![u/-])", values.year_range),
    "year": Expression(r"[YZznD]E|E[YZz]|Fy?Y|(?<!\$)Y(?!-?u)|(?<=[i-])Z(?!-?u)|Z(?=-[YZ])", values.year),
    "decade": Expression(r"X", values.decade),
    "century": Expression(r"[oO]-?CE?", values.century),
    "relative_day": Expression(r"TP?|I|(?<!t)RP", values.relative_day),
    "weekday": Expression(r"(?:(?<!t)R)?WP?", values.weekday),
    # `the last week of May` and `the next year` do not count from the article's date.
    "relative_period": Expression(r"(?<![te])R[yUQ]", values.relative_period),
    "same_period": Expression(r"(?:hs?|ts)[yUd](?![fR])", values.same_period),
}

# The look-ahead lets the scan pass over most tokens at once.
ANY_EXPRESSION = re.compile(
    r"(?=[NDnYZzMmWwOorGSVEFXTIRk]|[ht][syUd])(?:"
    + "|".join(f"(?P<{name}>{expression.pattern})" for name, expression in EXPRESSIONS.items())
    + ")"
)

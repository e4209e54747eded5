from dataclasses import replace
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mucoref.annotators.common.schemas.discourse import DATES
from mucoref.annotators.tagging.dates.spelling import read_day
from mucoref.pipeline.engine.memory import annotate
from mucoref.pipeline.formats.plain import plain_article
from mucoref.pipeline.layers import TOKENS, Shard

MONDAY = "12 June 1995"


def rows(text, header="", options=()):
    [article] = annotate(Shard([replace(plain_article(text), date=header)]), "dates", settings=options)
    tokens = article.rows(TOKENS)
    return [(text[tokens[start].start : tokens[end - 1].end], *rest) for start, end, *rest in article.rows(DATES)]


def values(text, header="", options=()):
    return {words: value for words, value, _ in rows(text, header, options)}


@pytest.mark.parametrize(
    "spelling",
    [
        "06/12/95",
        "06/12/1995 22:43:00",
        "12-JUN-1995 15:45:33.29",
        "1995-06-12T08:00:00Z",
        "19950612",
        "950612",
        "June 12, 1995, Monday, Home Edition",
        "Mon, 12 Jun 1995 10:00:00 GMT",
        "Mon Jun 12 10:00:00 EDT 1995",
        "12th of June, 1995",
        "12 JUN 95",
        "Jun.\xa012, 1995",
    ],
)
def test_header_spellings(spelling):
    assert read_day(spelling, "month-first").date == date(1995, 6, 12)


@pytest.mark.parametrize("spelling", ["", "soon", "31/31/95", "February 30, 1995", "10:30"])
def test_no_day(spelling):
    assert read_day(spelling, "month-first") is None


@given(st.dates(date(1950, 1, 1), date(2049, 12, 31)), st.sampled_from(["%m/%d/%y", "%d-%b-%Y", "%B %d, %Y", "%Y%m%d"]))
def test_any_day_is_read_back(day, layout):
    assert read_day(day.strftime(layout), "month-first").date == day


@pytest.mark.parametrize(
    ("text", "words", "value"),
    [
        ("It opened today.", "today", "1995-06-12"),
        ("It shut yesterday morning.", "yesterday morning", "1995-06-11TMO"),
        ("It said Monday that sales rose.", "Monday", "1995-06-12"),
        ("It closed on Wednesday.", "Wednesday", "1995-06-07"),
        ("It will close on Saturday.", "Saturday", "1995-06-17"),
        ("It closed last Monday.", "last Monday", "1995-06-05"),
        ("Sales rose last year.", "last year", "1994"),
        ("Sales rise this week.", "this week", "1995-W24"),
        ("Sales fell last quarter.", "last quarter", "1995-Q1"),
        ("It declared a dividend for July 15.", "July 15", "1995-07-15"),
        ("She left in November.", "November", "1994-11"),
        ("She will leave in January.", "January", "1996-01"),
        ("She left in March last year.", "March last year", "1994-03"),
        ("It fell on Friday, Oct. 13, 1989, at noon.", "Friday, Oct. 13, 1989", "1989-10-13"),
        ("It fell on 25/12/1989 at noon.", "25/12/1989", "1989-12-25"),
        ("They meet on June 20-21.", "June 20-21", "1995-06-20/21"),
        ("It lost money in the fourth quarter of 1993.", "fourth quarter of 1993", "1993-Q4"),
        ("It lost money in last year's second quarter.", "second quarter", "1994-Q2"),
        ("The 1986/87 crop failed.", "1986/87", "1986/87"),
        ("It grew in fiscal 1994.", "fiscal 1994", "FY1994"),
        ("It grew in the 1980s.", "1980s", "198X"),
        ("It grew in the 19th century.", "19th century", "18XX"),
        ("He came in 1905 and married that year.", "that year", "1905"),
        ("They meet every Monday.", "Monday", ""),
    ],
)
def test_values(text, words, value):
    assert values(text, MONDAY)[words] == value


@pytest.mark.parametrize(
    "text",
    [
        "May we march on?",
        "Theresa May met June Carter.",
        "It shipped 2000 tonnes for $1995.",
        "She writes for USA Today.",
        "It was the last week of the war.",
        "They won.\n\n3-1",
        "",
    ],
)
def test_no_date(text):
    assert rows(text, MONDAY) == []


def test_values_are_symbolic_without_an_article_date():
    first, second, third = (value for _, value, _ in rows("It opens today. Today is hot. It shuts tomorrow."))
    assert first == second != third
    assert first


@pytest.mark.parametrize(
    "opening",
    ["DULUTH, Minn., June 12, 1995 (AP) -- ", "Monday, June 12, 1995\n\n", "Mill opens Monday, June 12, 1995\n\n"],
)
def test_dateline_gives_the_day(opening):
    assert values(f"{opening}The mill opened today.")["today"] == "1995-06-12"


def test_dateline_without_a_year():
    found = values("DULUTH, June 12 - The mill opened today.")
    assert found["today"] == found["June 12"] == "XXXX-06-12"


def test_a_date_of_birth_is_no_dateline():
    assert values("Ida Prowse (June 12, 1895 – 1970) is little read today.")["today"] == "DAY+0"


def test_an_assumed_order_is_named_and_can_be_set():
    text = "It opened today."
    assert rows(text, "06/12/95") == [("today", "1995-06-12", "relative_day (month-first)")]
    assert rows(text, "06/12/95", ["dates.order=day-first"]) == [("today", "1995-12-06", "relative_day (day-first)")]
    assert rows(text, "25/12/95") == [("today", "1995-12-25", "relative_day")]


def test_dateline_settles_the_order():
    assert rows("LEEDS, Dec 6 - It opened today.", "06/12/95")[1] == ("today", "1995-12-06", "relative_day")


def test_header_without_a_year():
    assert set(values("03-11\n\nIt opened today.", "03-11").items()) == {
        ("03-11", "XXXX-03-11"),
        ("today", "XXXX-03-11"),
    }


def test_a_narrative_keeps_its_own_years():
    text = "Born in 1870, he moved in 1901 and wed in March. In 1910 he sailed, and in March he died. 1911 was sad."
    assert [value for words, value, _ in rows(text, MONDAY) if words == "March"] == ["1901-03", "1910-03"]


_PIECES = (
    "May may 5 31 90 1987 1500 - / , . of last next year quarter 1st 22nd Q4 half fiscal BC Friday that day 's '80s"
)


@settings(max_examples=25)
@given(st.lists(st.sampled_from(_PIECES.split()), max_size=60), st.sampled_from(["", MONDAY, "02-29"]))
def test_rows_do_not_depend_on_neighbours(pieces, header):
    text = replace(plain_article(" ".join(pieces)), date=header)
    [alone] = annotate(Shard([text]), "dates")
    _, among, _ = annotate(Shard([plain_article("It will be in May"), text, plain_article("1987 was")]), "dates")
    assert among.rows(DATES) == alone.rows(DATES)

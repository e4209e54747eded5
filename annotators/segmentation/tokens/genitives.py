"""Gives a company back its own 's, as in McDonald's, which marks no possession."""

from dataclasses import replace

import numpy as np

from ....pipeline.layers import Strings
from ....pipeline.shipped import resource
from ...common.columns import is_among
from ...common.vocabulary.gazetteers import designators, first_name, title
from ...common.vocabulary.word_lists import lookup_form, word_set
from .table import TokenTable, with_forms

POSSESSIVE_COMPANIES = resource("lexicons/possessive_companies.txt")
_ORDINARY_NOUNS = frozenset({"company", "companies", "corporation", "limited"})


def join_company_genitives(tokens: TokenTable) -> TokenTable:
    is_mark = tokens.forms.among("'s", "'S", "'")
    marks = np.flatnonzero(is_mark[1:] & (tokens.start[1:] == tokens.end[:-1])) + 1
    names = {
        mark: (int(tokens.article[mark]), owner + tokens.form(mark, mark).lower())
        for mark in marks.tolist()
        if (owner := tokens.form(mark - 1, mark))[:1].isupper()
    }
    in_full = {name for mark, name in names.items() if _is_named_in_full(tokens, mark, name[1])}
    listed = [mark for mark, (_, name) in names.items() if name in word_set(POSSESSIVE_COMPANIES)]
    companies = in_full | ({names[mark] for mark in listed} - {names[mark] for mark in _people(tokens, listed)})
    rows = np.array([mark for mark, name in names.items() if name in companies], np.int64)
    ends, kept = tokens.end.copy(), np.ones(len(tokens.end), bool)
    ends[rows - 1], kept[rows] = ends[rows], False
    forms = with_forms(tokens.forms, rows - 1, Strings.of(names[mark][1] for mark in rows.tolist()))
    return replace(tokens, end=ends, forms=forms)[kept]


def _is_named_in_full(tokens: TokenTable, mark: int, name: str) -> bool:
    """`Brink's Inc.`, or a listed pair of words such as `Trader Joe's`."""
    before, after = tokens.form(mark - 2, mark), tokens.form(mark + 1, mark)
    if not word_set(POSSESSIVE_COMPANIES).isdisjoint((f"{before} {name}", f"{name} {after}")):
        return True
    designator = lookup_form(after)
    if not after[:1].isupper() or designator not in designators() or designator in _ORDINARY_NOUNS:
        return False
    # In "Sweden's AB Volvo" the designator starts another name.
    return not tokens.form(mark + 2, mark)[:1].isupper()


def _people(tokens: TokenTable, marks: list[int]) -> list[int]:
    """The marks whose owner the article somewhere treats as a person, as in `Ronald McDonald` or `Wendy Jones`."""
    if not marks:
        return []
    codes, owners = tokens.forms.codes, np.array(marks) - 1
    uses = np.flatnonzero(is_among(codes, codes[owners])).tolist()
    people = {(tokens.article[use], codes[use]) for use in uses if _is_person(tokens, use)}
    return [mark for mark in marks if (tokens.article[mark], codes[mark - 1]) in people]


def _is_person(tokens: TokenTable, row: int) -> bool:
    before, after = tokens.form(row - 1, row), tokens.form(row + 1, row)
    if not after.startswith("'"):
        return True
    return before[:1].isupper() and bool(title(before) or first_name(before))

"""Finds the tokens whose capitals come from a printing convention, and so say nothing of names."""

import re

import numpy as np

from ....pipeline.layers import Strings
from ...common.columns import Flags, Integers, changes, is_among, rolled
from ..common.abbreviations import abbreviation_kind
from .table import TokenTable

_SMALL_WORD = re.compile(
    "an?|and|as|at|but|by|de|for|from|in|into|is|nor|of|off|on|onto|or|out|over|per|than|the|to|up|upon|v|via|vs.?|with"
)


class Lettering:
    """How each token is written."""

    def __init__(self, tokens: TokenTable) -> None:
        forms = tokens.forms
        self.is_word = forms.map(lambda form: form[0].isalpha(), bool)
        self.is_upper = forms.map(str.isupper, bool)
        self.is_lower = forms.map(str.islower, bool)
        self.is_capitalized = self.is_word & ~self.is_upper & ~self.is_lower
        self.length = forms.map(len, np.int64)
        alphanumeric = np.flatnonzero(forms.map(lambda form: form[0].isalnum(), bool))
        self.is_first = np.zeros(len(forms), bool)
        self.is_first[alphanumeric[changes(tokens.sentence[alphanumeric])]] = True
        self.is_first[_fresh_starts(tokens)] = True
        self.precedes_capital = rolled(self.is_capitalized & ~self.is_first, -1)


def _fresh_starts(tokens: TokenTable) -> Integers:
    """Words that take a capital inside a sentence: after a label such as `[REPORTER]`, and in `said, "The`."""
    marks = np.flatnonzero(tokens.forms.among("]", '"')[:-1])
    marks = marks[tokens.sentence[marks] == tokens.sentence[marks + 1]]
    is_quote = tokens.forms[marks].among('"')
    opens = is_quote & (tokens.end[marks] == tokens.start[marks + 1]) & (tokens.end[marks - 1] != tokens.start[marks])
    quotes = [row for row in marks[opens].tolist() if tokens.form(row - 1, row) in (",", ":")]
    labels = [row for row in marks[~is_quote].tolist() if _closes_label(tokens, row)]
    return np.array(quotes + labels, np.int64) + 1


def _closes_label(tokens: TokenTable, row: int) -> bool:
    return tokens.form(row - 2, row) == "[" and not tokens.form(row - 3, row)


def in_capitals(tokens: TokenTable, lettering: Lettering, zones: Strings) -> Flags:
    """The upper-case tokens of sentences that have next to no small letters, and of datelines."""
    upper = _count(tokens, lettering.is_upper, zones)
    other = _count(tokens, lettering.is_lower | lettering.is_capitalized, zones)
    return lettering.is_upper & ((upper >= 4 * other) | zones.among("date", "dateline"))[tokens.sentence]


def in_title_case(tokens: TokenTable, lettering: Lettering, zones: Strings) -> Flags:
    """The capitalized words of headlines that leave only small words in lower case."""
    is_title = zones.among("headline")
    lower = np.flatnonzero(lettering.is_lower & lettering.is_word & ~tokens.continues & is_title[tokens.sentence])
    is_small = (
        tokens.forms[lower].canonical().map(lambda form: form == "n't" or bool(_SMALL_WORD.fullmatch(form)), bool)
    )
    is_title[tokens.sentence[lower[~is_small]]] = False
    is_letter = lettering.is_upper & (lettering.length == 1)
    return (lettering.is_capitalized | is_letter) & is_title[tokens.sentence]


def after_stops(tokens: TokenTable, lettering: Lettering) -> Flags:
    """Capitalized words after `U.S.` and the like, in articles that never have lower case there, as on Reuters."""
    dotted = tokens.forms.map(lambda form: form.count(".") > 1 and abbreviation_kind(form) in ("dotted", "time"), bool)
    follows = rolled(dotted, 1) & lettering.is_word & ~lettering.is_first
    return follows & lettering.is_capitalized & ~is_among(tokens.article, tokens.article[follows & lettering.is_lower])


def _count(tokens: TokenTable, chosen: Flags, zones: Strings) -> Integers:
    """How many of the chosen tokens each sentence has."""
    return np.bincount(tokens.sentence[chosen], minlength=len(zones))

"""Corrects the tagger's runs of name words, where newswire is more regular than its training data."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from .words import Ints, Mask, Words, code

_LONGEST_BRACKETED = 12


@dataclass
class Marks:
    inside: Mask
    """Whether the token is in a name, or in the titles before it."""
    joined: Mask
    """Whether it goes on from the token before, if that is inside too."""

    def bridge(self, words: Words, tokens: Mask) -> None:
        """Makes one name of these tokens and their two neighbours."""
        following = words.before(tokens)
        self.inside |= tokens | following | words.after(tokens)
        self.joined |= tokens | following


def runs(words: Words, marks: Marks) -> tuple[Ints, Ints]:
    """The starts and ends of the runs, after every rule."""
    for rule in RULES:
        rule(words, marks)
    goes_on = marks.inside & marks.joined & words.before(marks.inside)
    return np.flatnonzero(marks.inside & ~goes_on), np.flatnonzero(marks.inside & ~words.after(goes_on)) + 1


def capitals_in_a_row(words: Words, marks: Marks) -> None:
    """A title, nationality or line of business joins its capitalized neighbours. `spans` cuts titles off later."""
    known = words.capital & words.are("honorific", "role", "office", "nationality", "body", "firm", "trade", "suffix")
    marks.inside |= known & (words.after(words.capital) | ~words.forced_capital)
    marks.joined |= words.capital & words.before(known & ~words.are("body", "firm", "trade", "suffix"))
    marks.joined |= known & ~words.are("nationality")
    titled = words.before(known & words.are("honorific", "role"))
    marks.inside |= words.capital & titled & words.tagged("NNP", "NNPS")


def initials(words: Words, marks: Marks) -> None:
    """William T. Norcombe"""
    initial = words.shaped("initial capital") & ~words.spelled("i") & words.before(marks.inside & words.capital)
    marks.bridge(words, initial & words.after(words.capital & words.tagged("NNP")))


def particles(words: Words, marks: Marks) -> None:
    """Miguel de la Madrid"""
    particle = words.are("particle") & ~words.capital
    follows, precedes = words.before(words.capital), words.after(words.capital)
    marks.bridge(words, particle & (follows | words.before(particle & follows)) & (precedes | words.after(particle)))


def ampersands(words: Words, marks: Marks) -> None:
    """Duff & Phelps"""
    marks.bridge(words, words.spelled("&") & words.before(words.capital) & words.after(words.capital))


def hyphens(words: Words, marks: Marks) -> None:
    """`Coca-Cola` is one name, but `Iran-Iraq` is two, and `Duluth-based` ends at its hyphen."""
    hyphen = words.spelled("-")
    land = words.are("nationality") | (words.place == code("country"))
    tight = words.continues & words.after(words.continues) & ~(words.before(land) & words.after(land))
    marks.inside &= ~hyphen | tight
    marks.bridge(words, hyphen & tight & words.before(words.capital & marks.inside) & words.after(words.capital))


def bodies_with_of(words: Words, marks: Marks) -> None:
    """Bank of England, Gulf of Oman, Commission for Racial Equality"""
    head = words.capital & words.are("body", "land")
    ordinary = words.capital & (words.place == code("")) & ~words.are("nationality")
    of = words.spelled("of") & words.before(head)
    marks.bridge(words, of & words.after(words.capital))
    marks.bridge(words, words.spelled("for") & words.before(head & words.are("body")) & words.after(ordinary))


def conjunctions(words: Words, marks: Marks) -> None:
    """`Orbit Oil and Gas Ltd` is one name; two places, or a whole company and another, are two."""
    conjunction = words.spelled("and") & ~words.capital
    land = words.place != code("")
    marks.inside &= ~(conjunction & (words.before(words.are("designator", "body")) | words.before(land)))
    tokens = np.flatnonzero(conjunction & words.before(words.capital & ~land & ~words.are("designator", "body")))
    apart = np.zeros(len(words), bool)
    apart[tokens] = words.elsewhere(tokens - 1, words.capital & ~words.after(conjunction | words.spelled("&")))
    final = words.capital & words.are("designator", "body")
    closes = words.capital & (final | words.after(final))
    trades = words.before(words.are("trade", "firm")) & words.after(words.capital & words.are("trade", "firm"))
    possible = np.zeros(len(words), bool)
    possible[tokens] = True
    marks.bridge(words, possible & ((words.after(closes & ~land) & ~apart) | trades))


def designators(words: Words, marks: Marks) -> None:
    """A designator belongs to the words before it, across a comma or a bracket too, and ends the name."""
    sure = words.spelled("inc", "corp", "ltd", "plc", "llc")
    designator = words.are("designator") & (words.capital | sure)
    ending = designator & words.before(words.capital | marks.inside)
    marks.inside |= ending | words.after(ending)
    marks.joined |= ending
    marks.bridge(words, words.spelled(",", "'s", "'") & words.after(sure) & words.before(words.capital))
    closing = words.spelled(")") & words.after(designator)
    marks.bridge(words, closing | (words.spelled("(") & words.after(words.after(closing))))
    marks.joined &= ~words.before(ending & ~words.after(words.continues)) | designator | words.spelled("&")
    marks.bridge(words, words.spelled("of") & words.before(ending) & words.after(words.spelled("america")))


def dates(words: Words, marks: Marks) -> None:
    """No date is a name, but `Theresa May`, `April Glaspie` and the `Sunday Times` are."""
    given = words.person != code("")
    timed = words.before(words.shaped("number") | words.tagged("IN")) | words.after(words.shaped("number"))
    surname = words.before(words.capital & (given | words.are("honorific")))
    forename = given & words.after(words.capital & ~words.are("month"))
    is_person = words.are("month") & ~timed & (surname | forename)
    is_paper = words.after(words.capital & words.are("firm", "designator"))
    marks.inside &= ~words.are("month", "weekday") | is_person | is_paper
    marks.inside &= ~words.are("never") | (words.before(marks.inside) & words.spelled("i") & words.tagged("NNP", "CD"))


def angle_brackets(words: Words, marks: Marks) -> None:
    """Reuters puts a ticker, or the whole name of a company that has none, between `<` and `>`."""
    brackets = np.flatnonzero(words.spelled("<", ">"))
    marks.inside[brackets] = False
    for opening, closing in zip(brackets.tolist(), brackets[1:].tolist(), strict=False):
        paired = words.forms[opening] + words.forms[closing] == "<>" and closing - opening <= _LONGEST_BRACKETED
        if paired and words.capital[opening + 1] and words.sentence[opening] == words.sentence[closing]:
            marks.inside[opening + 1 : closing] = marks.joined[opening + 1 : closing] = True


RULES: tuple[Callable[[Words, Marks], None], ...] = (
    capitals_in_a_row,
    initials,
    particles,
    ampersands,
    hyphens,
    bodies_with_of,
    conjunctions,
    designators,
    dates,
    angle_brackets,
)

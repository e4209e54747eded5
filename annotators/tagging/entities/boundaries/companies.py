"""Rules on where a company's name begins and ends."""

import numpy as np

from ..words import Words
from .marks import Marks

_LONGEST_BRACKETED = 12
_LONGEST_GROWTH = 4


def conjunctions(words: Words, marks: Marks) -> None:
    """`Orbit Oil and Gas Ltd` is one name; two places, or a whole company and another, are two."""
    conjunction = words.spelled("and") & ~words.capital
    land = words.is_place
    marks.inside &= ~(conjunction & (words.before(words.are("designator", "body")) | words.before(land)))
    tokens = np.flatnonzero(conjunction & words.before(words.capital & ~land & ~words.are("designator", "body")))
    unjoined = words.capital & ~words.after(conjunction | words.spelled("&"))
    apart = words.at(tokens[words.elsewhere(tokens - 1, unjoined)])
    final = words.capital & words.are("designator", "body")
    closes = words.capital & (final | words.after(final | (words.are("firm") & words.after(final))))
    trades = words.before(words.are("trade", "firm")) & words.after(words.capital & words.are("trade", "firm"))
    marks.bridge(words, words.at(tokens) & ((words.after(closes & ~land) & ~apart) | trades))


def spelled_out_ampersands(words: Words, marks: Marks) -> None:
    """`S and W Halvex`, and `Orren and Prowse` where the article also has `Orren & Prowse`."""
    conjunction, initial = words.spelled("and"), words.shaped("initial capital") & ~words.spelled("i")
    lone, follower = initial & ~words.before(words.capital), words.tagged("NNP") | words.spelled("said")
    marks.bridge(words, conjunction & words.before(lone) & words.after(initial & words.after(follower)))
    tokens = np.flatnonzero(words.capital & words.after(conjunction))
    partner = words.after(words.after(words.key))
    legal = words.after(words.after(words.are("designator", "firm")))
    known = words.after(words.spelled("&") | (conjunction & marks.inside & marks.joined & legal))
    marks.bridge(words, words.at(tokens[words.elsewhere(tokens, known, partner)] + 1))


def partnerships(words: Words, marks: Marks) -> None:
    """Goldman, Sachs and Co"""
    partners = words.capital & words.spelled("co", "company", "sons", "associates")
    conjunction = words.spelled("and", "&") & words.after(partners) & words.before(words.capital)
    marks.bridge(words, conjunction)
    partner = words.capital & ~words.are("designator", "month", "weekday") & ~words.is_place
    lone = partner & ~words.before(words.capital) & words.tagged("NNP")
    second = words.capital & words.after(conjunction | words.spelled("&"))
    marks.bridge(words, words.spelled(",") & words.before(lone) & words.after(second))


def designators(words: Words, marks: Marks) -> None:
    """A designator belongs to the words before it, across a comma or a bracket too, and ends the name."""
    sure = words.spelled("inc", "corp", "ltd", "plc", "llc")
    designator = words.are("designator") & (words.capital | sure | words.after(sure))
    ending = designator & words.before(words.capital | marks.inside)
    marks.inside |= ending | words.after(ending)
    marks.joined |= ending
    marks.bridge(words, words.spelled(",", "'s", "'") & words.after(sure) & words.before(words.capital))
    parent = words.capital & words.are("firm") & words.after(designator)  # Halvex Corp Holdings Ltd
    marks.joined |= parent & words.before(ending)
    goes_on = designator | parent | words.spelled("&") | (words.spelled("of") & words.after(words.spelled("america")))
    marks.joined &= ~words.before(ending & ~words.after(words.continues)) | goes_on
    closing = words.spelled(")") & words.after(designator) & words.before(words.before(words.spelled("(")))
    marks.bridge(words, closing | words.after(words.after(closing)))


def words_before_designators(words: Words, marks: Marks) -> None:
    """`Hard Rock Cafe Plc` starts at `Hard`, although any word has a capital at the start of a sentence."""
    word = words.capital & words.open_class & ~words.are("designator", "month", "weekday")
    word &= ~words.forced_capital | ~words.tagged("RB", "VBZ", "VBD") & ~words.spelled("yesterday", "today")
    reached = marks.inside & words.are("designator")
    for _ in range(_LONGEST_GROWTH):
        marks.joined |= reached & words.before(word & (~marks.inside | words.forced_capital))
        reached = words.after(reached & marks.joined) & (word | marks.inside)
        marks.inside |= reached


def without_designators(words: Words, marks: Marks) -> None:
    """`Bearing Works` and `Allied-Orbit` are whole names where the article also has them before `Corp`."""
    legal = marks.inside & words.after(words.are("designator"))
    hyphenated = words.before(words.spelled("-"))
    previous = words.before(words.key * words.capital)
    first = np.where(hyphenated, words.before(previous), previous)
    tokens = np.flatnonzero(words.capital & (first != 0))
    second = words.at(tokens[words.elsewhere(tokens, legal & marks.joined, first)])
    marks.inside |= second | words.after(second)
    marks.joined |= second
    marks.bridge(words, words.after(second & hyphenated))


def speaking_words(words: Words, marks: Marks) -> None:
    """`Shell said it ...`: only an organization both speaks and is `it`, however ordinary its name."""
    reports = words.spelled("said", "says", "announced", "reported") & words.after(words.spelled("it", "its"))
    is_one_thing = words.tagged("NN", "NNP") & ~words.meaning("person", "group") & words.are("")
    marks.inside |= words.capital & words.opens_sentence & is_one_thing & words.after(reports)


def angle_brackets(words: Words, marks: Marks) -> None:
    """Reuters puts a ticker, or the whole name of a company that has none, between `<` and `>`."""
    brackets = np.flatnonzero(words.spelled("<", ">"))
    marks.inside[brackets] = False
    for opening, closing in zip(brackets.tolist(), brackets[1:].tolist(), strict=False):
        paired = words.forms[opening] + words.forms[closing] == "<>" and closing - opening <= _LONGEST_BRACKETED
        if paired and words.capital[opening + 1] and words.sentence[opening] == words.sentence[closing]:
            marks.inside[opening + 1 : closing] = marks.joined[opening + 1 : closing] = True
            if words.forms[closing - 3 : closing : 2] == ["(", ")"]:  # the name's acronym
                marks.inside[closing - 3] = False

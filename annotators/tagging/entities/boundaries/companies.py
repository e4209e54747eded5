"""Rules on where a company's name begins and ends."""

import numpy as np

from ..words import Boundaries, TokenColumns

_LONGEST_BRACKETED = 12
_LONGEST_GROWTH = 4


def conjunctions(words: TokenColumns, bounds: Boundaries) -> None:
    """`Orbit Oil and Gas Ltd` is one name; two places, or a whole company and another, are two."""
    conjunction = words.spelled("and") & ~words.capital
    land = words.is_place
    bounds.inside &= ~(conjunction & (words.before(words.are("designator", "body")) | words.before(land)))
    tokens = np.flatnonzero(conjunction & words.before(words.capital & ~land & ~words.are("designator", "body")))
    unjoined = words.capital & ~words.after(conjunction | words.spelled("&"))
    apart = words.at(tokens[words.elsewhere(tokens - 1, unjoined)])
    final = words.capital & words.are("designator", "body")
    closes = words.capital & (final | words.after(final | (words.are("firm") & words.after(final))))
    trades = words.before(words.are("trade", "firm")) & words.after(words.capital & words.are("trade", "firm"))
    bounds.bridge(words, words.at(tokens) & ((words.after(closes & ~land) & ~apart) | trades))


def spelled_out_ampersands(words: TokenColumns, bounds: Boundaries) -> None:
    """`S and W Halvex`, and `Orren and Prowse` where the article also has `Orren & Prowse`."""
    conjunction, initial = words.spelled("and"), words.shaped("initial capital") & ~words.spelled("i")
    lone, follower = initial & ~words.before(words.capital), words.tagged("NNP") | words.spelled("said")
    bounds.bridge(words, conjunction & words.before(lone) & words.after(initial & words.after(follower)))
    tokens = np.flatnonzero(words.capital & words.after(conjunction))
    partner = words.after(words.after(words.key))
    legal = words.after(words.after(words.are("designator", "firm")))
    known = words.after(words.spelled("&") | (conjunction & bounds.inside & bounds.joined & legal))
    bounds.bridge(words, words.at(tokens[words.elsewhere(tokens, known, partner)] + 1))


def partnerships(words: TokenColumns, bounds: Boundaries) -> None:
    """Goldman, Sachs and Co"""
    partners = words.capital & words.spelled("co", "company", "sons", "associates")
    conjunction = words.spelled("and", "&") & words.after(partners) & words.before(words.capital)
    bounds.bridge(words, conjunction)
    partner = words.capital & ~words.are("designator", "month", "weekday") & ~words.is_place
    lone = partner & ~words.before(words.capital) & words.tagged("NNP")
    second = words.capital & words.after(conjunction | words.spelled("&"))
    bounds.bridge(words, words.spelled(",") & words.before(lone) & words.after(second))


def designators(words: TokenColumns, bounds: Boundaries) -> None:
    """A designator belongs to the words before it, across a comma or a bracket too, and ends the name."""
    sure = words.spelled("inc", "corp", "ltd", "plc", "llc")
    designator = words.are("designator") & (words.capital | sure | words.after(sure))
    ending = designator & words.before(words.capital | bounds.inside)
    bounds.inside |= ending | words.after(ending)
    bounds.joined |= ending
    bounds.bridge(words, words.spelled(",", "'s", "'") & words.after(sure) & words.before(words.capital))
    parent = words.capital & words.are("firm") & words.after(designator)  # Halvex Corp Holdings Ltd
    bounds.joined |= parent & words.before(ending)
    goes_on = designator | parent | words.spelled("&") | (words.spelled("of") & words.after(words.spelled("america")))
    bounds.joined &= ~words.before(ending & ~words.after(words.continues)) | goes_on
    closing = words.spelled(")") & words.after(designator) & words.before(words.before(words.spelled("(")))
    bounds.bridge(words, closing | words.after(words.after(closing)))


def words_before_designators(words: TokenColumns, bounds: Boundaries) -> None:
    """`Hard Rock Cafe Plc` starts at `Hard`, although any word has a capital at the start of a sentence."""
    word = words.capital & words.open_class & ~words.are("designator", "month", "weekday")
    word &= ~words.forced_capital | ~words.tagged("RB", "VBZ", "VBD") & ~words.spelled("yesterday", "today")
    reached = bounds.inside & words.are("designator")
    for _ in range(_LONGEST_GROWTH):
        bounds.joined |= reached & words.before(word & (~bounds.inside | words.forced_capital))
        reached = words.after(reached & bounds.joined) & (word | bounds.inside)
        bounds.inside |= reached


def without_designators(words: TokenColumns, bounds: Boundaries) -> None:
    """`Bearing Works` and `Allied-Orbit` are whole names where the article also has them before `Corp`."""
    legal = bounds.inside & words.after(words.are("designator"))
    hyphenated = words.before(words.spelled("-"))
    previous = words.before(words.key * words.capital)
    first = np.where(hyphenated, words.before(previous), previous)
    tokens = np.flatnonzero(words.capital & (first != 0))
    second = words.at(tokens[words.elsewhere(tokens, legal & bounds.joined, first)])
    bounds.inside |= second | words.after(second)
    bounds.joined |= second
    bounds.bridge(words, words.after(second & hyphenated))


def speaking_words(words: TokenColumns, bounds: Boundaries) -> None:
    """`Shell said it ...`: only an organization both speaks and is `it`, however ordinary its name."""
    reports = words.spelled("said", "says", "announced", "reported") & words.after(words.spelled("it", "its"))
    is_one_thing = words.tagged("NN", "NNP") & ~words.meaning("person", "group") & words.are("")
    bounds.inside |= words.capital & words.opens_sentence & is_one_thing & words.after(reports)


def angle_brackets(words: TokenColumns, bounds: Boundaries) -> None:
    """Reuters puts a ticker, or the whole name of a company that has none, between `<` and `>`."""
    brackets = np.flatnonzero(words.spelled("<", ">"))
    bounds.inside[brackets] = False
    for opening, closing in zip(brackets.tolist(), brackets[1:].tolist(), strict=False):
        paired = words.forms[opening] + words.forms[closing] == "<>" and closing - opening <= _LONGEST_BRACKETED
        if paired and words.capital[opening + 1] and words.sentence[opening] == words.sentence[closing]:
            bounds.inside[opening + 1 : closing] = bounds.joined[opening + 1 : closing] = True
            if words.forms[closing - 3 : closing : 2] == ["(", ")"]:  # the name's acronym
                bounds.inside[closing - 3] = False

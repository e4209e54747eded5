"""Corrects the tagger's runs of name words, where newswire is more regular than its training data."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from .words import Ints, Mask, Words, code

_LONGEST_BRACKETED = 12
_LONGEST_GROWTH = 4
_NOUNS = ("NN", "NNS", "NNP", "NNPS")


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
    opening = words.capital & words.are("honorific", "role", "office", "nationality")
    closing = words.capital & words.are("body", "firm", "trade", "suffix")
    marks.inside |= (opening | closing) & (words.after(words.capital) | ~words.forced_capital)
    marks.joined |= (words.capital & words.before(opening)) | closing | (opening & ~words.are("nationality"))
    titled = words.before(words.capital & words.are("honorific", "role"))
    marks.inside |= words.capital & titled & (words.tagged("NNP", "NNPS") | words.before(words.are("honorific")))


def capitals_in_prose(words: Words, marks: Marks) -> None:
    """In the middle of ordinary prose, a capitalized word next to a name is a part of it."""
    chosen = words.capital & ~words.forced_capital & words.in_prose & words.open_class
    beside = words.before(marks.inside & words.capital) | words.after(marks.inside & words.capital)
    added = chosen & beside & ~marks.inside
    marks.inside |= added
    marks.joined |= words.capital & (added | words.before(added))


def known_elsewhere(words: Words, marks: Marks) -> None:
    """`Orbit said`, where the article also has `Orbit Oil Ltd`."""
    subject = words.after(words.tagged("VBD", "VBZ", "MD", "POS") | words.spelled("<"))
    tokens = np.flatnonzero(words.capital & ~marks.inside & words.open_class & (subject | ~words.forced_capital))
    opens_name = marks.inside & words.capital & ~(marks.joined & words.before(marks.inside))
    marks.inside[tokens] = words.elsewhere(tokens, opens_name & (words.after(marks.inside) | ~words.forced_capital))


def capitals_after_full_stops(words: Words, marks: Marks) -> None:
    """Wire services capitalize whatever follows `U.S.`, as in `the U.S. Market`."""
    suspect = words.before(words.shaped("dotted capital") & (words.place != code(""))) & words.shaped("word capital")
    last = ~words.after(words.capital | words.spelled("of")) | ~words.open_class
    tokens = np.flatnonzero(suspect & last & ~words.are("body", "firm") & (words.ordinary | ~words.open_class))
    chosen = words.capital & ~suspect & ~words.forced_capital & words.open_class & ~words.are("designator")
    marks.inside[tokens] &= words.elsewhere(tokens, chosen & words.before(words.spelled("the")))


def touching_names(words: Words, marks: Marks) -> None:
    """`told Reuters Chile would`, `Halvex Japanese unit` and `American Ida Prowse` hold a break."""
    nationality = words.are("nationality")
    marks.joined &= ~words.before(words.spelled("reuters") & words.before(words.spelled("told")))
    marks.joined &= ~(nationality & ~words.after(words.capital) & words.before(~words.ordinary & words.are("")))
    surname = words.capital & words.are("") & ~words.after(words.capital)
    marks.joined &= ~(words.before(nationality) & words.common_first_name & words.after(surname))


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
    """`Coca-Cola`, `XJ-6`, `al-Assad` and `Kim Jong-un` are whole, `Iran-Iraq` is two, and `Duluth-based` is cut."""
    hyphen = words.spelled("-")
    land = words.are("nationality") | (words.place == code("country")) | words.shaped("dotted capital")
    tight = hyphen & words.continues & words.after(words.continues) & ~words.before(land)
    marks.inside &= ~hyphen | tight
    named = words.capital & marks.inside
    given = named & words.before(named) & (words.place == code("")) & ~words.are("designator", "body", "firm", "land")
    syllable = words.shaped("word") & ~words.tagged("VBN", "VBG") & ~words.after(words.tagged(*_NOUNS, "JJ"))
    compound = words.before(named) & words.after(words.capital | words.shaped("number"))
    article = words.before(words.are("particle")) & words.after(words.capital)
    whole = tight & (compound | article | (words.before(given) & words.after(syllable)))
    marks.bridge(words, whole)
    marks.joined |= words.after(whole & article)
    marks.bridge(words, tight & words.before(named) & words.after(words.after(whole & article)))  # Bourg-la-Reine


def affiliations(words: Words, marks: Marks) -> None:
    """`Ida Prowse of Halvex` is two names."""
    person = ~words.ordinary | words.before(words.common_first_name)
    preposition = words.spelled("of", "for", "in", "on") & words.before(person & words.are(""))
    marks.inside &= ~preposition
    marks.inside &= ~(words.spelled("the") & words.before(preposition))


def bodies_with_of(words: Words, marks: Marks) -> None:
    """Bank of England, Gulf of Oman, Commission for Racial Equality"""
    head = words.capital & words.are("body", "land")
    ordinary = words.capital & (words.place == code("")) & ~words.are("nationality")
    of = words.spelled("of") & words.before(head)
    of |= words.spelled("of") & words.before(words.capital & words.spelled("secretary", "minister"))
    marks.bridge(words, of & words.after(words.capital))
    owner = marks.inside & words.capital & ~words.are("honorific", "role")
    marks.bridge(words, words.spelled("of") & words.before(owner) & words.after(words.spelled("america")))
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


def partnerships(words: Words, marks: Marks) -> None:
    """Goldman, Sachs and Co"""
    partners = words.capital & words.spelled("co", "company", "sons", "associates")
    conjunction = words.spelled("and", "&") & words.after(partners) & words.before(words.capital)
    marks.bridge(words, conjunction)
    partner = words.capital & ~words.are("designator", "month", "weekday") & (words.place == code(""))
    lone = partner & ~words.before(words.capital) & words.tagged("NNP")
    marks.bridge(words, words.spelled(",") & words.before(lone) & words.after(words.after(conjunction)))


def designators(words: Words, marks: Marks) -> None:
    """A designator belongs to the words before it, across a comma or a bracket too, and ends the name."""
    sure = words.spelled("inc", "corp", "ltd", "plc", "llc")
    designator = words.are("designator") & (words.capital | sure | words.after(sure))
    ending = designator & words.before(words.capital | marks.inside)
    marks.inside |= ending | words.after(ending)
    marks.joined |= ending
    marks.bridge(words, words.spelled(",", "'s", "'") & words.after(sure) & words.before(words.capital))
    marks.joined &= (
        ~words.before(ending & ~words.after(words.continues))
        | designator
        | words.spelled("&")
        | (words.spelled("of") & words.after(words.spelled("america")))
    )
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


def lone_words(words: Words, marks: Marks) -> None:
    """An adjective alone is no name, nor an ordinary word that opens a sentence, unless the article uses it as one."""
    alone = marks.inside & ~(marks.joined & words.before(marks.inside)) & ~words.after(marks.inside & marks.joined)
    subject = words.tagged("NNP") & words.after(words.tagged("VBD", "VBZ", "MD", "POS") | words.spelled("<"))
    listed = words.common_first_name | (words.place != code("")) | words.shaped("capitals capital")
    opener = words.forced_capital & words.ordinary & ~subject & ~listed & (words.zone != code("dateline"))
    tokens = np.flatnonzero(alone & (opener | (words.tagged("JJ", "JJS") & ~listed) | ~words.open_class & ~listed))
    opens_name = marks.inside & ~words.before(marks.inside) & words.tagged("NNP", "NNPS")
    shortened = words.elsewhere(tokens, opens_name & ~alone) & (~opener | (words.zone == code("headline")))[tokens]
    repeated = words.elsewhere(tokens, opens_name & alone & ~words.forced_capital)
    marks.inside[tokens] = repeated | (shortened & ~words.are("trade", "office")[tokens])
    marks.inside &= ~(alone & words.are("compass") & ~words.before(words.spelled("the")) & ~subject)


def dates(words: Words, marks: Marks) -> None:
    """No date is a name, but `Theresa May`, `April Glaspie` and the `Sunday Times` are."""
    timed = words.before(words.shaped("number") | words.tagged("IN")) | words.after(
        words.shaped("number") | words.are("number")
    )
    surname = words.spelled("may", "march") & words.before(
        words.capital & (words.common_first_name | words.are("honorific"))
    )
    given = words.spelled("april", "may", "june", "august", "jan")
    forename = given & words.after(words.shaped("word capital", "initial capital") & ~words.are("month"))
    is_person = words.are("month") & ~timed & (surname | forename)
    is_paper = words.after(words.capital & words.are("firm", "designator", "body")) & ~timed
    marks.inside &= ~words.are("month", "weekday") | is_person | is_paper
    marks.inside &= ~(words.are("number") & words.before(words.are("month")))


def non_names(words: Words, marks: Marks) -> None:
    """Units and times of day are in no name, and `I` only as a numeral: `Norton I`."""
    numeral = words.spelled("i") & words.capital & words.before(marks.inside & words.tagged("NNP"))
    numeral &= words.after(words.spelled(",", ".", "'s", ")"))
    marks.inside &= ~words.are("never") & ~(words.spelled("the") & words.capital)
    marks.inside |= numeral
    marks.joined |= numeral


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


RULES: tuple[Callable[[Words, Marks], None], ...] = (
    capitals_in_a_row,
    capitals_in_prose,
    touching_names,
    initials,
    particles,
    ampersands,
    hyphens,
    affiliations,
    bodies_with_of,
    conjunctions,
    partnerships,
    designators,
    words_before_designators,
    known_elsewhere,
    capitals_after_full_stops,
    dates,
    non_names,
    lone_words,
    angle_brackets,
)

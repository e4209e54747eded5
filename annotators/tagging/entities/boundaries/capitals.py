"""Rules on which capitalized words are in names."""

import numpy as np

from ..words import Boundaries, TokenColumns, code


def capitals_in_a_row(words: TokenColumns, bounds: Boundaries) -> None:
    """A title, nationality or line of business joins its capitalized neighbours. `spans` cuts titles off later."""
    opening = words.capital & words.are("honorific", "role", "office", "nationality")
    closing = words.capital & words.are("body", "firm", "trade", "suffix")
    bounds.inside |= (opening | closing) & (words.after(words.capital) | ~words.forced_capital)
    bounds.joined |= (words.capital & words.before(opening)) | closing | (opening & ~words.are("nationality"))
    titled = words.before(words.capital & words.are("honorific", "role"))
    bounds.inside |= words.capital & titled & (words.tagged("NNP", "NNPS") | words.before(words.are("honorific")))


def capitals_in_prose(words: TokenColumns, bounds: Boundaries) -> None:
    """In the middle of ordinary prose, a capitalized word next to a name is a part of it."""
    chosen = words.capital & ~words.forced_capital & words.in_prose & words.open_class
    beside = words.before(bounds.inside & words.capital) | words.after(bounds.inside & words.capital)
    added = chosen & beside & ~bounds.inside
    bounds.inside |= added
    bounds.joined |= words.capital & (added | words.before(added))


def false_plurals(words: TokenColumns, bounds: Boundaries) -> None:
    """`CDS will pay`: the tagger takes the acronym for a plural, which in prose would be written `CDs`."""
    bounds.inside |= words.shaped("capitals capital") & words.tagged("NNS") & words.in_prose & words.opens_sentence


def datelines(words: TokenColumns, bounds: Boundaries) -> None:
    """The capitalized words that open a dateline name a town, however ordinary they are."""
    town = words.capital & (words.zone == code("dateline")) & words.opens_sentence
    rest = words.capital & words.before(town)
    bounds.inside |= town | rest
    bounds.joined |= rest


def unusual_first_names(words: TokenColumns, bounds: Boundaries) -> None:
    """`Juniper Halvercott won`: the tagger takes the sentence's first word for a common one.

    Not so where the article has `Halvercott` in some other full name.
    """
    surname = bounds.inside & words.shaped("word capital") & ~words.ordinary & ~words.is_place
    describes = words.meaning("person", "group", "time", "location", "adv", "verb")  # Rival Halvex, Yesterday Prowse
    likely = (~describes & words.after(words.meaning(""))) | (words.person != code(""))
    first = words.capital & words.forced_capital & likely & words.tagged("NN", "NNP", "JJ") & words.are("")
    first &= words.after(surname & ~words.after(words.capital))
    tokens = np.flatnonzero(first)
    first[tokens] = ~words.elsewhere(tokens + 1, words.after(words.capital) | words.before(words.capital & ~first))
    bounds.inside |= first
    bounds.joined |= words.before(first)


def touching_names(words: TokenColumns, bounds: Boundaries) -> None:
    """`told Reuters Chile would`, `Halvex Japanese unit` and `American Ida Prowse` hold a break."""
    nationality = words.are("nationality")
    bounds.joined &= ~words.before(words.spelled("reuters") & words.before(words.spelled("told")))
    bounds.joined &= ~(nationality & ~words.after(words.capital) & words.before(~words.ordinary & words.are("")))
    surname = words.capital & words.are("") & ~words.after(words.capital)
    bounds.joined &= ~(words.before(nationality) & words.common_first_name & words.after(surname))


def known_elsewhere(words: TokenColumns, bounds: Boundaries) -> None:
    """`Orbit said`, where the article also has `Orbit Oil Ltd`."""
    subject = words.after(words.tagged("VBD", "VBZ", "MD", "POS") | words.spelled("<"))
    tokens = np.flatnonzero(words.capital & ~bounds.inside & words.open_class & (subject | ~words.forced_capital))
    opens_name = bounds.inside & words.capital & ~(bounds.joined & words.before(bounds.inside))
    bounds.inside[tokens] = words.elsewhere(tokens, opens_name & (words.after(bounds.inside) | ~words.forced_capital))


def labels(words: TokenColumns, bounds: Boundaries) -> None:
    """`Olympian Ida Prowse`, `Automaker Halvex`: a noun for a person or a firm is no part of the name after it."""
    follows = bounds.inside & bounds.joined & words.before(bounds.inside)
    inner = bounds.inside & words.after(follows) & words.are("", "nationality") & ~words.common_first_name
    people = words.meaning("Person") & words.tagged("NNP", "NN", "JJ") & words.shaped("word capital")
    kind = inner & (words.meaning("person", "group") | (people & (words.person == code(""))) | words.are("nationality"))
    surname = follows & words.capital & words.are("") & ~words.after(follows)
    label = kind & words.after(words.common_first_name & words.after(surname))
    tokens = np.flatnonzero(kind & ~follows & words.after(surname & ~words.ordinary & ~words.is_place))
    label[tokens] |= (words.person[tokens] == code("")) & words.elsewhere(tokens + 1, bounds.inside & ~follows)
    bounds.inside &= ~(label | (words.after(label) & words.spelled("new", "north", "south") & ~follows))


def named_subjects(words: TokenColumns, bounds: Boundaries) -> None:
    """`Hunter lost his way`: a bare singular subject that is a name in the lists, and then `he` or `she`."""
    is_personal = words.spelled("he", "his", "him", "she", "her")
    bare = words.opens_sentence & words.tagged("NN") & words.after(words.tagged("VBD", "VBZ")) & words.are("")
    bounds.inside |= bare & (words.person != code("")) & (np.bincount(words.sentence, is_personal)[words.sentence] > 0)


def capitals_after_full_stops(words: TokenColumns, bounds: Boundaries) -> None:
    """Wire services capitalize whatever follows `U.S.`, as in `the U.S. Market`."""
    suspect = words.before(words.shaped("dotted capital") & words.is_place) & words.shaped("word capital")
    bridged = words.spelled("and") & bounds.inside & bounds.joined
    last = ~words.after(words.capital | words.spelled("of", "<") | bridged) | ~words.open_class
    tokens = np.flatnonzero(suspect & last & ~words.are("body", "firm") & (words.ordinary | ~words.open_class))
    chosen = words.capital & ~suspect & ~words.forced_capital & words.open_class & ~words.are("designator")
    bounds.inside[tokens] &= words.elsewhere(tokens, chosen & words.before(words.spelled("the")))


def dates(words: TokenColumns, bounds: Boundaries) -> None:
    """No date is a name, but `Theresa May`, `April Glaspie` and the `Sunday Times` are."""
    number = words.shaped("number") | words.are("number")
    timed = words.before(number | words.tagged("IN")) | words.after(number)
    after_forename = words.before(words.capital & (words.common_first_name | words.are("honorific")))
    surname = words.spelled("may", "march") & after_forename
    given = words.spelled("april", "may", "june", "august", "jan")
    forename = given & words.after(words.shaped("word capital", "initial capital") & ~words.are("month"))
    is_person = words.are("month") & ~timed & (surname | forename)
    is_paper = words.after(words.capital & words.are("firm", "designator", "body")) & ~timed
    bounds.inside &= ~words.are("month", "weekday") | is_person | is_paper
    bounds.inside &= ~(words.are("number") & words.before(words.are("month")))


def non_names(words: TokenColumns, bounds: Boundaries) -> None:
    """Units and times of day are in no name, and `I` only as a numeral: `Norton I`."""
    numeral = words.spelled("i") & words.capital & words.before(bounds.inside & words.tagged("NNP"))
    numeral &= words.after(words.spelled(",", ".", "'s", ")"))
    bounds.inside &= ~words.are("never") & ~(words.spelled("the") & words.capital)
    bounds.inside |= numeral
    bounds.joined |= numeral


def lone_words(words: TokenColumns, bounds: Boundaries) -> None:
    """An adjective alone is no name, nor an ordinary word that opens a sentence, unless the article uses it as one."""
    alone = bounds.inside & ~(bounds.joined & words.before(bounds.inside)) & ~words.after(bounds.inside & bounds.joined)
    subject = words.tagged("NNP") & words.after(words.tagged("VBD", "VBZ", "MD", "POS") | words.spelled("<"))
    acronym = words.shaped("capitals capital") & (words.in_prose | ~words.ordinary)
    listed = words.common_first_name | words.is_place | acronym
    opener = words.forced_capital & words.ordinary & ~subject & ~listed & (words.zone != code("dateline"))
    tokens = np.flatnonzero(alone & (opener | (words.tagged("JJ", "JJS") & ~listed) | ~words.open_class & ~listed))
    opens_name = bounds.inside & ~words.before(bounds.inside) & words.tagged("NNP", "NNPS")
    shortened = words.elsewhere(tokens, opens_name & ~alone) & (~opener | (words.zone == code("headline")))[tokens]
    repeated = words.elsewhere(tokens, opens_name & alone & ~words.forced_capital)
    bounds.inside[tokens] = repeated | (shortened & ~words.are("trade", "office")[tokens])
    tokens = np.flatnonzero(alone & words.are("compass") & ~words.before(words.spelled("the")) & ~subject)
    bounds.inside[tokens] = words.elsewhere(tokens, opens_name & words.after(words.capital & words.are("firm")))

"""Rules on the small words and marks that join the parts of a name."""

from ....common.schemas.tags import NOUN_TAGS
from ..words import Words, code
from .marks import Marks


def initials(words: Words, marks: Marks) -> None:
    """William T. Norcombe"""
    initial = words.shaped("initial capital") & ~words.spelled("i") & words.before(marks.inside & words.capital)
    marks.bridge(words, initial & words.after(words.capital & words.tagged("NNP")))


def quoted_nicknames(words: Words, marks: Marks) -> None:
    """William "Bud" Norcombe, who is one person"""
    quote = words.spelled('"')
    given = words.before(words.before(marks.inside & (words.common_first_name | words.shaped("initial capital"))))
    nickname = words.capital & given & words.before(quote) & words.after(quote & words.after(words.tagged("NNP")))
    marks.bridge(words, words.before(nickname) | words.after(nickname))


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
    party = words.spelled("d", "r") & words.before(words.spelled(",", "("))  # D-Ohio
    tight = hyphen & words.continues & words.after(words.continues) & ~words.before(land | party)
    marks.inside &= ~hyphen | tight
    named = words.capital & marks.inside
    given = named & words.before(named) & ~words.is_place & ~words.are("designator", "body", "firm", "land")
    syllable = words.shaped("word") & ~words.tagged("VBN", "VBG") & ~words.after(words.tagged(*NOUN_TAGS, "JJ"))
    compound = words.before(named) & words.after(words.capital | words.shaped("number"))
    compound |= words.before(words.capital & words.open_class) & words.after(named & ~words.are("nationality"))
    article = words.before(words.are("particle")) & words.after(words.capital)
    whole = tight & (compound | article | (words.before(given) & words.after(syllable)))
    marks.bridge(words, whole)
    marks.joined |= words.after(whole & article)
    ezafe = words.spelled("e", "i", "ye") & words.before(tight & words.before(named)) & words.after(words.capital)
    marks.bridge(words, ezafe | words.after(ezafe))  # Bandar-e Anzali
    marks.bridge(words, tight & words.before(named) & words.after(words.after(whole & article)))  # Bourg-la-Reine


def affiliations(words: Words, marks: Marks) -> None:
    """`Ida Prowse of Halvex`, `Orvane Partners of Ohio` and `Japan's Treasury` are two names each."""
    person = ~words.ordinary | words.before(words.common_first_name)
    preposition = words.spelled("of", "for", "in", "on") & words.before(person & words.are(""))
    company = words.are("firm", "designator") | (words.tagged("NNPS") & words.are("", "trade"))
    preposition |= words.spelled("of") & words.before(company) & words.after(words.is_place)
    marks.inside &= ~preposition & ~(words.tagged("POS") & words.before(words.is_place))
    marks.inside &= ~(words.spelled("the") & words.before(preposition))


def bodies_with_of(words: Words, marks: Marks) -> None:
    """Bank of England, Gulf of Oman, Commission for Racial Equality"""
    head = words.capital & words.are("body", "land")
    ordinary = words.capital & ~words.is_place & ~words.are("nationality")
    of = words.spelled("of") & words.before(head)
    marks.bridge(words, of & words.after(words.capital))
    article = words.spelled("the") & words.before(of) & words.after(words.is_place)
    marks.bridge(words, article | words.after(article))
    owner = marks.inside & words.capital & ~words.are("honorific", "role")
    marks.bridge(words, words.spelled("of") & words.before(owner) & words.after(words.spelled("america")))
    marks.bridge(words, words.spelled("for") & words.before(head & words.are("body")) & words.after(ordinary))


def offices_with_of(words: Words, marks: Marks) -> None:
    """`Secretary of State George Halvercott` stays in one run, so that the whole office becomes his title."""
    of = words.spelled("of") & words.before(words.capital & words.spelled("secretary", "minister", "chancellor"))
    article = words.spelled("the") & words.before(of) & words.after(words.capital)
    link = article | (of & words.after(words.capital | article))
    marks.bridge(words, link)
    marks.joined |= words.capital & words.before(words.before(link))


def titles_with_prepositions(words: Words, marks: Marks) -> None:
    """`Truth in Lending Act`, `Agreement on Tariffs`: one name, if ordinary words stand on both sides."""
    plain = words.capital & words.ordinary & ~words.is_place & ~words.are("month", "weekday", "nationality")
    preposition = words.spelled("in", "on") & words.before(plain & marks.inside & ~words.are("honorific", "role"))
    law = words.capital & words.spelled("act", "treaty", "agreement", "convention")
    marks.bridge(words, preposition & words.after(plain) & (words.before(law) | words.after(words.after(law))))

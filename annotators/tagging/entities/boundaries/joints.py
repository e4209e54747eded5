"""Rules on the small words and marks that join the parts of a name."""

from ....common.schemas.tags import NOUN_TAGS
from ..words import Boundaries, TokenColumns, code


def initials(words: TokenColumns, bounds: Boundaries) -> None:
    """William T. Norcombe"""
    initial = words.shaped("initial capital") & ~words.spelled("i") & words.before(bounds.inside & words.capital)
    bounds.bridge(words, initial & words.after(words.capital & words.tagged("NNP")))


def quoted_nicknames(words: TokenColumns, bounds: Boundaries) -> None:
    """William "Bud" Norcombe, who is one person"""
    quote = words.spelled('"')
    given = words.before(words.before(bounds.inside & (words.common_first_name | words.shaped("initial capital"))))
    nickname = words.capital & given & words.before(quote) & words.after(quote & words.after(words.tagged("NNP")))
    bounds.bridge(words, words.before(nickname) | words.after(nickname))


def particles(words: TokenColumns, bounds: Boundaries) -> None:
    """Miguel de la Madrid"""
    particle = words.are("particle") & ~words.capital
    follows, precedes = words.before(words.capital), words.after(words.capital)
    bounds.bridge(words, particle & (follows | words.before(particle & follows)) & (precedes | words.after(particle)))


def ampersands(words: TokenColumns, bounds: Boundaries) -> None:
    """Duff & Phelps"""
    bounds.bridge(words, words.spelled("&") & words.before(words.capital) & words.after(words.capital))


def hyphens(words: TokenColumns, bounds: Boundaries) -> None:
    """`Coca-Cola`, `XJ-6`, `al-Assad` and `Kim Jong-un` are whole, `Iran-Iraq` is two, and `Duluth-based` is cut."""
    hyphen = words.spelled("-")
    land = words.are("nationality") | (words.place == code("country")) | words.shaped("dotted capital")
    party = words.spelled("d", "r") & words.before(words.spelled(",", "("))  # D-Ohio
    tight = hyphen & words.continues & words.after(words.continues) & ~words.before(land | party)
    bounds.inside &= ~hyphen | tight
    named = words.capital & bounds.inside
    given = named & words.before(named) & ~words.is_place & ~words.are("designator", "body", "firm", "land")
    syllable = words.shaped("word") & ~words.tagged("VBN", "VBG") & ~words.after(words.tagged(*NOUN_TAGS, "JJ"))
    compound = words.before(named) & words.after(words.capital | words.shaped("number"))
    compound |= words.before(words.capital & words.open_class) & words.after(named & ~words.are("nationality"))
    article = words.before(words.are("particle")) & words.after(words.capital)
    whole = tight & (compound | article | (words.before(given) & words.after(syllable)))
    bounds.bridge(words, whole)
    bounds.joined |= words.after(whole & article)
    ezafe = words.spelled("e", "i", "ye") & words.before(tight & words.before(named)) & words.after(words.capital)
    bounds.bridge(words, ezafe | words.after(ezafe))  # Bandar-e Anzali
    bounds.bridge(words, tight & words.before(named) & words.after(words.after(whole & article)))  # Bourg-la-Reine


def affiliations(words: TokenColumns, bounds: Boundaries) -> None:
    """`Ida Prowse of Halvex`, `Orvane Partners of Ohio` and `Japan's Treasury` are two names each."""
    person = ~words.ordinary | words.before(words.common_first_name)
    preposition = words.spelled("of", "for", "in", "on") & words.before(person & words.are(""))
    company = words.are("firm", "designator") | (words.tagged("NNPS") & words.are("", "trade"))
    preposition |= words.spelled("of") & words.before(company) & words.after(words.is_place)
    bounds.inside &= ~preposition & ~(words.tagged("POS") & words.before(words.is_place))
    bounds.inside &= ~(words.spelled("the") & words.before(preposition))


def bodies_with_of(words: TokenColumns, bounds: Boundaries) -> None:
    """Bank of England, Gulf of Oman, Commission for Racial Equality"""
    head = words.capital & words.are("body", "land")
    ordinary = words.capital & ~words.is_place & ~words.are("nationality")
    of = words.spelled("of") & words.before(head)
    bounds.bridge(words, of & words.after(words.capital))
    article = words.spelled("the") & words.before(of) & words.after(words.is_place)
    bounds.bridge(words, article | words.after(article))
    owner = bounds.inside & words.capital & ~words.are("honorific", "role")
    bounds.bridge(words, words.spelled("of") & words.before(owner) & words.after(words.spelled("america")))
    bounds.bridge(words, words.spelled("for") & words.before(head & words.are("body")) & words.after(ordinary))


def offices_with_of(words: TokenColumns, bounds: Boundaries) -> None:
    """`Secretary of State George Halvercott` stays in one run, so that the whole office becomes his title."""
    of = words.spelled("of") & words.before(words.capital & words.spelled("secretary", "minister", "chancellor"))
    article = words.spelled("the") & words.before(of) & words.after(words.capital)
    link = article | (of & words.after(words.capital | article))
    bounds.bridge(words, link)
    bounds.joined |= words.capital & words.before(words.before(link))


def ranks(words: TokenColumns, bounds: Boundaries) -> None:
    """`Agent in Charge Ida Prowse` and `Editor-in-Chief Ida Prowse` stay in one run, as an office does."""
    hyphen, role, rank = words.spelled("-"), words.capital & words.are("role"), words.spelled("charge", "chief")
    role, rank = role | (hyphen & words.before(role)), words.capital & rank
    link = words.spelled("in") & words.before(role) & words.after(rank | (hyphen & words.after(rank)))
    bounds.bridge(words, link | (hyphen & (words.before(link) | words.after(link))))
    bounds.joined |= words.capital & words.before(rank & bounds.joined)


def titles_with_prepositions(words: TokenColumns, bounds: Boundaries) -> None:
    """`Truth in Lending Act`, `Agreement on Tariffs`: one name, if ordinary words stand on both sides."""
    plain = words.capital & words.ordinary & ~words.is_place & ~words.are("month", "weekday", "nationality")
    preposition = words.spelled("in", "on") & words.before(plain & bounds.inside & ~words.are("honorific", "role"))
    law = words.capital & words.spelled("act", "treaty", "agreement", "convention")
    bounds.bridge(words, preposition & words.after(plain) & (words.before(law) | words.after(words.after(law))))

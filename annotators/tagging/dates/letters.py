"""The part that each token can play in a date, as one letter."""

import re
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ....pipeline.layers import TOKENS, Shard
from ...common.columns import is_among, rolled
from ...common.schemas.tags import POS
from ...common.vocabulary.months import MONTHS

WEEKDAYS = {"monday": 1, "tuesday": 2, "wednesday": 3, "thursday": 4, "friday": 5, "saturday": 6, "sunday": 7}
DAY_SHIFTS = {"yesterday": -1, "today": 0, "tomorrow": 1}
SHIFTS = {"last": -1, "this": 0, "current": 0, "next": 1}
_ORDINAL_NAMES = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth "
    "fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)
ORDINALS = {name: number for number, name in enumerate(_ORDINAL_NAMES.split(), 1)}

_WORDS = {
    "M": " ".join(MONTHS),
    "W": " ".join(WEEKDAYS),
    "w": "mon tue tues wed thu thur thurs fri sat sun mon. tue. tues. wed. thu. thur. thurs. fri. sat. sun.",
    "T": " ".join(DAY_SHIFTS),
    "R": " ".join(SHIFTS),
    "o": " ".join(ORDINALS),
    "I": "tonight",
    "P": "morning afternoon evening night",
    "y": "year",
    "U": "week month weekend",
    "d": "day",
    "Q": "quarter qtr",
    "H": "half",
    "S": "spring summer autumn fall winter",
    "C": "century",
    "F": "fiscal fy",
    "E": "bc bce ad ce b.c. a.d. b.c.e. c.e.",
    "h": "that",
    "s": "same",
    "t": "the",
    "f": "of",
    "e": "a an every each any one",
    "i": "in since until till from by during before after between around circa c. ca. early late mid (",
    "$": "$ £ € ¥ # us$ no. nos. number page pp. p. room flight suite route box",
    "u": (
        "% pct percent dlrs dollars cts cents stg pounds yen marks francs euros mln million billion tonnes tons "
        "barrels bpd bushels lbs kg acres hectares miles km feet ft meters metres m people workers employees jobs men "
        "troops shares points units years hours hrs times words pages gmt est edt cst cdt pst pdt local"
    ),
    "g": "'s",
    ",": ",",
    ".": ".",
    "-": "-",
    "/": "/",
}
_LETTER_OF_WORD = {word: letter for letter, words in _WORDS.items() for word in words.split()}
_NUMBERS = re.compile(
    r"(?P<D>0?[1-9]|[12]\d|3[01])|(?P<n>\d\d)|(?P<Y>(?:19|20)\d\d)|(?P<Z>1\d{3})|(?P<z>\d{3})"
    r"|(?P<O>(?:[1-9]|[12]\d|3[01])(?:st|nd|rd|th))|(?P<X>(?:1\d|20)\d0'?s|'\d0s)|(?P<V>(?:19|20)\d\d[-/]\d\d)"
    r"|(?P<N>\d{1,4}([-/.])(?:\d\d?|[a-z]{3})[-/.]\d{2,4})|(?P<k>\d{6}|\d{8})|(?P<G>q[1-4])|(?P<r>[0-3]?\d-[0-3]?\d)",
    re.ASCII,
)
_STARTS_NAMES = frozenset({"Jan", "March", "April", "May", "June", "August"})
_ENDS_NAMES = _STARTS_NAMES | {"Today", "Tonight", "Tomorrow"}
_ALSO_COMMON_WORDS = frozenset({"may", "march", "mar", "august"})


@lru_cache(maxsize=1 << 15)
def _letter(form: str) -> int:
    """`A` is any other capitalized word, `m` a month's name in lower case that is also a common word."""
    if form in _ALSO_COMMON_WORDS:
        return ord("m")
    word = form.lower()
    if letter := _LETTER_OF_WORD.get(word):
        return ord(letter)
    if number := _NUMBERS.fullmatch(word):
        return ord(number.lastgroup or "_")
    return ord("A" if form[:1].isupper() else "_")


def date_letters(shard: Shard) -> NDArray[np.uint8]:
    forms, tags = shard.strings(TOKENS, "form"), shard.strings(POS, "tag")
    letters = forms.map(_letter, np.uint8)
    letters[(letters == ord("m")) & tags.among("NNP")] = ord("M")
    letters[(letters == ord("M")) & tags.among("MD", "VB")] = ord("m")
    joins = np.diff(shard.array(TOKENS, "sentence"), prepend=-1, append=-1) == 0
    before, after = rolled(letters, 1) * joins[:-1], rolled(letters, -1) * joins[1:]
    # `Theresa May`, `June Carter` and `USA Today` are names, but `In May Tarvell` and `Tarvell May 5` hold dates.
    is_dated = is_among(before, list(b"DOiR")) | is_among(after, list(b"DOYZr"))
    is_in_name = forms.among(*_ENDS_NAMES) & (before == ord("A"))
    is_in_name |= forms.among(*_STARTS_NAMES) & (after == ord("A"))
    letters[is_in_name & ~is_dated] = ord("A")
    return letters

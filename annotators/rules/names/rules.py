"""The ways in which a name is shortened, and the reasons why two similar names differ.

Each rule takes the shorter variant and then the fuller one. Its name, with hyphens, is the rule that a link cites.
"""

from collections.abc import Callable, Sequence

from ...common.vocabulary import gazetteers
from ...common.vocabulary.spelling import SUBSIDIARY_WORDS, given_names_agree, is_distinctive
from .variants import Variant

Rule = Callable[[Variant, Variant], bool]
_GENERIC = ("body", "firm", "trade", "land", "thing")


def same_name(short: Variant, full: Variant) -> bool:
    """Apple Computer, Apple Computer Inc.; Mr. Powell, Powell"""
    return short.words == full.words


def respelled(short: Variant, full: Variant) -> bool:
    """Walmart, Wal-Mart; McDonalds, McDonald's; Halvex, Halvex.com"""
    return short.keys[-1] == full.keys[-1]


def shorter_given_names(short: Variant, full: Variant) -> bool:
    """William Norcombe, W. T. Norcombe, Bill Norcombe"""
    return (
        len(short.words) > 1
        and short.words[-1] == full.words[-1]
        and given_names_agree(short.words[:-1], full.words[:-1])
    )


def surname(short: Variant, full: Variant) -> bool:
    """Powell, de la Madrid"""
    return short.words == full.words[-len(short.words) :]


def first_name(short: Variant, full: Variant) -> bool:
    """Colin; Mr. Deng for Deng Xiaoping"""
    if short.words != full.words[:1] or short.ending or full.introduced > short.introduced:
        return False
    is_given = gazetteers.first_name(full.words[0]) is not None
    return not (short.formal and is_given and gazetteers.is_surname(full.words[-1])) and (
        is_given or is_distinctive(full.words[1:])
    )


def nickname(short: Variant, full: Variant) -> bool:
    """Bill for William Norcombe"""
    familiar = len(short.words) == 1 and not short.formal and not short.in_capitals
    return familiar and full.introduced < short.introduced and short.words[0] in gazetteers.nicknames(full.words[0])


def inner_name(short: Variant, full: Variant) -> bool:
    """Ortega or Daniel Ortega for Daniel Ortega Saavedra"""
    inner = len(full.words) > 2 and short.words != full.words[:1] and full.introduced < short.introduced
    return inner and _is_subsequence(short.words, full.words) and len(short.words[-1]) > 1


def acronym(short: Variant, full: Variant) -> bool:
    """NPS for Norvale Power Systems; Opec, where it is written as a word"""
    letters = short.words[0]
    if len(short.words) > 1 or not (short.in_capitals or (len(letters) > 2 and is_distinctive(short.words))):
        return False
    return letters in full.acronyms or (short.text.endswith("s") and letters[:-1] in full.acronyms)


def leading_words(short: Variant, full: Variant) -> bool:
    """Apple for Apple Computer Inc."""
    size = len(short.words)
    if short.words != full.words[:size] or size == len(full.words) or full.type == "place":
        return False
    omitted = full.words[size:]
    if short.ending and omitted[0] == short.ending:  # Halvex Corp for Halvex Corp Holdings Ltd
        return True
    if short.ending:  # a second legal name is more often the parent's
        trade = all(_part(word) == "trade" and word not in SUBSIDIARY_WORDS for word in omitted)
        return trade and short.ending == full.ending and short.sentence > full.sentence
    follows = full.introduced < short.introduced
    if omitted[0] in ("of", "for") or (size == 1 and _part(short.words[0]) == "body"):
        return short.definite and follows
    is_firm = short.type == full.type == "corporation"
    if full.ending or (is_firm and all(_part(word) in ("firm", "trade") for word in omitted)):
        return True
    if is_firm and follows and not _is_known_place(short) and _part(short.words[-1]) in ("", "trade"):
        return True
    telling = is_distinctive(short.words) or size > 1 or _part(omitted[0]) in ("firm", "trade")
    return telling and (follows or omitted == ("university",)) and _part(omitted[-1]) in _GENERIC


def reordered(short: Variant, full: Variant) -> bool:
    """Agriculture Department, Department of Agriculture; Ichiro Tanaka, Tanaka Ichiro"""
    return (
        len(short.words) > 1
        and sorted(short.words) == sorted(word for word in full.words if word != "of")
        and (full.type == "person" or "of" in full.words)
    )


def closing_words(short: Variant, full: Variant) -> bool:
    """The Treasury for the U.S. Treasury; the Commission for the Federal Trade Commission"""
    size = len(short.words)
    if short.words != full.words[-size:] or size == len(full.words) or full.words[-size - 1] in ("of", "for", "and"):
        return False
    if full.type == "place" and (_is_known_place(short) or _is_known_place(full)):
        return False
    word = short.words[0]
    generic = short.definite and (_part(word) in _GENERIC or word.endswith("s"))
    generic |= _part(word) == "body" and " ".join(full.words[:-size]) in gazetteers.places()  # U.S. Congress
    product = full.type == "other" and is_distinctive(short.words)
    return full.introduced < short.introduced and (size > 1 or generic or product)


def without_generic_word(short: Variant, full: Variant) -> bool:
    """Everest for Mount Everest, New York for New York City; but not Ohio for the Ohio River"""
    if len(full.words) != len(short.words) + 1 or full.type != "place":
        return False
    if full.words[:-1] == short.words and (full.words[-1] == "dc" or full.words == ("new", "york", "city")):
        return True
    generic = (
        full.words[-1] if full.words[:-1] == short.words else full.words[0] if full.words[1:] == short.words else ""
    )
    return generic in (
        "mount",
        "river",
        "ocean",
        "sea",
        "island",
        "islands",
        "mountains",
        "province",
    ) and not _is_known_place(short, "region")


def substring(short: Variant, full: Variant) -> bool:
    """Woolworth for F.W. Woolworth Co"""
    return (
        full.type == "corporation"
        and bool(full.ending)
        and not short.ending
        and len(short.words) < len(full.words)
        and _is_subsequence(short.words, full.words)
        and "of" not in full.words
        and (is_distinctive(short.words) or len(short.words) > 1 or _is_founder(short, full))
    )


def different_sex(one: Variant, other: Variant) -> bool:
    """Mr. Adler, Mrs. Adler"""
    return bool(one.title_sex or other.title_sex) and {one.sex, other.sex} == {"m", "f"}


def different_titles(one: Variant, other: Variant) -> bool:
    """Mrs. Adler, Miss Adler"""
    return {one.married, other.married} == {True, False}


def different_first_names(one: Variant, other: Variant) -> bool:
    """Edward Adler, Thomas Adler"""
    short, full = sorted((one, other), key=lambda variant: len(variant.words))
    comparable = one.type == other.type == "person" and len(short.words) > 1 and short.words[-1] == full.words[-1]
    return (
        comparable
        and not given_names_agree(short.words[:-1], full.words[:-1])
        and not _is_subsequence(short.words, full.words)
    )


def relatives(one: Variant, other: Variant) -> bool:
    """William Henry Adler; his father, Henry Adler"""
    earlier, later = sorted((one, other), key=lambda variant: variant.introduced)
    is_owner = bool(later.relative_of) and earlier.sex in ("", later.relative_of) and not earlier.relative_of
    return is_owner and earlier.type == "person" and earlier.words != later.words and not later.title_sex


def different_endings(one: Variant, other: Variant) -> bool:
    """Unilever NV, Unilever Plc; Henry II, Henry III"""
    if one.words[-1:] != other.words[-1:] and (one.ending in other.words or other.ending in one.words):
        return False
    loose = {one.ending, other.ending} <= {"co", "corp", "inc"}  # reporters mix these up
    return bool(one.ending and other.ending) and one.ending != other.ending and not loose


def different_types(one: Variant, other: Variant) -> bool:
    """Ohio, Ohio Boiler Corp."""
    return one.type != other.type and "other" not in (one.type, other.type)


PERSON_RULES: Sequence[Rule] = (
    same_name,
    reordered,
    shorter_given_names,
    surname,
    first_name,
    inner_name,
    nickname,
    acronym,
)
OTHER_RULES: Sequence[Rule] = (
    same_name,
    respelled,
    acronym,
    reordered,
    leading_words,
    without_generic_word,
    closing_words,
    substring,
)
VETOES: Sequence[Rule] = (
    different_types,
    different_sex,
    different_titles,
    different_first_names,
    relatives,
    different_endings,
)


def _is_subsequence(some: Sequence[str], every: Sequence[str]) -> bool:
    remaining = iter(every)
    return all(word in remaining for word in some)


def _is_founder(short: Variant, full: Variant) -> bool:
    """`Grace` in `W.R. Grace and Co`"""
    return short.type == "corporation" and gazetteers.is_surname(short.words[0]) and short.words[0] in full.words[1:3]


def _part(word: str) -> str:
    return gazetteers.name_parts().get(word, "")


def _is_known_place(variant: Variant, but: str = "") -> bool:
    return gazetteers.places().get(" ".join(variant.words), but) != but

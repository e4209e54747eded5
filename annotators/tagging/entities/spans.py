"""Cuts runs of capitalized words into names and titles: `Halvex Corp. | Vice Chairman | William Norcombe`."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ...common.columns import Flags, Integers
from ...common.vocabulary import gazetteers
from ...common.vocabulary.word_lists import lookup_form
from .words import TokenColumns, part_of_name

_TITLES = ("honorific", "role")
_NOT_SURNAMES = ("designator", "body", "firm", "trade", "land", "thing")
_ALSO_SURNAMES = ("hill", "park", "lake", "day", "law", "church", "house", "post", "street", "gold")
_PORTFOLIOS = ("minister", "secretary", "chancellor", "officer", "director", "manager")
_RARE_PORTFOLIOS = ("forestry", "fisheries", "tourism", "hydrocarbons", "privatisation", "privatization", "commodities")
_NO_NAME_ALONE = {"nationality", "designator", "office", "particle", "suffix", "never", "number"}


class Spans(NamedTuple):
    starts: Integers
    ends: Integers
    title_starts: Integers
    keys: Sequence[str]
    """Each name's words in their `lookup_form`."""


def cut_names(words: TokenColumns, starts: Integers, ends: Integers) -> Spans:
    forms = words.forms
    names: list[tuple[int, int, int]] = []
    keys: list[str] = []
    syllable = words.continues & words.shaped("word")
    may_be_edge = (words.capital | words.shaped("number") | words.are("designator") | syllable).tolist()
    bracketed = words.before(words.spelled("<"))[starts] & words.after(words.spelled(">"))[ends - 1]
    titled = _has_title(words, starts, ends) & ~bracketed
    for start, end, has_title, is_bracketed in np.column_stack([starts, ends, titled, bracketed]).tolist():
        pieces = _around_titles(list(map(lookup_form, forms[start:end]))) if has_title else [(0, end - start, 0)]
        for first, last, title in pieces:
            first, last, title = start + first, start + last, start + title
            untitled = title == first
            while first < last and not may_be_edge[first]:
                first += 1
            while first < last and not may_be_edge[last - 1]:
                last -= 1
            key = lookup_form(" ".join(forms[first:last]))
            if key and (is_bracketed or not untitled or _is_name(key)):
                names.append((first, last, first if untitled else title))
                keys.append(key)
    table = np.array(names, np.int64).reshape(-1, 3)
    return Spans(table[:, 0], table[:, 1], table[:, 2], keys)


def _has_title(words: TokenColumns, starts: Integers, ends: Integers) -> Flags:
    """A title word alone is none where the article has it as a surname: `Stephen King`, then `King said`."""
    titles_before = np.append(0, np.cumsum(words.are(*_TITLES)))
    has_title = titles_before[ends] > titles_before[starts]
    lone = np.flatnonzero(has_title & (ends - starts == 1) & ~words.before(words.tagged("DT", "PRP$", "JJ"))[starts])
    is_surname = words.capital & words.before(words.common_first_name) & ~words.after(words.tagged("NNP"))
    has_title[lone] = ~words.elsewhere(starts[lone], is_surname)
    return has_title


@lru_cache(maxsize=1 << 14)
def _is_name(key: str) -> bool:
    """A lone letter, a number, a nationality or `Senators` is none."""
    if key in gazetteers.places() and key not in gazetteers.nationalities():
        return True
    first, _, rest = key.partition(" ")
    people = rest if rest and part_of_name(first) == "compass" else key
    is_titles = key.endswith("s") and part_of_name(key[:-1]) == "role"
    if is_titles or people.removesuffix("s") in gazetteers.nationalities() or part_of_name(key) in _NO_NAME_ALONE:
        return False
    return len(key) > 1 and key.islower() and not key[0].isdigit()


def _around_titles(keys: list[str]) -> Iterator[tuple[int, int, int]]:
    """The start, end and title start of each name in a run that has a title word."""
    parts = list(map(part_of_name, keys))
    for at, key in enumerate(keys):
        if key == "special" or (key == "in" and at):
            parts[at] = "office"
        elif key == "charge" and "in" in keys[:at][-2:]:
            parts[at] = "role"
    if "general" in keys[1:] and parts[(rank := keys.index("general", 1)) - 1] == "trade":
        parts[rank] = ""  # Media General
    last = max((index for index, part in enumerate(parts) if part in _TITLES), default=-1)
    if parts[last + 1 :] == ["suffix"] or (last == len(keys) - 1 and _is_no_title(keys, parts)):
        last = max((index for index in range(last) if parts[index] in _TITLES), default=-1)
    has_of = last >= 0 and keys[last + 1 : last + 2] in (["of"], ["for"])
    rest = _after_portfolio(keys, parts, last + 2) if has_of and keys[last] in _PORTFOLIOS else last + 1 + has_of
    personal = rest == len(keys) or _is_personal(keys[rest:], parts[rest:], keys[last])
    if last < 0 or not (personal or has_of):
        yield 0, len(keys), 0
        return
    title = _start_of_titles(keys, parts, last)
    if rest == len(keys) and title > 1 and (parts[title - 2], keys[title - 1]) == ("body", "of"):
        yield 0, len(keys), 0  # Office of Inspector General
        return
    yield 0, title, 0
    yield rest, len(keys), title if personal and not (has_of and rest == last + 2) else rest


def _is_no_title(keys: list[str], parts: list[str]) -> bool:
    """Whether the last word belongs to the name: `Stephen King`, `Mr. Major`, `Court of Justice`."""
    if len(keys) < 2:
        return False
    given = len(keys[-2]) == 1 or (not parts[-2] and gazetteers.first_name(keys[-2]) is not None)
    return keys[-2] == "of" or (gazetteers.is_surname(keys[-1]) and (given or parts[-2] == "honorific"))


def _after_portfolio(keys: list[str], parts: list[str], start: int) -> int:
    """Where the person begins in `Secretary of | State George Shultz`."""
    while start < len(keys) and (_is_portfolio(keys[start], parts[start]) or parts[start] in ("land", "office")):
        start += 1
        if start < len(keys) and gazetteers.first_name(keys[start]):
            break
    return start


def _is_personal(keys: list[str], parts: list[str], title: str) -> bool:
    """Tells `General Colin Powell` from `General Motors` and `Prince Edward Island`."""
    if parts[-1] == "designator" or keys[0] in ("&", "and", "-", "'s"):
        return False
    if title in ("mr", "mrs", "ms", "dr"):
        return True
    given = gazetteers.first_name(keys[0]) is not None
    if parts[-1] in _NOT_SURNAMES:
        return given and keys[-1] in _ALSO_SURNAMES
    return given or any(gazetteers.is_surname(key) or not gazetteers.sense_of(key).islower() for key in keys)


def _start_of_titles(keys: list[str], parts: list[str], last: int) -> int:
    """Takes in `Deputy Prime`, and a portfolio such as `Oil` before `Minister`, but no employer."""
    start, has_portfolio = last, any(key in _PORTFOLIOS for key in keys[: last + 1])
    while start and (
        parts[start - 1] in (*_TITLES, "office")
        or keys[start - 1] == "-"
        or (has_portfolio and _is_portfolio(keys[start - 1], parts[start - 1]))
    ):
        start -= 1
    return start


def _is_portfolio(key: str, part: str) -> bool:
    ordinary = gazetteers.sense_of(key).islower() or key in _RARE_PORTFOLIOS
    return key in ("and", "the") or (ordinary and part in ("", "trade") and key not in gazetteers.places())

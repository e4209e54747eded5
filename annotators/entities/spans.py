"""Cuts runs of capitalized words into names and titles: `Halvex Corp. | Vice Chairman | William Norcombe`."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..common import gazetteers
from ..common.lexicon import lookup_form
from .words import Ints, Words, part_of_name

_TITLES = ("honorific", "role")
_NOT_SURNAMES = ("designator", "body", "firm", "trade", "land", "thing")
_ALSO_SURNAMES = ("hill", "park", "lake", "day", "law", "church", "house", "post", "street", "gold")
_PORTFOLIOS = ("minister", "secretary", "officer", "director", "manager")
_NO_NAME_ALONE = {*_TITLES, "nationality", "designator", "office", "particle", "suffix", "never", "number"}


class Spans(NamedTuple):
    starts: Ints
    ends: Ints
    title_starts: Ints
    keys: Sequence[str]
    """Each name's words in their `lookup_form`."""


def cut_names(words: Words, starts: Ints, ends: Ints) -> Spans:
    forms = words.forms
    names: list[tuple[int, int, int]] = []
    texts: list[str] = []
    edge = (
        words.capital | words.shaped("number") | words.are("designator") | (words.continues & words.shaped("word"))
    ).tolist()
    titles_before = np.append(0, np.cumsum(words.are(*_TITLES)))
    has_title = titles_before[ends] > titles_before[starts]
    for start, end, titled in zip(starts.tolist(), ends.tolist(), has_title.tolist(), strict=True):
        pieces = _around_titles(list(map(lookup_form, forms[start:end]))) if titled else [(0, end - start, 0)]
        for first, last, title in pieces:
            first, last, title = start + first, start + last, start + title
            untitled = title == first
            while first < last and not edge[first]:
                first += 1
            while first < last and not edge[last - 1]:
                last -= 1
            key = lookup_form(" ".join(forms[first:last]))
            if _is_name(key, untitled) or (first < last and forms[first - 1 : last + 1 : 2] == ["<", ">"]):
                names.append((first, last, first if untitled else title))
                texts.append(key)
    table = np.array(names, np.int64).reshape(-1, 3)
    return Spans(table[:, 0], table[:, 1], table[:, 2], texts)


@lru_cache(maxsize=1 << 14)
def _is_name(key: str, untitled: bool) -> bool:
    """A title, a lone letter, a number or a nationality is none."""
    if not untitled or key in gazetteers.places() and key not in gazetteers.nationalities():
        return bool(key)
    first, _, rest = key.partition(" ")
    people = rest if rest and part_of_name(first) == "compass" else key
    is_people = people.removesuffix("s") in gazetteers.nationalities()
    return (
        len(key) > 1
        and key.islower()
        and not key[0].isdigit()
        and not is_people
        and part_of_name(key) not in _NO_NAME_ALONE
    )


def _around_titles(keys: list[str]) -> Iterator[tuple[int, int, int]]:
    """The start, end and title start of each name in a run that has a title word."""
    parts = list(map(part_of_name, keys))
    last = max(index for index, part in enumerate(parts) if part in _TITLES)
    if last == len(keys) - 1 - (parts[-1] == "suffix") and _is_no_title(keys[: last + 1], parts[: last + 1]):
        last = max((index for index in range(last) if parts[index] in _TITLES), default=-1)
    has_of = last >= 0 and keys[last + 1 : last + 2] in (["of"], ["for"])
    rest = _after_portfolio(keys, parts, last + 2) if has_of and keys[last] in _PORTFOLIOS else last + 1 + has_of
    personal = rest == len(keys) or _is_personal(keys[rest:], parts[rest:], keys[last])
    if last < 0 or not (personal or has_of):
        yield 0, len(keys), 0
        return
    title = _start_of_titles(keys, parts, last)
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
    return key == "and" or (
        gazetteers.sense_of(key).islower() and part in ("", "trade") and key not in gazetteers.places()
    )

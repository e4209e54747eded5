"""How to read what typesetting and terminals leave in a text: codes, ligatures, loose accents, broken words."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from ..layers.text import Respelling

TERMINAL_CODE = r"\x1b(?:\[[0-?]*+[ -/]*+[@-~]|\][^\x07\x1b]*+(?:\x07|\x1b\\)|\([0-B])"
_LINE_END = r"[ \t]*+(?:\r\n?|\n)[ \t]*+"
_TYPOGRAPHY = re.compile(rf"[ﬀ-ﬆ]|\xad(?:{_LINE_END})?|[A-Za-z][\u0300-\u036f]{{1,3}}")
_BREAKS = {hyphen: re.compile(rf"{hyphen}(?<=[^\W\d_].){_LINE_END}(?=([^\W\d_]++)(-?))") for hyphen in "-‐"}
_WORD_BEFORE = re.compile(r"(-?)([^\W\d_]+)\Z")
_WORD = re.compile(r"[^\W\d_]++(?:[-‐][^\W\d_]++)*+")
_LONGEST_HALF = 30
_CONJUNCTIONS = frozenset(["and", "or"])
_FIRST_PARTS = "self well long short high low full half vice one two three four five first second third year then semi"
_LAST_PARTS = "based owned led run backed born made held known related controlled listed term year old time called like"
_OPEN_COMPOUNDS, _CLOSE_COMPOUNDS = frozenset(_FIRST_PARTS.split()), frozenset(_LAST_PARTS.split())


def respellings(text: str, markup: Iterable[Respelling] = (), may_be_typeset: bool = True) -> tuple[Respelling, ...]:
    """Those of any text, together with a format's own. Of two that overlap, the first stays.

    Where a text is not typeset, as on the wire, a line breaks at a hyphen that the word has anyway.
    """
    found = [*markup, *_broken_words(text, may_be_typeset)]
    if "\x1b" in text:
        found += (Respelling(*code.span()) for code in re.finditer(TERMINAL_CODE, text))
    if not text.isascii():
        found += (
            Respelling(*each.span(), "" if each[0][0] == "\xad" else unicodedata.normalize("NFKC", each[0]))
            for each in _TYPOGRAPHY.finditer(text)
        )
    kept: list[Respelling] = []
    for each in sorted(found, key=lambda each: (each.start, -each.end)):
        if each.start < each.end and (not kept or kept[-1].end <= each.start):
            kept.append(each)
    return tuple(kept)


def _broken_words(text: str, may_be_typeset: bool) -> Iterator[Respelling]:
    """The line end goes. So does the hyphen, unless the word seems to be a compound; the article's own use decides."""
    breaks = [each for hyphen, pattern in _BREAKS.items() if hyphen in text for each in pattern.finditer(text)]
    words = set(_WORD.findall(text.lower())) if breaks else ()
    for each in breaks:
        before = _WORD_BEFORE.search(text, max(each.start() - _LONGEST_HALF, 0), each.start())
        if not before:
            continue
        first, last = before[2].lower(), each[1].lower()
        if first + last in words:
            is_compound = False
        elif last in _CONJUNCTIONS:  # as in `short- and long-term`
            continue
        else:
            is_compound = bool(
                not may_be_typeset
                or f"{first}{each[0][0]}{last}" in words
                or before[1]
                or each[2]
                or not ((word := before[2] + each[1]).isupper() or word[1:].islower())
                or first in _OPEN_COMPOUNDS
                or last in _CLOSE_COMPOUNDS
            )
        yield Respelling(each.start() + is_compound, each.end())

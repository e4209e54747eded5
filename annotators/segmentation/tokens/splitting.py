"""Splits one space-separated word into tokens, as the Penn Treebank and GUM do."""

import re
from collections.abc import Iterator
from functools import lru_cache

from ..common.abbreviations import abbreviation_kind, is_also_a_word

Part = tuple[int, int, bool]
"""A token's start and end in its word, and whether it continues a hyphenated word."""

_PREFIXES = "anti|co|counter|cross|de|e|ex|inter|intra|macro|micro|mid|mini|multi|neo|non|over|pan|post|pre|pro|pseudo"
_PREFIXES += "|quasi|re|semi|socio|sub|super|trans|tri|ultra|un|uni|vice"
_LETTER = r"(?:[^\W_]|[\u0300-\u036f\u0900-\u0963\u00ad\u2060])"
_PICTURE = r"[\u2190-\u2bff\U0001f000-\U0001faff][\ufe0f\U0001f3fb-\U0001f3ff]*"
_CLITIC = r"(?i:n't|'(?:s|d|m|ll|re|ve))"

# The first pattern that matches wins. Repeats that may fail late are bounded, to keep the time linear.
_TOKEN_PATTERNS = {
    "address": r"(?i:https?://|ftp://|www\.|doi:|mailto:)[^<>\"\[\]]*[\w/=#]|\w[\w.+-]{0,63}@\w[\w-]*(?:\.[\w-]+)+",
    "ticker": r"(?<=<)[A-Z][\w.]{0,12}(?=>)",
    "handle": r"(?<!\w)[@#][^\W\d]\w+",
    "emoticon": r"^[:;]-?[()DP]$|^\(?[a-z]\)$",
    "currency": r"[A-Z]{1,3}\$",
    "telephone": r"(?:\d{3}-){1,2}\d{4}(?!\d)(?<!-19\d\d)(?<!-20\d\d)|\+\d{4}[\d-]*\d",
    "fraction": r"(?:\d{1,9}-)?\d{1,4}(?:/\d{1,4}){1,2}(?!\d)",
    "quantity": r"\d[\d.,:]{0,20}(?<=\d)(?=(?:[ap]\.?m|[AP]\.?M|km|kg|cm|mm|mg|ml|mph|lbs?|oz|ft|mln|bn|pct)\b)",
    "number": rf"(?:(?<![\w.])\.|^[-+−](?=\d))?\d+(?:[.,:]\d+)+{_LETTER}*|(?<![\w.])\.\d+|'\d\ds?\b",
    "contracted": r"(?i:can(?=not\b)|gon(?=na\b)|wan(?=na\b)|got(?=ta\b)|(?<!\w)'(?:em|til|n')(?!\w))",
    "clitic": rf"{_CLITIC}(?!{_LETTER})",
    "word": (
        rf"(?:(?i:{_PREFIXES})-(?={_LETTER}))*{_LETTER}"
        rf"(?:(?!{_CLITIC}(?!{_LETTER}))(?:{_LETTER}|['_](?={_LETTER})|(?<=[A-Z])&(?=[A-Z])|\.(?=[^\W\d_])))*"
    ),
    "picture": rf"[\U0001f1e6-\U0001f1ff]{{2}}|{_PICTURE}(?:\u200d{_PICTURE})*",
    "run": r"\.{2,}|[?!]+|-+|``|''|\*+|=+|_+|\++|~+",
    "other": r".",
}
_TOKEN = re.compile("|".join(f"(?P<{name}>{pattern})" for name, pattern in _TOKEN_PATTERNS.items()), re.DOTALL)
_SAME_LENGTH = str.maketrans("’ʼ´‐‑", "'''--")
_RUN_TOGETHER = re.compile(r"([^\W\d_]{2,}\.)(?:[A-Z][a-z]+|[AI])")
_TWO_IN_ONE = frozenset({"cannot", "gonna", "wanna", "gotta"})


@lru_cache(maxsize=1 << 15)
def split_word(word: str, ends_sentence: bool = False) -> tuple[Part, ...]:
    if (word.isalpha() and word.lower() not in _TWO_IN_ONE) or word.isdigit():
        return ((0, len(word), False),)
    plain = word if word.isascii() else word.translate(_SAME_LENGTH)
    spans = list(_spans(plain, ends_sentence))
    if "-" not in plain:
        return tuple([(start, end, False) for start, end in spans])
    joins = [_joins_words(plain, start, end) for start, end in spans]
    return tuple((*span, joins[index] or (index > 0 and joins[index - 1])) for index, span in enumerate(spans))


def _spans(word: str, ends_sentence: bool) -> Iterator[tuple[int, int]]:
    start = 0
    while match := _TOKEN.match(word, start):
        end = match.end()
        if match.lastgroup == "word" and "." in word:
            if glued := _RUN_TOGETHER.fullmatch(match[0]):
                end = start + len(glued[1]) - 1
            end += _keeps_stop(word, start, end, ends_sentence)
        yield start, end
        start = end


def _keeps_stop(word: str, start: int, end: int, ends_sentence: bool) -> bool:
    if word[end : end + 1] != "." or word[end : end + 3] == "...":
        return False
    stem = word[start : end + 1].rpartition("-")[2]
    kind = abbreviation_kind(stem)
    return bool(kind) and not (ends_sentence and is_also_a_word(kind))


def _joins_words(word: str, start: int, end: int) -> bool:
    is_inner_hyphen = word[start:end] == "-" and start > 0 and end < len(word)
    return is_inner_hyphen and (word[start - 1].isalnum() or word[start - 1] in ".%") and word[end].isalnum()

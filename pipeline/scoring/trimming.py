"""What MUC scoring overlooks at the edges of a mention: white space, tags, punctuation and a leading article."""

import re

from ..layers.marked import Span

PUNCTUATION = ".,;:!?\"'`"
TAG = re.compile(r"<[A-Za-z/!][^<>]*>")
_FILLER = re.compile(rf"(?:[\s{PUNCTUATION}]|{TAG.pattern})*")
_ARTICLE = re.compile(rf"(?:the|an|a)(?=\s|{TAG.pattern})", re.IGNORECASE)


def trim(text: str, start: int, end: int) -> Span:
    """The span less its filler. One that would vanish is kept whole."""
    first = _skip_filler(text, start, end)
    if first == end:
        return start, end
    last = _skip_filler_backwards(text, first, end)
    article = _ARTICLE.match(text, first, last)
    return _skip_filler(text, article.end(), last) if article else first, last


def _skip_filler(text: str, start: int, end: int) -> int:
    filler = _FILLER.match(text, start, end)
    return filler.end() if filler else start


def _skip_filler_backwards(text: str, start: int, end: int) -> int:
    while True:
        last = text[end - 1]
        if last in PUNCTUATION or last.isspace():
            end -= 1
        elif last == ">" and (opening := text.rfind("<", start, end)) > start and TAG.fullmatch(text, opening, end):
            end = opening
        else:
            return end

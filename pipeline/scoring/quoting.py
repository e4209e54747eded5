"""A mention in its sentence, for people to read. Keys come unanalysed, so this goes by the look of the text."""

import html
import re
from typing import NamedTuple

from ..layers.marked import MarkedDocument, Mention
from .trimming import TAG, trim

_REACH = 160
_BREAK = re.compile(
    r"""(?:(?<=[^\W\d_]{3})(?<!\b[A-Z][a-z]{2})|(?<=[\d)\]%])|(?<=\b[a-z]{2}))[.!?]["'”’)]*(?=\s+[^\sa-z])"""
    r"|\n\s*\n|(?i:</?(?:p|s|hl|dd|txt|text|body|title|headline|dateline|h\d|li)\b[^<>]*>)"
)
_LINE_BREAK = re.compile("\n")
_PRONOUN = re.compile(
    "i|me|mine|we|us|you|he|his|she|they|this|that|these|those|(?:my|our|your|him|her|it|them|their)(?:s|self|selves)?"
)


class Passage(NamedTuple):
    """`start` and `end` count into the key article's text; the rest is the sentence, without markup."""

    start: int
    end: int
    before: str
    text: str
    after: str


def passage(document: MarkedDocument, mention: Mention) -> Passage:
    text, start, end = document.text, mention.start, mention.end
    breaks = _LINE_BREAK if document.words else _BREAK  # A CoNLL file's text has a sentence a line.
    first, last = max(start - _REACH, 0), min(end + _REACH, len(text))
    opening = [found.end() for found in breaks.finditer(text, first, start + 1) if found.end() <= start]
    closing = breaks.search(text, end, last)
    before = text[opening[-1] : start] if opening else _cut_short(text[first:start], first > 0, at_front=True)
    after = text[end : closing.end()] if closing else _cut_short(text[end:last], last < len(text), at_front=False)
    before, inside, after = (readable(document, part) for part in (before, text[start:end], after))
    return Passage(start, end, before.lstrip(), inside, after.rstrip())


def readable(document: MarkedDocument, stretch: str) -> str:
    """On one line, without tags, entities or control characters."""
    if document.article and document.article.text != document.text:
        stretch = html.unescape(TAG.sub("", stretch))
    return "".join(filter(str.isprintable, re.sub(r"\s+", " ", stretch)))


def guess_kind(document: MarkedDocument, mention: Mention) -> str:
    """`pronoun`, `number`, `name` or `nominal`, for a mention that no run has described."""
    if _PRONOUN.fullmatch(document.text[mention.start : mention.end].lower()):
        return "pronoun"
    start, end = trim(document.text, *(mention.minimal[0] if mention.minimal else mention.head or mention[:2]))
    words = readable(document, document.text[start:end]).removesuffix("'s").removesuffix("’s").split() or [""]
    if not any(letter.isalpha() for word in words for letter in word):
        return "number"
    return "name" if words[0][:1].isupper() and words[-1][:1].isupper() else "nominal"


def _cut_short(stretch: str, was_cut: bool, at_front: bool) -> str:
    if not was_cut:
        return stretch
    return "… " + stretch.partition(" ")[2] if at_front else stretch.rpartition(" ")[0] + " …"

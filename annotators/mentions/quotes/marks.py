"""Pairs quotation marks, and tells speech from scare quotes and titles."""

import re
from collections.abc import Iterator

from ...common.schemas.tags import FINITE_TAGS
from .page import Page, Span

MARKS = frozenset({'"', "'"})
_OPENING, _CLOSING = frozenset({"``", "`", "‘", "„", "«"}), frozenset({"”", "»"})
_BEFORE_OPENING = frozenset("([{-–—_:/\"'“‘`")
_ELISIONS = frozenset({"em", "til", "till", "tis", "twas", "cause", "n", "bout", "round", "s"})
_GENITIVE = re.compile(r'\w"s\b')
DEEPEST = 4
LONGEST_BLOCK = 8
"""The most paragraphs that a quotation may run on without repeating its opening mark."""


def _direction(page: Page, token: int) -> int:
    """1 if the mark opens, -1 if it closes, 0 if it could do either."""
    text, start, end = page.article.text, page.starts[token], page.ends[token]
    mark, before, after = text[start:end], text[start - 1 : start].strip(), text[end : end + 1].strip()
    if mark in _OPENING or mark in _CLOSING:
        return 1 if mark in _OPENING else -1
    if not before:
        return 1 if mark == "“" or (after and after not in ",;:)") else 0
    if after.isalnum() or (mark == "“" and after in tuple("[‘'.…")):
        return 1 if before in _BEFORE_OPENING or mark == "“" else 0
    return -1


def _is_apostrophe(page: Page, token: int, direction: int) -> bool:
    if direction > 0:
        following = page.forms[token + 1] if token + 1 < len(page) else ""
        return page.spelling(token) == "’" or following in _ELISIONS or following[:1].isdigit()
    return page.tags[token] == "POS" and page.forms[token - 1].endswith("s")


def _is_mistyped(page: Page, token: int) -> bool:
    """A double mark for the apostrophe of a genitive, as wire copy has it."""
    return _GENITIVE.match(page.article.text, max(page.starts[token] - 1, 0)) is not None


def quoted_spans(page: Page, marks: list[int]) -> list[Span]:
    """The passages between marks, marks included, in text order."""
    directions = {token: _direction(page, token) for token in marks}
    doubles = [token for token in marks if page.forms[token] == '"' and not _is_mistyped(page, token)]
    singles = [
        token for token in marks if page.forms[token] == "'" and not _is_apostrophe(page, token, directions[token])
    ]
    spans = [*_paired(page, doubles, directions), *_paired(page, singles, directions)]
    return sorted(spans, key=lambda span: (span.start, -span.end))


def _paired(page: Page, marks: list[int], directions: dict[int, int]) -> Iterator[Span]:
    """Pairs marks of one kind."""
    opened: list[int] = []
    paragraph = 0
    for token in marks:
        direction, distance = directions[token], page.paragraph(token) - paragraph
        starts_paragraph = token == page.paragraph_starts[paragraph + distance]
        if opened and distance == 1 and starts_paragraph and not _ends_in_prose(page, opened[0], token):
            del opened[1:]
        else:
            runs_on = direction < 0 and distance <= LONGEST_BLOCK and page.forms[token] == '"'
            if opened and distance and not runs_on:
                yield from _unclosed(page, opened, page.paragraph_starts[paragraph + 1])
            elif opened and direction > 0 and page.sentences[token - 1] != page.sentences[token]:
                yield from _unclosed(page, opened, token)
            if direction > 0 or starts_paragraph or not (direction or opened):
                opened.append(token)
                del opened[DEEPEST:]
            elif opened:
                yield Span(opened.pop(), token + 1)
        paragraph += distance
    if opened:
        yield from _unclosed(page, opened, page.paragraph_starts[paragraph + 1])


def _ends_in_prose(page: Page, opening: int, end: int) -> bool:
    """Whether a paragraph ends in `, he said.`, so that its quotation has merely lost its closing mark."""
    return "said" in page.forms[max(opening, end - 3) : end]


def _unclosed(page: Page, opened: list[int], end: int) -> Iterator[Span]:
    """A double mark that is never closed holds to `end`; a single one was an apostrophe."""
    if page.forms[opened[0]] == '"':
        yield Span(opened[0], end)
    opened.clear()


def is_speech(page: Page, span: Span) -> bool:
    """Whether the words themselves show that they are spoken. Others count only beside a verb of speech."""
    words = page.forms[span.start + 1 : span.end - 1]
    long_words = [word for word in words if len(word) > 3]
    if len(long_words) > 1 and all(map(str.istitle, long_words)):
        return False
    if page.pronouns(*span) or (len(words) > 3 and not FINITE_TAGS.isdisjoint(page.tags[span.start : span.end])):
        return True
    return is_utterance(page, span) and page.sentence(span.start).start == span.start and words[-1] != ","


def is_utterance(page: Page, span: Span) -> bool:
    """Whether it is punctuated as a sentence of its own, as `"No,"` is."""
    stands_apart = page.sentence(span.start).start == span.start or page.forms[span.start - 1] in (",", ":")
    return span.end - span.start > 2 and stands_apart and page.forms[span.end - 2][-1] in ",.?!-"

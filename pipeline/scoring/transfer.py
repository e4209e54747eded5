"""Carry a response's spans over into the key's text, across formats, tokenizations and line ends."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from ..errors import InputError
from ..layers.marked import MarkedDocument, Mention, Span
from .zones import zone_test

_QUOTED_LETTERS = 30


class Units(NamedTuple):
    """A document as a row of words or of letters, and where each stands in its text."""

    spelling: Sequence[str]
    place: Callable[[int], Span]

    def rank(self, offset: int) -> int:
        return bisect_left(range(len(self.spelling)), offset, key=lambda unit: self.place(unit)[0])


def transfer(
    key: MarkedDocument, response: MarkedDocument, ignore_zones: Sequence[str] = ()
) -> tuple[Sequence[Mention], str]:
    """The response's mentions as spans of the key's text, and a warning if the two texts are not quite the same."""
    if response.format == "csv":
        return _from_table(key, response), ""
    if key.text == response.text:
        return response.mentions, ""
    for read in (_source_letters, _readable_letters, partial(_readable_letters, ignore_zones=ignore_zones)):
        ours, theirs = read(key), read(response)
        if ours.spelling == theirs.spelling:
            # Between two formats the layout is bound to differ; within one it is worth a word.
            alike = (key.article and response.article and "jsonl" not in (key.format, response.format)) or (
                read is _source_letters and not (key.words or response.words or "brat" in (key.format, response.format))
            )
            return _moved(response.mentions, theirs, ours), _layout_warning(key, response) if alike else ""
    if key.words and len(key.words) == len(response.words):
        ours, theirs = _words(key), _words(response)
        warning = f"{_difference(key, response, ours, theirs)} The words are paired by position."
        return _moved(response.mentions, theirs, ours), warning
    advice = "It counts as an empty response: annotate the key's own text."
    raise InputError("text-differs", _difference(key, response, ours, theirs), advice)


def _from_table(key: MarkedDocument, table: MarkedDocument) -> list[Mention]:
    text, placed = key.article.text if key.article else key.text, []
    for mention, words in zip(table.mentions, table.text.split("\n"), strict=False):
        if not words or mention.start < 0 or text[mention.start : mention.end].split() != words.split():
            problem = f'{table.file}: the key of "{key.doc}" does not have {words!r} at offset {mention.start}.'
            raise InputError("text-differs", problem, "It counts as an empty response: annotate the key's own text.")
        start, end = key.article.source_span(*mention[:2]) if key.article else mention[:2]
        placed.append(mention._replace(start=start, end=end))
    return placed


def _layout_warning(key: MarkedDocument, response: MarkedDocument) -> str:
    difference = _difference(key, response, _characters(key.text), _characters(response.text))
    return f"{difference} The words that are annotated agree, so it is scored."


def _moved(mentions: Sequence[Mention], source: Units, target: Units) -> list[Mention]:
    def move(span: Span) -> Span:
        first, stop = source.rank(span[0]), source.rank(span[1])
        if first < stop:
            return target.place(first)[0], target.place(stop - 1)[1]
        edge = target.place(first - 1)[1] if first else 0
        return edge, edge  # The span covers nothing that the key has, and so matches nothing.

    def move_gap(gap: Span) -> Span:
        return move((0, gap[0]))[1], move((gap[1], source.place(len(source.spelling) - 1)[1]))[0]

    def move_mention(mention: Mention) -> Mention:
        start, end = move(mention[:2])
        minimal, gaps = tuple(map(move, mention.minimal)), tuple(map(move_gap, mention.gaps))
        head = move(mention.head) if mention.head else None
        return mention._replace(start=start, end=end, minimal=minimal, head=head, gaps=gaps)

    return list(map(move_mention, mentions))


def _characters(text: str) -> Units:
    return Units(text, lambda unit: (unit, unit + 1))


def _words(document: MarkedDocument) -> Units:
    return Units([word.form for word in document.words], lambda unit: document.words[unit][:2])


def _source_letters(document: MarkedDocument) -> Units:
    return _letters(document.text, [(0, len(document.text))], lambda start, end: (start, end))


def _readable_letters(document: MarkedDocument, ignore_zones: Sequence[str] = ()) -> Units:
    """Only what is annotated: no tags, no headers, and entities decoded."""
    if not (article := document.article):
        return _source_letters(document)
    is_ignored = zone_test(article.source, ignore_zones)
    stretches = [
        (start, end) for start, end, _ in article.paragraphs if not is_ignored(article.source_span(start, end)[0])
    ]
    return _letters(article.text, stretches, article.source_span)


def _letters(text: str, stretches: Sequence[Span], locate: Callable[[int, int], Span]) -> Units:
    offsets = [offset for stretch in stretches for offset in range(*stretch) if not text[offset].isspace()]
    return Units("".join([text[offset] for offset in offsets]), lambda unit: locate(offsets[unit], offsets[unit] + 1))


def _difference(key: MarkedDocument, response: MarkedDocument, ours: Units, theirs: Units) -> str:
    unequal = (unit for unit, (a, b) in enumerate(zip(ours.spelling, theirs.spelling, strict=False)) if a != b)
    first = next(unequal, min(len(ours.spelling), len(theirs.spelling)))
    return (
        f'The text of "{key.doc}" differs: the key has {_quote(key, ours, first)}, '
        f"the response {_quote(response, theirs, first)}."
    )


def _quote(document: MarkedDocument, units: Units, unit: int) -> str:
    text = document.text
    offset = units.place(unit)[0] if unit < len(units.spelling) else len(text)
    line = document.line + (text.count("\n", 0, offset) if document.article else 0)
    if document.words:
        word = min(bisect_left(document.words, offset + 1, key=lambda word: word.end), len(document.words) - 1)
        line = document.words[word].line
    place = f"{document.file}, line {line}, " if document.file else ""
    quoted = repr(text[offset : offset + _QUOTED_LETTERS]) if offset < len(text) else "nothing more"
    return f"{quoted} ({place}offset {offset} of the article)"

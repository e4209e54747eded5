"""Resolved text, the way back from it, and chunks that stand alone."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from ..engine.on_demand import with_layer
from ..errors import UsageError
from ..layers import SENTENCES
from ..layers.answers import REPLACEMENTS, Rewording
from ..results import ArticleResult

CHUNK_WORDS = 200


class Replacement(NamedTuple):
    """One change that the resolved text makes."""

    start: int
    end: int
    """The span of the article's text that is replaced."""
    text: str
    """What stands in its place."""
    probability: float
    """How likely the mention is to be that entity. A verb that changes with a pronoun has the pronoun's."""


class Chunk(NamedTuple):
    text: str
    start: int
    end: int
    """With `start`, the part of the article's text that it stands for."""


class Resolution:
    """A text with its replacements, which are in order and apart."""

    def __init__(self, original: str, replacements: list[Replacement]) -> None:
        self.original, self.replacements = original, replacements
        self.text = _applied(original, replacements, 0, len(original))
        self._shifts = [0, *accumulate(len(each.text) - each.end + each.start for each in replacements)]
        self._starts = [each.start + shift for each, shift in zip(replacements, self._shifts, strict=False)]

    def original_span(self, start: int, end: int) -> tuple[int, int]:
        """Where a span of `text` came from. Any part of a replacement leads to all that it replaced."""
        if not 0 <= start <= end <= len(self.text):
            problem = f"({start}, {end}) is no span of the resolved text, which has {len(self.text)} characters."
            raise UsageError("bad-span", problem, "Give offsets into that text, the smaller first.")
        first = self._origin(start, bisect_right(self._starts, start), is_end=False)
        return first, self._origin(end, bisect_left(self._starts, end), is_end=True) if end > start else first

    def _origin(self, offset: int, before: int, is_end: bool) -> int:
        if before and offset < self._starts[before - 1] + len((last := self.replacements[before - 1]).text):
            return last.end if is_end else last.start
        return offset - self._shifts[before]


def resolution(
    result: ArticleResult,
    descriptions: bool = False,
    min_probability: float | None = None,
    quotations: bool = True,
    speakers: bool = False,
    protect: Iterable[Sequence[int]] = (),
) -> Resolution:
    """Makes the resolved text together with the way back from it.

    Args:
        descriptions, min_probability, quotations, speakers, protect: As for `resolved_text`.

    Returns:
        An object with the `text`, `replacements` and `original_span` for these choices.
    """
    kinds = ["pronoun", *["description"] * bool(descriptions), *["speaker"] * bool(speakers)]
    rows = _rewordings(result, kinds, min_probability, quotations, protect)
    return Resolution(result.text, [Replacement(*row[:3], round(row.probability, 4)) for row in _apart(rows)])


def chunks(
    result: ArticleResult,
    max_words: int = CHUNK_WORDS,
    *,
    min_probability: float | None = None,
    quotations: bool = True,
    speakers: bool = False,
) -> list[Chunk]:
    """Cuts the resolved text at sentence ends. In each chunk, an entity's first mention is its full name.

    Args:
        max_words: The most words of a chunk, after replacement. A longer sentence is a chunk by itself.
        min_probability, quotations, speakers: As for `resolved_text`.

    Returns:
        A named tuple for each chunk: its `text`, and the `start` and `end` of the original that it stands for.
    """
    if not isinstance(max_words, int) or max_words < 1:
        raise UsageError("bad-option", f"A chunk cannot have {max_words!r} words.", "Give a whole number from 1 up.")
    kinds = ["pronoun", "description", "name", *["speaker"] * bool(speakers)]
    rows = _rewordings(result, kinds, min_probability, quotations, ())
    starts = [row.start for row in rows]
    pieces: list[Chunk] = []
    parts: list[str] = []
    first, last, words, named = 0, 0, 0, set[int]()
    for start, end in zip(*(result.column(SENTENCES.name, edge) for edge in ("start", "end")), strict=True):
        own = rows[bisect_left(starts, start) : bisect_left(starts, end)]
        text = _applied(result.text, _apart(_introducing(own, named)), start, end)
        if parts and words + len(text.split()) > max_words:
            pieces.append(Chunk("".join(parts), first, last))
            parts, words, named = [], 0, set()
            text = _applied(result.text, _apart(_introducing(own, named)), start, end)
        first = first if parts else start
        parts += result.text[last:start] if parts else "", text
        last, words = end, words + len(text.split())
    return [*pieces, Chunk("".join(parts), first, last)] if parts else pieces


def _introducing(rows: Iterable[Rewording], named: set[int]) -> Iterator[Rewording]:
    """Adds to `named` the entities that it has named in full."""
    end = 0
    for row in rows:
        if row.start >= end and row.entity >= 0 and row.entity not in named:
            named.add(row.entity)
            end = row.end
            yield row._replace(text=row.full_text)
        elif row.kind in ("pronoun", "speaker"):
            yield row


def _rewordings(
    result: ArticleResult, kinds: list[str], least: float | None, quotations: bool, protect: Iterable[Sequence[int]]
) -> list[Rewording]:
    if least is not None and not (isinstance(least, int | float) and 0 <= least <= 1):
        raise UsageError("bad-option", f"The least probability cannot be {least!r}.", "Give a number from 0 to 1.")
    options = {} if least is None else {"min_probability": least}
    article = with_layer(result, REPLACEMENTS.name, pronouns_only="description" not in kinds, **options)
    rows = [row for row in (article.rows(REPLACEMENTS) if article else ()) if row.kind in kinds]
    # To replace a span with markup inside would lose code, or leave half of a pair of marks.
    content, protected = result.shard.texts[result.index], _mask(result.text, protect)
    spared = {
        row.mention
        for row in rows
        if (row.is_quoted and not quotations)
        or any(protected[row.start : row.end])
        or content.respellings_in(row.start, row.end)
    }
    return [row for row in rows if row.mention not in spared]


def _mask(text: str, spans: Iterable[Sequence[int]]) -> bytearray:
    mask = bytearray(len(text))
    for span in spans:
        try:
            start, end = (span.start, span.end) if hasattr(span, "end") else span  # type: ignore[attr-defined]
            is_valid = 0 <= start <= end <= len(text)
        except (TypeError, ValueError):
            is_valid = False
        if not is_valid:
            problem = f"{span!r} is no span of the text, which has {len(text)} characters."
            raise UsageError("bad-span", problem, "Give `protect` a list of (start, end) offsets.")
        mask[start:end] = b"\1" * (end - start)
    return mask


def _apart(rows: Iterable[Rewording]) -> Iterator[Rewording]:
    end = 0
    for row in rows:
        if row.start >= end:
            end = row.end
            yield row


def _applied(text: str, replacements: Iterable[Replacement | Rewording], start: int, end: int) -> str:
    parts: list[str] = []
    for each in replacements:
        parts += text[start : each.start], each.text
        start = each.end
    return "".join(parts) + text[start:end]

"""The four ways to pair response mentions with key mentions. Each returns {key position: response position}."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from operator import itemgetter
from typing import Literal

from ..layers.marked import MarkedDocument, Mention, Span
from .assignment import best_pairing
from .trimming import trim

Matching = Literal["min", "exact", "partial", "head"]
Mentions = Sequence[Mention]
Pairs = dict[int, int]

extent = itemgetter(*map(Mention._fields.index, ("start", "end", "gaps")))
"""What two mentions must share to be the same."""

_WORD = re.compile(r"\w+|[^\w\s]")


def match_exact(document: MarkedDocument, key: Mentions, response: Mentions) -> Pairs:
    places = dict(zip(map(extent, response), range(len(response)), strict=True))
    return {k: r for k, r in enumerate(map(places.get, map(extent, key))) if r is not None}


def match_min(document: MarkedDocument, key: Mentions, response: Mentions) -> Pairs:
    """MUC's rule: the response covers a `MIN` and stays inside the key's span. The closest in length go first."""
    text = document.text
    outer = [trim(text, mention.start, mention.end) for mention in key]
    inner = [trim(text, mention.start, mention.end) for mention in response]
    cores = [_cores(text, mention) for mention in key]
    candidates = sorted(
        (_length(outer[k]) - _length(inner[r]), key[k].start, response[r].start, k, r)
        for k, r in _nested(outer, inner)
        if inner[r] == outer[k] or any(_holds(inner[r], core) for core in cores[k])
    )
    pairs: Pairs = {}
    taken: set[int] = set()
    for *_, k, r in candidates:
        if k not in pairs and r not in taken:
            pairs[k] = r
            taken.add(r)
    return pairs


def match_partial(document: MarkedDocument, key: Mentions, response: Mentions) -> Pairs:
    """CorefUD's rule: the response lies within the key mention and contains its head."""
    candidates = [
        (k, r)
        for k, r in _nested([_span(mention) for mention in key], [_span(mention) for mention in response])
        if all(_covers(key[k], part) for part in _parts(response[r]))
        and any(_covers(response[r], core) for core in _cores(document.text, key[k]))
    ]
    return _fullest_pairing(document, key, response, match_exact(document, key, response), candidates)


def match_head(document: MarkedDocument, key: Mentions, response: Mentions) -> Pairs:
    """CorefUD's rule: the heads are the same word. Where a `MIN` stands for the key's head, it holds the other."""
    key_heads = [(core, k) for k, mention in enumerate(key) for core in _cores(document.text, mention)]
    response_heads = [(core, r) for r, mention in enumerate(response) for core in _cores(document.text, mention)]
    nested = _nested([core for core, _ in key_heads], [core for core, _ in response_heads])
    candidates = dict.fromkeys((key_heads[outer][1], response_heads[inner][1]) for outer, inner in nested)
    identical = {k: r for k, r in match_exact(document, key, response).items() if (k, r) in candidates}
    return _fullest_pairing(document, key, response, identical, list(candidates))


MATCHERS: dict[str, Callable[[MarkedDocument, Mentions, Mentions], Pairs]] = {
    "min": match_min,
    "exact": match_exact,
    "partial": match_partial,
    "head": match_head,
}


def _fullest_pairing(
    document: MarkedDocument, key: Mentions, response: Mentions, identical: Pairs, candidates: list[tuple[int, int]]
) -> Pairs:
    """The identical pairs, and those of the rest that cover the largest summed share of key words."""
    starts = [word.start for word in document.words] or [word.start() for word in _WORD.finditer(document.text)]

    def words(mention: Mention) -> set[int]:
        ranges = [range(bisect_left(starts, start), bisect_left(starts, end)) for start, end in _parts(mention)]
        return set().union(*ranges) or {~mention.start}  # A piece of a word counts as a word of its own.

    taken = set(identical.values())
    shares = {
        (k, r): len(words(key[k]) & words(response[r])) / len(words(key[k]))
        for k, r in candidates
        if k not in identical and r not in taken
    }
    return identical | dict(best_pairing(shares))


def _nested(outer: Sequence[Span], inner: Sequence[Span]) -> Iterator[tuple[int, int]]:
    """The positions of every outer span and inner span such that the first holds the second."""
    order = sorted(range(len(inner)), key=inner.__getitem__)
    starts = [inner[position][0] for position in order]
    for k, (start, end) in enumerate(outer):
        for r in order[bisect_left(starts, start) : bisect_left(starts, end)]:
            if inner[r][1] <= end:
                yield k, r


def _cores(text: str, mention: Mention) -> list[Span]:
    """The least that stands for a mention: any of its `MIN` spans, else its head, else all of it."""
    if mention.head and not mention.minimal:
        return [mention.head]
    return [trim(text, *span) for span in mention.minimal or [_span(mention)]]


def _parts(mention: Mention) -> list[Span]:
    edges = [mention.start, *(edge for gap in mention.gaps for edge in gap), mention.end]
    return list(zip(edges[::2], edges[1::2], strict=True))


def _covers(mention: Mention, span: Span) -> bool:
    return any(_holds(part, span) for part in _parts(mention))


def _holds(outer: Span, inner: Span) -> bool:
    return outer[0] <= inner[0] and inner[1] <= outer[1]


def _span(mention: Mention) -> Span:
    return mention.start, mention.end


def _length(span: Span) -> int:
    return span[1] - span[0]

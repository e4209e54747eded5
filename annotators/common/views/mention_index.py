"""Finds the mention that a link's span stands for."""

from collections.abc import Iterator
from functools import cached_property
from operator import attrgetter
from typing import Any

from ....pipeline.layers import Article
from ..schemas.mentions import MENTIONS, Mention
from .shared import shared


class MentionIndex:
    """Links may cite a mention's full span, its minimal span, or the span of the name or date that heads it."""

    def __init__(self, mentions: list[Mention]) -> None:
        self.mentions = mentions
        self._rows = list(range(len(mentions)))  # one object for a number, in all the tables
        self.by_head: dict[int, int] = dict(self._keyed_by("head"))
        """A coordinated phrase shares its head with its first conjunct, which comes later and so wins."""

    def row(self, start: int, end: int) -> int:
        """The mention with this span or minimal span, else one that covers the span and has its head in it, else -1."""
        row = self._by_span.get((start, end))
        if row is not None:
            return row
        for token in range(start, end):
            row = self.by_head.get(token, -1)
            if row >= 0 and self.mentions[row].start <= start and end <= self.mentions[row].end:
                return row
        return -1

    def cited(self, start: int, end: int) -> int:
        """As `row`, but any part of a name stands for that name, as `Prowse` does in `Ida Prowse`."""
        if (row := self.row(start, end)) >= 0:
            return row
        row = self._by_name_word.get(start, -1)
        return row if row >= 0 and end <= self.mentions[row].min_end else -1

    def headed_by(self, token: int) -> int:
        """The mention with this head or this word in its name, or -1. A conjunct comes before its whole phrase."""
        row = self.by_head.get(token)
        return self._by_name_word.get(token, -1) if row is None else row

    def _keyed_by(self, *fields: str) -> Iterator[tuple[Any, int]]:
        return zip(map(attrgetter(*fields), self.mentions), self._rows, strict=True)

    @cached_property
    def _by_span(self) -> dict[tuple[int, int], int]:
        rows = dict(self._keyed_by("min_start", "min_end"))
        rows.update(self._keyed_by("start", "end"))
        return rows

    @cached_property
    def _by_name_word(self) -> dict[int, int]:
        names = ((row, mention) for row, mention in enumerate(self.mentions) if mention.kind == "name")
        return {token: row for row, mention in names for token in range(mention.min_start, mention.min_end)}


@shared(MENTIONS)
def mention_index(article: Article) -> MentionIndex:
    return MentionIndex(article.rows(MENTIONS))

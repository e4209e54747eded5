"""Finds the mention that a link's span stands for."""

from collections.abc import Sequence

from .schemas.mentions import Mention


class MentionIndex:
    """Links may cite a mention's full span, its minimal span, or the span of the name or date that heads it."""

    def __init__(self, mentions: Sequence[Mention]) -> None:
        self._mentions = mentions
        self._by_span = {mention[:2]: row for row, mention in enumerate(mentions)}
        # A coordinated phrase shares its head with its first conjunct, which comes later and so wins.
        self._by_head = {mention.head: row for row, mention in enumerate(mentions)}

    def row(self, start: int, end: int) -> int:
        """The mention with this span, else the longest one that covers the span and has its head in it, else -1."""
        row = self._by_span.get((start, end), -1)
        if row < 0:
            for token in range(start, end):
                headed = self._by_head.get(token, -1)
                if headed >= 0 and self._mentions[headed].start <= start and end <= self._mentions[headed].end:
                    return headed
        return row

    def headed_by(self, token: int) -> int:
        """The mention with this head, or -1. Of a coordinated phrase and its first conjunct, the conjunct."""
        return self._by_head.get(token, -1)

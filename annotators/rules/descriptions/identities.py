"""What the earlier link layers already say about who is who."""

from collections.abc import Sequence

from ....pipeline.layers import Article
from ....pipeline.partition import Partition
from ...common.schemas.mentions import PATTERNS, Mention
from ...common.views.mention_index import MentionIndex

_IDENTIFYING = ("name", "money", "number", "date")


class Identities:
    """An entity is identified once it has a name or a value. Whether two names are one is not decided here."""

    def __init__(self, article: Article, mentions: Sequence[Mention]) -> None:
        self._partition = Partition()
        self._identified = {row for row, mention in enumerate(mentions) if mention.kind in _IDENTIFYING}
        self._labels: dict[int, frozenset[str]] = {}
        index = MentionIndex(mentions)
        for link in article.rows(PATTERNS) if PATTERNS in article else ():
            rows = index.row(*link[:2]), index.row(*link[2:4])
            if link.verdict in ("link", "evidence") and -1 not in rows:
                self.join(*rows)

    def join(self, one: int, other: int) -> None:
        identified = self._is_identified(one) or self._is_identified(other)
        labels = self._labels_of(one) or self._labels_of(other)
        self._partition.join(one, other)
        self.label(one, labels)
        if identified:
            self._identified.add(self._partition.find(one))

    def are_both_identified(self, one: int, other: int) -> bool:
        return self._is_identified(one) and self._is_identified(other)

    def label(self, row: int, names: frozenset[str]) -> None:
        if names:
            self._labels[self._partition.find(row)] = names

    def have_rival_labels(self, one: int, other: int) -> bool:
        """Once `the offer` is `the Tarvell offer`, it is not `the Halvex offer`."""
        mine, theirs = self._labels_of(one), self._labels_of(other)
        return bool(mine and theirs) and mine.isdisjoint(theirs)

    def _labels_of(self, row: int) -> frozenset[str]:
        return self._labels.get(self._partition.find(row), frozenset())

    def _is_identified(self, row: int) -> bool:
        return self._partition.find(row) in self._identified

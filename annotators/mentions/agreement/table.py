"""A shard's mentions, with the weights found for them so far."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from ....pipeline.layers import TOKENS, Layer, Shard, Strings
from ...common.schemas.agreement import AGREEMENT, Agreement
from ...common.schemas.entities import ENTITIES
from ...common.schemas.mentions import MENTIONS
from ...common.schemas.tags import PLURAL_TAGS, POS
from ...common.views.sentences import sentence_bounds
from .words import HEAD_KINDS, head_weights


class Table:
    """Mention `i` has the weights `distinct[choice[i]]`. At first they are those of its head word."""

    def __init__(self, shard: Shard) -> None:
        self.shard = shard
        self.forms, self.tags = shard.strings(TOKENS, "form"), shard.strings(POS, "tag")
        self.words = self.forms.tolist()
        self.starts, self.ends, self.heads, self.min_starts, self.min_ends = (
            shard.array(MENTIONS, column) for column in ("start", "end", "head", "min_start", "min_end")
        )
        self.names = shard.array(MENTIONS, "name") if ENTITIES in shard else np.full(len(self.heads), -1)
        self.kinds = shard.strings(MENTIONS, "kind")
        self.distinct: list[Agreement] = []
        self.choice = self._by_head()

    def __getitem__(self, row: int) -> Agreement:
        return self.distinct[self.choice[row]]

    def __setitem__(self, row: int, weights: Agreement) -> None:
        self.choice[row] = len(self.distinct)
        self.distinct.append(weights)

    def rows(self, chosen: NDArray[np.bool_], *columns: NDArray[np.integer]) -> Iterable[tuple[int, ...]]:
        """Each chosen row, with its values in these columns."""
        return zip(np.flatnonzero(chosen).tolist(), *(column[chosen].tolist() for column in columns), strict=True)

    def followed_by(self, is_wanted: NDArray[np.bool_], ends: NDArray[np.integer]) -> NDArray[np.bool_]:
        """For each span's end, whether the sentence goes on there with a wanted token."""
        wanted = np.append(is_wanted, False)
        wanted[sentence_bounds(self.shard)] = False
        return wanted[ends]

    def layer(self) -> Layer:
        *weights, sources = list(zip(*self.distinct, strict=True)) or [()] * len(Agreement._fields)
        columns = dict(zip(Agreement._fields, np.array(weights, np.float32)[:, self.choice], strict=False))
        return self.shard.layer(AGREEMENT, **columns, source=Strings.of(sources)[self.choice])

    def _by_head(self) -> NDArray[np.int64]:
        kinds = self.kinds.map(_kind_number, np.int64)
        is_name = self.kinds.among("name")
        if ENTITIES in self.shard:
            typed = is_name & (self.names >= 0)
            kinds[typed] = self.shard.strings(ENTITIES, "type").map(_kind_number, np.int64)[self.names[typed]]
        heads = np.where(is_name, self.min_ends - 1, self.heads)
        is_plural = self.tags[heads].among(*PLURAL_TAGS)
        keys = (self.forms.codes[heads] * np.int64(len(HEAD_KINDS)) + kinds) * 2 + is_plural
        keys, choice = np.unique(keys, return_inverse=True)
        codes, kinds = np.divmod(keys // 2, len(HEAD_KINDS))
        forms = map(self.forms.values.__getitem__, codes.tolist())
        self.distinct += map(head_weights, map(HEAD_KINDS.__getitem__, kinds.tolist()), forms, (keys % 2 == 1).tolist())
        return choice


def _kind_number(kind: str) -> int:
    """People and coordinations get their own weights later."""
    return HEAD_KINDS.index({"name": "other", "person": "corporation", "coordination": "nominal"}.get(kind, kind))

"""Makes spans nest, so that they can be written as tags."""

from collections.abc import Iterable
from heapq import heapify, heappop, heappush

from ....pipeline.layers import ChainMention


def nested(mentions: Iterable[ChainMention], may_shrink: bool = True) -> list[ChainMention]:
    """The mentions in text order, with no two alike or crossing.

    One that clashes with an earlier mention shrinks to its minimal span, and is dropped if that does not help.
    """
    waiting = [(mention.start, -mention.end, mention) for mention in mentions]
    heapify(waiting)
    kept: list[ChainMention] = []
    still_open: list[ChainMention] = []
    while waiting:
        mention = heappop(waiting)[2]
        while still_open and still_open[-1].end <= mention.start:
            still_open.pop()
        if not still_open or (mention.end <= still_open[-1].end and mention[:2] != still_open[-1][:2]):
            still_open.append(mention)
            kept.append(mention)
        elif may_shrink and mention[:2] != mention[2:4]:
            least = mention._replace(start=mention.min_start, end=mention.min_end)
            heappush(waiting, (least.start, -least.end, least))
    return kept

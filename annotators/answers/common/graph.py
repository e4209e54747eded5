"""How sure it is that two mentions of a chain are one entity, over all the links between them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from heapq import heapify, heappop, heappush
from typing import NamedTuple

from ....pipeline.layers import Schema


class ChainLink(NamedTuple):
    """Its ends are rows of `chains`. Higher numbers stand for mentions that hold a chain together unprinted."""

    mention: int
    antecedent: int
    probability: float


class Route(NamedTuple):
    probability: float
    source: int


CHAIN_LINKS = Schema("chain_links", ChainLink)


class Graph:
    def __init__(self, links: Iterable[ChainLink]) -> None:
        self._neighbours: dict[int, list[tuple[int, float]]] = defaultdict(list)
        for mention, antecedent, probability in links:
            self._neighbours[mention].append((antecedent, probability))
            self._neighbours[antecedent].append((mention, probability))

    def routes(self, sources: Mapping[int, float]) -> dict[int, Route]:
        """For each mention, the source that it is surest to be. A route's probability is the product of its links'."""
        waiting = [(-probability, 0, source, source) for source, probability in sources.items()]
        heapify(waiting)
        found: dict[int, Route] = {}
        while waiting:
            doubt, steps, mention, source = heappop(waiting)
            if mention not in found:
                found[mention] = Route(-doubt, source)
                for other, probability in self._neighbours.get(mention, ()):
                    if other not in found:
                        heappush(waiting, (doubt * probability, steps + 1, other, source))
        return found

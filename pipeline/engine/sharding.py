"""Cuts a stream of articles into shards."""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")
MEAN_CHARACTERS = 250_000
MOST_CHARACTERS = 600_000
# Short articles count as this long, which also bounds the number of articles in a shard.
LEAST_WEIGHT = 200


def shards(articles: Iterable[Item], name_and_size: Callable[[Item], tuple[str, int]]) -> Iterator[list[Item]]:
    """An article ends a shard by a lottery on its name, with odds that follow its size.

    So the cuts do not depend on the workers or on earlier articles, and adding or editing one leaves them in place.
    """
    shard: list[Item] = []
    total = 0
    for article in articles:
        name, size = name_and_size(article)
        weight = max(size, LEAST_WEIGHT)
        shard.append(article)
        total += weight
        if _ticket(name) < weight / MEAN_CHARACTERS or total >= MOST_CHARACTERS:
            yield shard
            shard, total = [], 0
    if shard:
        yield shard


def _ticket(name: str) -> float:
    return int.from_bytes(hashlib.blake2b(name.encode("utf-8", "surrogatepass"), digest_size=8).digest()) / 2**64

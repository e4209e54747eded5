"""Leaving out the marks in elements such as `DD`."""

import re
from bisect import bisect_right
from collections.abc import Callable, Sequence

from ..layers.marked import Mention, Span


def outside_zones(text: str, mentions: Sequence[Mention], zones: Sequence[str]) -> Sequence[Mention]:
    """The mentions that start in none of these elements. The rest of each chain stays joined."""
    if not zones:
        return mentions
    is_inside = zone_test(text, zones)
    return [mention for mention in mentions if not is_inside(mention.start)]


def zone_test(text: str, zones: Sequence[str]) -> Callable[[int], bool]:
    """A test of whether an offset lies in one of these elements."""
    edges_by_zone = [[edge for element in _elements(text, zone) for edge in element] for zone in zones]
    return lambda offset: any(bisect_right(edges, offset) % 2 for edges in edges_by_zone)


def has_zone(text: str, zone: str) -> bool:
    return bool(_elements(text, zone))


def _elements(text: str, zone: str) -> list[Span]:
    """An element that is never closed runs to the end of the article."""
    name = re.escape(zone)
    element = rf"<{name}(?:\s[^<>]*)?(?<!/)>.*?(?:</{name}\s*>|\Z)"
    return [found.span() for found in re.finditer(element, text, re.IGNORECASE | re.DOTALL)]

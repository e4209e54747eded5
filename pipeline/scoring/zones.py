"""Leaving out the marks in elements such as `DD`."""

import re
from bisect import bisect_left
from collections.abc import Sequence

from ..formats.marked import Mention, Span


def outside_zones(text: str, mentions: Sequence[Mention], zones: Sequence[str]) -> Sequence[Mention]:
    """The mentions that start in none of these elements. The rest of each chain stays joined."""
    for zone in zones:
        edges = [edge for element in _elements(text, zone) for edge in element]
        mentions = [mention for mention in mentions if bisect_left(edges, mention.start + 1) % 2 == 0]
    return mentions


def has_zone(text: str, zone: str) -> bool:
    return bool(_elements(text, zone))


def _elements(text: str, zone: str) -> list[Span]:
    """An element that is never closed runs to the end of the article."""
    name = re.escape(zone)
    element = rf"<{name}(?:\s[^<>]*)?(?<!/)>.*?(?:</{name}\s*>|\Z)"
    return [found.span() for found in re.finditer(element, text, re.IGNORECASE | re.DOTALL)]

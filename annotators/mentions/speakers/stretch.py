"""What each way of finding speakers gives."""

from typing import NamedTuple


class Stretch(NamedTuple):
    """One speaker's words, in characters."""

    start: int
    end: int
    name: str
    rule: str
    label: tuple[int, int] | None = None
    """Where the text names the speaker."""
    stranger: int = -1
    """For want of a name, a number that the stretches of one speaker share."""


def overlaid(below: list[Stretch], above: list[Stretch]) -> list[Stretch]:
    """All of `above`, and what it leaves of `below`. Each list is in text order."""
    left, covering = [], iter(above)
    cover = next(covering, None)
    for each in below:
        start = each.start
        while cover and cover.start < each.end:
            left.append(each._replace(start=start, end=cover.start))
            start = max(start, cover.end)
            if cover.end > each.end:
                break
            cover = next(covering, None)
        left.append(each._replace(start=start))
    return sorted((each for each in (*left, *above) if each.start < each.end), key=lambda each: each.start)

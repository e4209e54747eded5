"""Elements that interrupt a sentence: citation marks, notes, and readings that an editor has replaced."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence

from ..markup import Tag, tags_named
from .dialects import Cut
from .readable import Stretch

Span = tuple[int, int]


def cut_elements(source: str, rules: Mapping[str, Cut]) -> tuple[dict[int, int], list[Span]]:
    """The end of each by its start, and the content of those that are notes. One that is never closed stays."""
    cuts: dict[int, int] = {}
    notes: list[Span] = []
    around: list[Tag] = []
    for tag in tags_named(source, frozenset(name for path in rules for name in path.split("/"))) if rules else ():
        if tag.kind == "open":
            around.append(tag)
        elif tag.kind == "empty" or (around and around[-1].name == tag.name):
            opening = tag if tag.kind == "empty" else around.pop()
            rule = rules.get(tag.name) or (rules.get(f"{around[-1].name}/{tag.name}") if around else None)
            if rule and (not rule.only_if or rule.only_if.match(source, opening.start)):
                cuts[opening.start] = tag.end
                if rule.is_note:
                    notes += [(opening.end, tag.start)] if opening is not tag else []
                while not rule.is_note and notes and notes[-1][0] > opening.start:
                    notes.pop()
    return cuts, sorted(notes)


def outside(cuts: Mapping[int, int], tags: Iterable[Tag]) -> Iterator[Tag]:
    spans = iter(sorted(cuts.items()))
    following, cut_until = next(spans, None), 0
    for tag in tags:
        while following and following[0] <= tag.start:
            cut_until, following = max(cut_until, following[1]), next(spans, None)
        if tag.start >= cut_until:
            yield tag


def notes_in(stretches: Sequence[Stretch], notes: Iterable[Span]) -> Iterator[Stretch]:
    """The notes of the annotated text, and not of the header."""
    for start, end in notes:
        before = bisect_right(stretches, start, key=lambda stretch: stretch.start)
        if before and start < stretches[before - 1].end:
            yield Stretch(start, end, "P", "body")

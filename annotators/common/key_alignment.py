"""Finds the predicted mention that stands for each mention of a key."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator

from ...pipeline.layers import TOKENS, Article
from .keys import Key, KeyMention
from .schemas.mentions import MENTIONS, Mention
from .schemas.parse import PARSE


def align_key(article: Article, key: Key) -> dict[int, tuple[KeyMention, int, int]]:
    """For rows of `mentions`, the key's mention with its span in tokens. The closest spans are paired first."""
    starts, ends = article.column(TOKENS, "start"), article.column(TOKENS, "end")
    mentions, governors = article.rows(MENTIONS), article.column(PARSE, "head")
    by_head = sorted(range(len(mentions)), key=lambda row: mentions[row].head)
    heads = [mentions[row].head for row in by_head]

    def tokens(start: int, end: int) -> tuple[int, int]:
        return bisect_right(ends, start), bisect_left(starts, end)

    def offers() -> Iterator[tuple[float, int, int, int, int]]:
        for number, marked in enumerate(key.mentions):
            start, end = tokens(marked.start, marked.end)
            cores = [tokens(*core) for core in marked.minimal]
            for row in by_head[bisect_left(heads, start) : bisect_left(heads, end)]:
                mention = mentions[row]
                is_top = not start <= governors[mention.head] < end
                if closeness := _closeness(mention, start, end, cores, is_top):
                    yield -closeness, number, row, start, end

    aligned: dict[int, tuple[KeyMention, int, int]] = {}
    taken: set[int] = set()
    for _, number, row, start, end in sorted(offers()):
        if number not in taken and row not in aligned:
            aligned[row] = key.mentions[number], start, end
            taken.add(number)
    return aligned


def _closeness(mention: Mention, start: int, end: int, cores: list[tuple[int, int]], is_top: bool) -> float:
    """0 where the two are different phrases."""
    is_same = (start, end) in (mention[:2], mention[2:4])
    has_head = any(low < mention.min_end and mention.min_start < high for low, high in cores) if cores else is_top
    if not is_same and (not has_head or (mention.kind == "coordination" and mention.min_end > end)):
        return 0
    return (min(end, mention.end) - max(start, mention.start)) / (max(end, mention.end) - min(start, mention.start))

"""Says what a key holds of each predicted mention, and leaves unknown what its corpus does not annotate."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ....pipeline.layers import TOKENS, Article
from ....pipeline.layers.layer import Array
from ...common.schemas.mentions import MENTIONS, Mention
from ...common.schemas.parse import PARSE
from .candidates import Candidates
from .keys import Key, KeyMention

UNKNOWN = -1


class Truth(NamedTuple):
    """A row for each mention of an article."""

    chains: Array
    """One in no chain has a number of its own, or `UNKNOWN` where the key is silent."""
    is_anaphor: Array
    """Whether the key says what it refers back to."""
    spans: Array
    """Its true start and end, or `UNKNOWN`."""


def truth_of(candidates: Candidates, key: Key) -> Truth:
    scene, coverage, count = candidates.scene, key.coverage, len(candidates)
    numbers, sizes = dict[int, int](), Counter(each.chain for each in key.mentions)
    chains, spans = np.full(count, UNKNOWN), np.full((count, 2), UNKNOWN)
    for row, (mention, start, end) in align_key(scene.article, key).items():
        chains[row] = numbers.setdefault(mention.chain, len(numbers))
        if coverage.has_whole_phrases and (sizes[mention.chain] > 1 or not coverage.is_complete):
            spans[row] = start, end + (coverage.scheme == "other" and scene.syntax.tags[end : end + 1] == ["POS"])
    is_anaphor = np.ones(count, bool)
    if coverage.links_only_pronouns:
        chains, is_anaphor = _with_namesakes(chains, candidates), np.isin(np.arange(count), list(scene.pronouns))
    if coverage.is_complete:
        is_silent = _in_unmarked_date_field(candidates, chains)
        if not coverage.links_kinds:
            is_kind = np.array(list(map(_names_a_kind, scene.mentions)), bool)
            is_silent, is_anaphor = is_silent | is_kind, ~is_kind
        chains = np.where((chains == UNKNOWN) & ~is_silent, len(numbers) + np.arange(count), chains)
    elif not coverage.links_attributes:
        chains[[bool(mention.role) for mention in scene.mentions]] = UNKNOWN
    return Truth(chains, is_anaphor & (chains != UNKNOWN), spans)


def _names_a_kind(mention: Mention) -> bool:
    return mention.kind == "nominal" and not mention.role and mention.determiner == "none"


def _in_unmarked_date_field(candidates: Candidates, chains: Array) -> Array:
    scene = candidates.scene
    in_field = np.array([scene.zones[sentence] == "date" for sentence in scene.sentences], bool)
    return in_field & (chains[in_field] == UNKNOWN).all()


def _with_namesakes(chains: Array, candidates: Candidates) -> Array:
    """Where only one use of a name is marked, what holds for it holds for the others."""
    marked = {
        name: chain for name, chain in zip(candidates.namesakes, chains.tolist(), strict=True) if chain != UNKNOWN
    }
    return np.where(chains == UNKNOWN, [marked.get(name, UNKNOWN) for name in candidates.namesakes], chains)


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
    is_same = (start, end) in ((mention.start, mention.end), (mention.min_start, mention.min_end))
    has_head = any(low < mention.min_end and mention.min_start < high for low, high in cores) if cores else is_top
    if not is_same and (not has_head or (mention.kind == "coordination" and mention.min_end > end)):
        return 0
    return (min(end, mention.end) - max(start, mention.start)) / (max(end, mention.end) - min(start, mention.start))

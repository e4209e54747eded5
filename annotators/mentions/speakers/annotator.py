"""The `speakers` layer: the turns that the file states, and those that the layout of the text shows."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import pairwise

from ....pipeline.layers import TOKENS, Article, ArticleAnnotator
from ....pipeline.layers.text import StatedSpeaker
from ...common.schemas.discourse import SPEAKERS, Turn
from ...common.schemas.entities import ENTITIES
from ...common.vocabulary.gazetteers import honorific_sex
from .labels import ROLES, labelled_turns
from .replies import reply_turns
from .stretch import Stretch, overlaid

_NAME_WORD = re.compile(r"[^\s_,]+")
_AFTER_LABEL = 8
"""Characters of punctuation and space."""


class Speakers(ArticleAnnotator):
    writes = SPEAKERS
    reads = (TOKENS,)
    may_read = (ENTITIES,)

    def annotate_article(self, article: Article) -> Iterator[Turn]:
        content = article.shard.texts[article.index]
        text = article.text.replace("\r\n", " \n").replace("\r", "\n")
        stretches = [_stated(text, each) for each in content.speakers]
        if not content.given:
            stretches = stretches or labelled_turns(text, _People(article).is_named_in)
            stretches = overlaid(stretches, reply_turns(text, article.paragraphs, has_sender=bool(stretches)))
        starts = article.column(TOKENS, "start") if stretches else []
        for stretch, speaker in zip(stretches, _numbered(stretches), strict=True):
            start, end = bisect_left(starts, stretch.start), bisect_left(starts, stretch.end)
            label = _tokens_of(stretch.label, starts) if stretch.label else (-1, -1)
            if start < end:
                yield Turn(start, end, speaker, stretch.name, *label, stretch.rule)


def _tokens_of(span: tuple[int, int], starts: Sequence[int]) -> tuple[int, int]:
    start, end = max(bisect_right(starts, span[0]) - 1, 0), bisect_left(starts, span[1])
    return (start, end) if start < end else (-1, -1)


def _stated(text: str, speaker: StatedSpeaker) -> Stretch:
    """The name may stand just above the turn."""
    start, end, name = speaker
    at = text.rfind(name, max(start - len(name) - _AFTER_LABEL, 0), start) if name else -1
    is_label = at >= 0 and not text[at + len(name) : start].strip(":. \n") and text[at - 1 : at] in ("", "\n")
    return Stretch(
        start,
        end,
        name.replace("_", " ") if " " not in name and "@" not in name else name,
        "stated",
        (at, at + len(name)) if is_label else None,
        start,
    )


class _People:
    def __init__(self, article: Article) -> None:
        self._article = article
        self._spans: list[tuple[int, int]] | None = None

    def is_named_in(self, start: int, end: int) -> bool:
        if self._spans is None:
            article = self._article
            starts, ends = article.column(TOKENS, "start"), article.column(TOKENS, "end")
            names = article.rows(ENTITIES) if ENTITIES in article else []
            self._spans = [(starts[name.start], ends[name.end - 1]) for name in names if name.type == "person"]
        before = bisect_left(self._spans, (end,))
        return before > 0 and self._spans[before - 1][1] > start


def _numbered(stretches: Sequence[Stretch]) -> list[int]:
    """One number for each name. `MR. ADLER` is `JOHN ADLER` if no other Adler speaks, and neither answers the other."""
    names = [tuple(_NAME_WORD.findall(ROLES.get(each.name.lower(), each.name).casefold())) for each in stretches]
    neighbours = set(map(frozenset, pairwise(names)))
    by_word: dict[str, list[tuple[str, ...]]] = defaultdict(list)
    for name in dict.fromkeys(names):
        for word in set(name):
            by_word[word].append(name)
    same: dict[tuple[str, ...], tuple[str, ...]] = {}
    for name in dict.fromkeys(names):
        bare = name[1:] if len(name) == 2 and honorific_sex([name[0].title()]) else name
        if len(bare) == 1 and len(namesakes := by_word[bare[0]]) == 2:
            [other] = [each for each in namesakes if each != name]
            is_fuller = len(other) > 1 and "".join(other).isalpha() and not honorific_sex([other[0].title()])
            if is_fuller and frozenset((name, other)) not in neighbours:
                same[name] = other
    numbers: dict[Hashable, int] = {}
    keys = (same.get(name, name) or each.stranger for name, each in zip(names, stretches, strict=True))
    return [numbers.setdefault(key, len(numbers)) for key in keys]

"""In a dateline, brackets hold the source or the country, and never another name of the town: `MOSCOW (AP) -`."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence

from ....pipeline.layers import SENTENCES, TOKENS, Article, Link
from ...common.schemas.entities import ENTITIES

_ENDINGS = frozenset({"_", "-", "--", "—", "–", "]"})
_MOST_TOKENS = 30


def dateline_vetoes(article: Article, forms: Sequence[str], tags: Sequence[str]) -> Iterator[Link]:
    starts, ends = article.column(ENTITIES, "start"), article.column(ENTITIES, "end")
    bracketed = [row for row, start in enumerate(starts) if start and forms[start - 1] in ("(", "[")]
    if not bracketed:
        return
    sentences, zones = article.column(TOKENS, "sentence"), article.column(SENTENCES, "zone")
    types = article.column(ENTITIES, "type")
    for row in bracketed:
        start, end, sentence = starts[row], ends[row], sentences[starts[row]]
        first, last = bisect_left(sentences, sentence), bisect_right(sentences, sentence) - 1
        if last - first >= _MOST_TOKENS or any(tag.startswith("VB") for tag in tags[first:start]):
            continue
        if zones[sentence] == "dateline" or forms[last] in _ENDINGS:
            for other in range(bisect_left(starts, first), row):
                if types[other] == "place" and forms[start:end] != forms[starts[other] : ends[other]]:
                    yield Link(start, end, starts[other], ends[other], "dateline-source", "veto", forms[start])

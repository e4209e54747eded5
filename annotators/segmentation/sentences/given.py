"""The sentences that came with an article."""

from bisect import bisect_right
from collections.abc import Iterator

from ....pipeline.layers import SENTENCES, ArticleText, Layer, Sentence, Shard
from .layout import paragraph_zones


def given_sentences(shard: Shard) -> Layer:
    return Layer.from_rows(SENTENCES, map(_rows, shard.texts))


def _rows(article: ArticleText) -> Iterator[Sentence]:
    assert article.given
    words, starts = article.given.words, [paragraph.start for paragraph in article.paragraphs]
    zones = paragraph_zones(article)
    for first, stop in article.given.sentences:
        paragraph = bisect_right(starts, words[first].start) - 1
        yield Sentence(words[first].start, words[stop - 1].end, paragraph, zones[paragraph])

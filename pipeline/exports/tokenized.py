"""An article as sentences of tokens with bracketed mentions, which is how the column formats see it."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import groupby

from ..layers import CHAINS, TOKENS, Article, ChainMention
from ..results import ArticleResult

Label = Callable[[ChainMention], str]


class Tokenized:
    def __init__(self, article: ArticleResult) -> None:
        self.article = article
        self.starts, self.ends = article.column(TOKENS.name, "start"), article.column(TOKENS.name, "end")
        self.words = [
            "".join(article.shard.texts[article.index].reading(start, end).split())
            for start, end in zip(self.starts, self.ends, strict=True)
        ]
        self.sentence_of = article.column(TOKENS.name, "sentence")
        self.sentences = [list(tokens) for _, tokens in groupby(range(len(self.words)), self.sentence_of.__getitem__)]
        self.mentions = Article(article.shard, article.index).rows(CHAINS)

    def column(self, layer: str, name: str) -> list[str]:
        """A value for each token; all empty where the article lacks the layer."""
        values = self.article.column(layer, name) if layer in self.article.shard.layers else []
        return values or [""] * len(self.words)

    def speakers(self) -> list[str]:
        """For each token, the speaker that the input stated, if it did."""
        names = [""] * len(self.words)
        for start, end, name in self.article.shard.texts[self.article.index].speakers:
            first, stop = bisect_left(self.starts, start), bisect_left(self.starts, end)
            names[first:stop] = [" ".join(name.split())] * (stop - first)
        return names


def given_mentions(article: ArticleResult) -> list[ChainMention]:
    """The mentions, counted in the words of the input file, whichever tokenizer ran."""
    given = article.shard.texts[article.index].given
    assert given
    starts, ends = [word.start for word in given.words], [word.end for word in given.words]
    mentions: dict[tuple[int, int], ChainMention] = {}
    for each in article.mentions:
        span, head = (bisect_right(ends, each.start), bisect_left(starts, each.end)), bisect_right(ends, each.head[0])
        mentions.setdefault(span, ChainMention(*span, *span, each.chain, type=each.type, head=head))
    return list(mentions.values())


def brackets(mentions: Iterable[ChainMention], opening: Label, closing: Label) -> dict[int, list[str]]:
    """For each token, the marks of the mentions that start or end there, in the order that CorefUD prescribes."""
    marks: dict[int, list[str]] = defaultdict(list)
    outer_first = sorted(mentions, key=lambda mention: (mention.start, -mention.end))
    longer = [mention for mention in outer_first if mention.end - mention.start > 1]
    for mention in reversed(longer):
        marks[mention.end - 1].append(f"{closing(mention)})")
    for mention in longer:
        marks[mention.start].append(f"({opening(mention)}")
    opened = {mention.start for mention in longer}
    for mention in (mention for mention in outer_first if mention.end - mention.start == 1):
        own = marks[mention.start]
        own.insert(len(own) if mention.start in opened else 0, f"({opening(mention)})")
    return marks

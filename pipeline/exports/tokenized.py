"""An article as sentences of tokens with bracketed mentions, which is how the column formats see it."""

from collections import defaultdict
from collections.abc import Callable
from itertools import groupby

from ..layers import CHAINS, TOKENS, Article, ChainMention
from ..results import ArticleResult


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

    def brackets(
        self, opening: Callable[[ChainMention], str], closing: Callable[[ChainMention], str]
    ) -> dict[int, list[str]]:
        """For each token, the marks of the mentions that start or end there, nested properly."""
        marks: dict[int, list[str]] = defaultdict(list)
        outer_first = sorted(self.mentions, key=lambda mention: (mention.start, -mention.end))
        for mention in outer_first:
            marks[mention.start].append(f"({opening(mention)}{')' * (mention.end - mention.start == 1)}")
        for mention in reversed(outer_first):
            if mention.end - mention.start > 1:
                marks[mention.end - 1].append(f"{closing(mention)})")
        return marks

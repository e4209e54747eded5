"""The annotation that came with an article, for the annotators that supply it as a layer."""

from collections.abc import Callable

import numpy as np

from ....pipeline.errors import LayerError
from ....pipeline.layers import TOKENS, Article, Layer, Shard
from ....pipeline.layers.text import Given


def kept_or_found(shard: Shard, keep: Callable[[Shard], Layer], find: Callable[[Shard], Layer]) -> Layer:
    """One layer, by `keep` for the articles that came with their own tokens and by `find` for the others."""
    own = [index for index, text in enumerate(shard.texts) if text.given]
    others = [index for index, text in enumerate(shard.texts) if not text.given]
    if not (own and others):
        return keep(shard) if own else find(shard)
    joined = Layer.join([keep(shard.select(own)), find(shard.select(others))])
    return joined.select(np.argsort(own + others).tolist())


def given_annotation(article: Article, what: str) -> Given:
    """Its words are the article's tokens. `what` names the part that is wanted, such as `tags`."""
    given = article.shard.texts[article.index].given
    if given is None:
        raise not_given(what)
    tokens = zip(article.column(TOKENS, "start"), article.column(TOKENS, "end"), strict=True)
    if list(tokens) != [(word.start, word.end) for word in given.words]:
        problem = f"The article's {what} belong to its own tokens, and the `tokens` layer has others."
        raise LayerError("other-tokens", problem, "Use --set tokens=tokens.")
    return given


def not_given(what: str, where: str = "The article") -> LayerError:
    advice = f"Give a CoNLL-2012 or CoNLL-U file with {what} throughout, or leave out given_{what}."
    return LayerError("not-given", f"{where} comes with no {what}.", advice)

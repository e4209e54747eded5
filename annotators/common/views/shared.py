"""Lets the annotators of a shard share the views that they make of its articles."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, TypeVar

from ....pipeline.layers import Article, Layer, Schema

View = TypeVar("View")


def shared(*schemas: Schema[Any]) -> Callable[[Callable[[Article], View]], Callable[[Article], View]]:
    """For a function that reads only these layers, and whose result nobody changes.

    Results are kept until it is called on other layers, which is to say on the next shard.
    """

    def decorate(build: Callable[[Article], View]) -> Callable[[Article], View]:
        @lru_cache(maxsize=1)
        def views_of(*layers: Layer) -> dict[int, View]:
            return {}

        @wraps(build)
        def view(article: Article) -> View:
            views = views_of(*map(article.shard.__getitem__, schemas))
            if article.index not in views:
                views[article.index] = build(article)
            return views[article.index]

        return view

    return decorate

"""Lets the annotators of a shard share the views that they make of it and of its articles."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, TypeVar
from weakref import finalize, ref

from ....pipeline.layers import Article, Layer, Schema, Shard

View = TypeVar("View")


def shared_by_shard(*schemas: Schema[Any]) -> Callable[[Callable[[Shard], View]], Callable[[Shard], View]]:
    """For a function that reads only these layers, and whose result nobody changes.

    The result is kept until the layers are dropped, or the function is called on those of another shard.
    """

    def decorate(build: Callable[[Shard], View]) -> Callable[[Shard], View]:
        @lru_cache(maxsize=1)
        def place_for(*layers: ref[Layer]) -> list[View]:
            finalize(layers[0](), place_for.cache_clear)
            return []

        @wraps(build)
        def view(shard: Shard) -> View:
            place = place_for(*map(ref, map(shard.__getitem__, schemas)))
            if not place:
                place.append(build(shard))
            return place[0]

        return view

    return decorate


def shared(*schemas: Schema[Any]) -> Callable[[Callable[[Article], View]], Callable[[Article], View]]:
    """As `shared_by_shard`, for a function of one article."""

    def decorate(build: Callable[[Article], View]) -> Callable[[Article], View]:
        views_of = shared_by_shard(*schemas)(lambda shard: dict[int, View]())

        @wraps(build)
        def view(article: Article) -> View:
            views = views_of(article.shard)
            if article.index not in views:
                views[article.index] = build(article)
            return views[article.index]

        return view

    return decorate

"""An article's rows of `agreement`."""

from functools import lru_cache

from ....pipeline.layers import Article
from ..schemas.agreement import AGREEMENT, Agreement
from .shared import shared

_interned = lru_cache(maxsize=1 << 12)(Agreement)


@shared(AGREEMENT)
def agreements(article: Article) -> list[Agreement]:
    """Most rows repeat others, and those are one object."""
    return list(map(_interned, *(article.column(AGREEMENT, name) for name in Agreement._fields)))

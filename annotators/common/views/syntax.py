"""An article's dependency trees as plain lists, indexed by token."""

from collections.abc import Container
from functools import lru_cache

from ....pipeline.layers import TOKENS, Article
from ..schemas.parse import PARSE
from ..schemas.tags import POS
from .shared import shared

SYNTAX = (TOKENS, POS, PARSE)
"""The layers that `Syntax` reads."""
_lowered = lru_cache(maxsize=1 << 15)(str.lower)  # one string for a word, however often it comes
_NO_CHILDREN: list[int] = []


@shared(TOKENS, POS)
def _words(article: Article) -> tuple[list[str], list[str], list[str], list[int]]:
    forms = article.column(TOKENS, "form")
    return forms, list(map(_lowered, forms)), article.column(POS, "tag"), article.column(TOKENS, "sentence")


@shared(PARSE)
def _arcs(article: Article) -> tuple[list[int], list[str], list[list[int]]]:
    heads = article.column(PARSE, "head")
    children = [_NO_CHILDREN] * (len(heads) + 1)
    for token, head in enumerate(heads):
        if children[head]:
            children[head].append(token)
        else:
            children[head] = [token]
    return heads, article.column(PARSE, "relation"), children


class Syntax:
    """Other annotators have the same lists, so none may change them.

    `children` has each token's dependents in text order. Its extra last list, `children[-1]`, holds the roots.
    """

    def __init__(self, article: Article) -> None:
        self.forms, self.lower, self.tags, self.sentences = _words(article)
        self.heads, self.relations, self.children = _arcs(article)

    def __len__(self) -> int:
        return len(self.forms)

    def child(self, token: int, relations: Container[str]) -> int:
        """The first dependent with one of these relations, or -1."""
        for child in self.children[token]:
            if self.relations[child] in relations:
                return child
        return -1

    def start(self, token: int) -> int:
        """The first token of the subtree."""
        children = self.children
        while (below := children[token]) and below[0] < token:
            token = below[0]
        return token

    def end(self, token: int) -> int:
        """One past the last token of the subtree."""
        children = self.children
        while (below := children[token]) and below[-1] > token:
            token = below[-1]
        return token + 1

    def head_of(self, start: int, end: int) -> int:
        """The span's first word whose head lies outside it."""
        outside = (token for token in range(start, end) if not start <= self.heads[token] < end)
        return next((token for token in outside if self.relations[token] != "punct"), end - 1)

    def text(self, start: int, end: int) -> str:
        return " ".join(self.forms[start:end])

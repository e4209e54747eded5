"""An article's dependency trees as plain lists, indexed by token."""

from collections.abc import Container
from functools import cached_property

from ....pipeline.layers import TOKENS, Article
from ..schemas.parse import PARSE
from ..schemas.tags import POS

SYNTAX = (TOKENS, POS, PARSE)
"""The layers that `Syntax` reads."""


class Syntax:
    """Anything beyond the five columns is computed on first use."""

    def __init__(self, article: Article) -> None:
        self.forms: list[str] = article.column(TOKENS, "form")
        self.sentences: list[int] = article.column(TOKENS, "sentence")
        self.tags: list[str] = article.column(POS, "tag")
        self.heads: list[int] = article.column(PARSE, "head")
        self.relations: list[str] = article.column(PARSE, "relation")

    def __len__(self) -> int:
        return len(self.forms)

    @cached_property
    def lower(self) -> list[str]:
        lowered = {form: form.lower() for form in set(self.forms)}  # one string for a word, however often it comes
        return list(map(lowered.__getitem__, self.forms))

    @cached_property
    def children(self) -> list[list[int]]:
        """Each token's dependents, in text order. The extra last list, `children[-1]`, holds the roots."""
        children: list[list[int]] = [[] for _ in range(len(self) + 1)]
        for token, head in enumerate(self.heads):
            children[head].append(token)
        return children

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

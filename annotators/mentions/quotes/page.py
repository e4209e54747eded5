"""An article as the rules for quotations and turns see it."""

from bisect import bisect_left, bisect_right
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from ....pipeline.layers import TOKENS, Article
from ...common.schemas.entities import ENTITIES, Name
from ...common.views.syntax import Syntax

FIRST_PERSON = frozenset({"i", "me", "my", "mine", "myself", "we", "us", "our", "ours", "ourselves"})
SECOND_PERSON = frozenset({"you", "your", "yours", "yourself", "yourselves"})
SPEAKER_OR_HEARER = FIRST_PERSON | SECOND_PERSON


class Span(NamedTuple):
    start: int
    end: int


class Page(Syntax):
    def __init__(self, article: Article) -> None:
        super().__init__(article)
        self.article = article
        self.starts: list[int] = article.column(TOKENS, "start")
        self.ends: list[int] = article.column(TOKENS, "end")
        self.paragraph_starts = sorted(
            {0, *(bisect_left(self.starts, each.start) for each in article.paragraphs), len(self)}
        )

    @cached_property
    def paragraphs(self) -> list[Span]:
        return [Span(*pair) for pair in pairwise(self.paragraph_starts)]

    def paragraph(self, token: int) -> int:
        return bisect_right(self.paragraph_starts, token) - 1

    def sentence(self, token: int) -> Span:
        number = self.sentences[token]
        return Span(bisect_left(self.sentences, number), bisect_right(self.sentences, number))

    def spelling(self, token: int) -> str:
        return self.article.text[self.starts[token] : self.ends[token]]

    def pronouns(self, start: int, end: int) -> set[str]:
        """The first- and second-person pronouns in a span. `US` is none."""
        return {form.lower() for form in self.forms[start:end] if form != "US"} & SPEAKER_OR_HEARER

    @cached_property
    def _name_starts(self) -> list[int]:
        return self.article.column(ENTITIES, "title_start") if ENTITIES in self.article else []

    @cached_property
    def _names(self) -> list[Name]:
        return self.article.rows(ENTITIES)

    def name_at(self, token: int) -> Name | None:
        """The name that this token belongs to, or is a title of."""
        row = bisect_right(self._name_starts, token) - 1
        return self._names[row] if row >= 0 and token < self._names[row].end else None

    def is_person(self, token: int) -> bool:
        name = self.name_at(token)
        return name is not None and name.type == "person"

    def people(self, start: int, end: int) -> list[Name]:
        rows = slice(bisect_left(self._name_starts, start), bisect_left(self._name_starts, end))
        return [name for name in self._names[rows] if name.type == "person"] if self._name_starts else []

    def mention_head(self, token: int) -> int:
        """The head of the name that takes in this token, or else the token."""
        name = self.name_at(token)
        return self.head_of(name.title_start, name.end) if name else token

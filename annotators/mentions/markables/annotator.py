"""The `mentions` and `given_mentions` annotators."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Any, NamedTuple

from ....pipeline.layers import Article, ArticleAnnotator, Schema
from ...common.schemas.mentions import GIVEN_COLUMN, MENTIONS, Mention, MentionKind
from ...common.views.given import given_annotation, not_given
from ...common.views.syntax import SYNTAX, Syntax
from .markables import MARKABLE_EXTRAS, find_markables

_COLUMNS = [*Mention.__annotations__.items(), (GIVEN_COLUMN, bool)]
_SCHEMA: Schema[Any] = Schema(MENTIONS.name, NamedTuple("GivenMention", _COLUMNS))  # type: ignore[arg-type]


class RuleMentions(ArticleAnnotator):
    """Every name, date, pronoun and noun, with the phrase that it heads in the parse."""

    writes = MENTIONS
    reads = SYNTAX
    may_read = MARKABLE_EXTRAS

    def annotate_article(self, article: Article) -> list[Mention]:
        return find_markables(article)


class GivenMentions(RuleMentions):
    """The spans that a CoNLL file marks. Each is described as the rules describe the phrase that has its head."""

    writes = _SCHEMA

    def annotate_article(self, article: Article) -> list[Mention]:
        given = given_annotation(article, "mentions")
        if given.mentions is None:
            raise not_given("mentions")
        syntax = Syntax(article)
        found = sorted(super().annotate_article(article), key=lambda mention: mention.head)
        heads = [mention.head for mention in found]
        return [
            _SCHEMA.row(
                *_described(start, end, found[bisect_left(heads, start) : bisect_left(heads, end)], syntax), True
            )
            for start, end in given.mentions
        ]


def _described(start: int, end: int, inside: Sequence[Mention], syntax: Syntax) -> Mention:
    """`inside` holds the mentions that the rules found with a head in the span."""
    fitting = [each for each in inside if each.kind != "coordination" or each.min_end <= end]
    same = [each for each in fitting if each.span == (start, end)]
    tops = [each for each in fitting if not start <= syntax.heads[each.head] < end]
    if candidates := same or [each for each in tops if not each.modifier] or tops[::-1]:
        return _fitted(candidates[0], start, end)
    head = syntax.head_of(start, end)
    kind: MentionKind = "pronoun" if syntax.tags[head].startswith("PRP") else "nominal"
    return Mention(start, end, head, head + 1, head, kind, "definite")


def _fitted(mention: Mention, start: int, end: int) -> Mention:
    """A part of a name does not stand for the name."""
    least = max(mention.min_start, start), min(mention.min_end, end)
    if least[0] >= least[1]:  # The span is only the title before a name.
        least = mention.head, mention.head + 1
    if mention.kind == "name" and least != mention.min_span:
        mention = mention._replace(kind="nominal", name=-1)
    return mention._replace(start=start, end=end, min_start=least[0], min_end=least[1], core_end=-1)

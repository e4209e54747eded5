"""The article and the run that a user's program gets: results, with what it takes the engine or a view to give."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any

from .answers import passages, rewriting
from .answers.entities import Entity, article_entities, run_entities
from .errors import UsageError
from .explanations import Connection, Explainer, Explanation
from .results import ArticleResult, Mention, Span
from .saved_run import SavedRun


class Chain(list[Mention]):
    """A list of mentions, with the `name` and `type` of their entity."""

    article: "AnnotatedArticle"

    @property
    def name(self) -> str:
        return self.article.entity_of(self[0]).name

    @property
    def type(self) -> str:
        return self.article.entity_of(self[0]).type

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy for another process is a plain list, and does not take the shard along."""
        return list, (list(self),)


class AnnotatedArticle(ArticleResult):
    def _repr_html_(self) -> str:
        """In a notebook, the article looks as it does in `mucoref report`."""
        from .reports.html.article import notebook_html

        return notebook_html(self.explainer, self.entities)

    @cached_property
    def chains(self) -> list[Chain]:  # type: ignore[override]
        chains = list(map(Chain, super().chains))
        for chain in chains:
            chain.article = self
        return chains

    @cached_property
    def entities(self) -> list[Entity]:
        """What each chain stands for, and each name that is in none, in order of appearance."""
        return article_entities(self)

    def entity_of(self, mention: Mention) -> Entity:
        return self._entities_by_chain[mention.chain]

    @cached_property
    def _entities_by_chain(self) -> dict[int, Entity]:
        return {chain: entity for entity in self.entities for chain in entity.chains[self.doc]}

    @cached_property
    def quotes(self) -> list[passages.Quotation]:
        """Direct and reported."""
        return passages.quotations(self)

    @cached_property
    def plurals(self) -> list[passages.Plural]:
        """The mentions that stand for several entities, which no chain can hold."""
        return passages.plurals(self)

    def token_span(self, start: int, end: int) -> tuple[int, int]:
        """The tokens that a span of the text touches, counted through the article and half-open."""
        return bisect_right(self._token_offsets[1], start), bisect_left(self._token_offsets[0], end)

    @cached_property
    def _resolution(self) -> rewriting.Resolution:
        return self.resolution()

    def explain(self, mention: Mention | Span) -> Explanation:
        """Its entity, its link with the reason in words, the probability and the nearest rival."""
        return self.explainer.explanation(_checked(mention))

    def connection(self, one: Mention | Span, other: Mention | Span) -> Connection:
        """Why two mentions share a chain, and which link between them is weakest."""
        return self.explainer.connection(_checked(one), _checked(other))

    @cached_property
    def explainer(self) -> Explainer:
        return Explainer(self, {chain: each.name for chain, each in self._entities_by_chain.items()})

    @property
    def resolved(self) -> str:
        """The text with a name in place of each third-person pronoun whose entity is sure enough."""
        return self._resolution.text

    @property
    def replacements(self) -> list[rewriting.Replacement]:
        """Applied to `text`, they give `resolved`."""
        return self._resolution.replacements

    def original_span(self, start: int, end: int) -> tuple[int, int]:
        """Where a span of `resolved` came from in `text`."""
        return self._resolution.original_span(start, end)

    def resolved_text(
        self,
        descriptions: bool = False,
        *,
        min_probability: float | None = None,
        quotations: bool = True,
        speakers: bool = False,
        protect: Iterable[Sequence[int]] = (),
    ) -> str:
        """As `resolved`, with choices.

        `descriptions` replaces phrases such as `the company` too, and `speakers` replaces `I` and `you`.
        `quotations=False` leaves direct speech alone, and `protect` these spans of `text`.
        """
        return rewriting.resolution(self, descriptions, min_probability, quotations, speakers, protect).text

    resolution = rewriting.resolution
    chunks = rewriting.chunks


class Run(SavedRun):
    """A run folder. Iterate over it for its articles in input order, or index it by an article's `doc`."""

    @cached_property
    def entities(self) -> list[Entity]:
        """The named entities, merged across the articles, the most mentioned first."""
        return run_entities(self)

    @cached_property
    def quotes(self) -> list[passages.Quotation]:
        """Direct and reported. Offsets count the source file, as in `chains.jsonl`."""
        return list(passages.run_quotations(self))

    def find(self, name: str) -> list[passages.Passage]:
        """The sentences that mention the entity with this name. Offsets count the source file."""
        return list(passages.sentences_about(self, self.entities, name))

    def __iter__(self) -> Iterator[AnnotatedArticle]:
        return map(_annotated, super().__iter__())

    def __getitem__(self, doc: str) -> AnnotatedArticle:
        return _annotated(super().__getitem__(doc))


def _annotated(result: ArticleResult) -> AnnotatedArticle:
    return AnnotatedArticle(result.doc, result.shard, result.index)


def _checked(mention: Mention | Span) -> Mention | Span:
    if not hasattr(mention, "start"):
        advice = "Give one of `article.mentions`, such as `article.chains[0][1]`."
        raise UsageError("not-mention", f"A mention is needed, not {type(mention).__name__}.", advice)
    return mention

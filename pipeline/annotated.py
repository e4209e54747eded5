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
    """One article with its chains. All offsets are half-open, and count the code points of its `text`."""

    def _repr_html_(self) -> str:
        """In a notebook, the article looks as it does in `mucoref report`."""
        from .reports.html.article import notebook_html

        return notebook_html(self.explainer, self.entities)

    @cached_property
    def chains(self) -> list[Chain]:  # type: ignore[override]
        """The chains. Each is a list of `Mention`, and also has its entity's `name` and `type`."""
        chains = list(map(Chain, super().chains))
        for chain in chains:
            chain.article = self
        return chains

    @cached_property
    def entities(self) -> list[Entity]:
        """An `Entity` for each chain and for each name that is in no chain, in order of appearance."""
        return article_entities(self)

    def entity_of(self, mention: Mention) -> Entity:
        """Finds what a mention stands for.

        Args:
            mention: One of `mentions`.

        Returns:
            The `Entity` of its chain.
        """
        return self._entities_by_chain[mention.chain]

    @cached_property
    def _entities_by_chain(self) -> dict[int, Entity]:
        return {chain: entity for entity in self.entities for chain in entity.chains[self.doc]}

    @cached_property
    def quotes(self) -> list[passages.Quotation]:
        """Each `Quotation`, direct or reported."""
        return passages.quotations(self)

    @cached_property
    def plurals(self) -> list[passages.Plural]:
        """A `Plural` for each mention that stands for several entities, which no chain can hold."""
        return passages.plurals(self)

    def token_span(self, start: int, end: int) -> tuple[int, int]:
        """Turns offsets into token numbers.

        Args:
            start, end: A span of `text`.

        Returns:
            The half-open range of the tokens that it touches, counted through the article.
        """
        return bisect_right(self._token_offsets[1], start), bisect_left(self._token_offsets[0], end)

    @cached_property
    def _resolution(self) -> rewriting.Resolution:
        return self.resolution()

    def explain(self, mention: Mention | Span) -> Explanation:
        """Says why a mention is in its chain, or in none.

        Args:
            mention: One of `mentions`, or an end of one of `links`.

        Returns:
            An `Explanation`.
        """
        return self.explainer.explanation(_checked(mention))

    def connection(self, one: Mention | Span, other: Mention | Span) -> Connection:
        """Says why two mentions share a chain, or why they do not.

        Args:
            one, other: Two mentions, as for `explain`.

        Returns:
            A `Connection`.
        """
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
        """Each `Replacement` that turns `text` into `resolved`."""
        return self._resolution.replacements

    def original_span(self, start: int, end: int) -> tuple[int, int]:
        """Leads from the resolved text back to the original.

        Args:
            start, end: A span of `resolved`.

        Returns:
            The start and end of the span of `text` that it came from.
        """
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
        """Makes the resolved text, with a choice of what is replaced.

        Args:
            descriptions: Also replace phrases such as `the company`. Appositives and predicates stay.
            min_probability: Leave a mention whose entity is less likely than this. `None` means 0.7.
            quotations: Replace inside direct speech.
            speakers: Also replace `I` and `you`. In a dialogue, `you` is named only between two speakers.
            protect: Spans of `text`, as `(start, end)`, to leave alone.

        Returns:
            The text.
        """
        return rewriting.resolution(self, descriptions, min_probability, quotations, speakers, protect).text

    resolution = rewriting.resolution
    chunks = rewriting.chunks


class Run(SavedRun):
    """A finished run folder, which `Run(path)` opens.

    Iterate over it for each `AnnotatedArticle` in input order, or index it by an article's `doc`.
    """

    @cached_property
    def entities(self) -> list[Entity]:
        """Each named `Entity`, merged across the articles, the most mentioned first."""
        return run_entities(self)

    @cached_property
    def quotes(self) -> list[passages.Quotation]:
        """Each `Quotation`, direct or reported. Offsets count the source file, as in `chains.jsonl`."""
        return list(passages.run_quotations(self))

    def find(self, name: str) -> list[passages.Passage]:
        """Finds the sentences that mention an entity, by any of its names or by a pronoun.

        Args:
            name: One of the entity's names. Case, accents and punctuation do not matter.

        Returns:
            A named tuple for each sentence: `doc`, `start`, `end` and `text`. Offsets count the source file.
        """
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

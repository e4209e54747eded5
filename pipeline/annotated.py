"""The article and the run that a user's program gets: results, with what it takes the engine or a view to give."""

from collections.abc import Iterator
from functools import cached_property

from .answers.entities import Entity, article_entities, run_entities
from .engine.resolved import resolved_text
from .results import ArticleResult
from .saved_run import SavedRun


class AnnotatedArticle(ArticleResult):
    def _repr_html_(self) -> str:
        """In a notebook, the article looks as it does in `mucoref report`."""
        from .reports.html.article import notebook_html

        return notebook_html(self)

    @cached_property
    def entities(self) -> list[Entity]:
        """What each chain stands for, and each name that is in none, in order of appearance."""
        return article_entities(self)

    @property
    def resolved(self) -> str:
        """The text with each third-person pronoun, reflexives aside, replaced by its entity's name."""
        return self.resolved_text()

    def resolved_text(self, descriptions: bool = False) -> str:
        """As `resolved`; `descriptions` replaces phrases such as `the company` too."""
        return resolved_text(self, descriptions)


class Run(SavedRun):
    """A run folder. Iterate over it for its articles in input order, or index it by an article's `doc`."""

    @cached_property
    def entities(self) -> list[Entity]:
        """The named entities, merged across the articles, the most mentioned first."""
        return run_entities(self)

    def __iter__(self) -> Iterator[AnnotatedArticle]:
        return map(_annotated, super().__iter__())

    def __getitem__(self, doc: str) -> AnnotatedArticle:
        return _annotated(super().__getitem__(doc))


def _annotated(result: ArticleResult) -> AnnotatedArticle:
    return AnnotatedArticle(result.doc, result.shard, result.index)

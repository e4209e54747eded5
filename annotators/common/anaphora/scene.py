"""One article's mentions, with the syntax and the speakers around them."""

from functools import cached_property

from ....pipeline.layers import SENTENCES, Article, Link
from ..schemas.agreement import AGREEMENT, PLEONASTIC
from ..schemas.discourse import QUOTES, Quote
from ..schemas.mentions import MENTIONS
from ..views.mention_index import mention_index
from ..views.syntax import SYNTAX, Syntax
from .pronouns import Pronoun, pronoun

SCENE = (SENTENCES, *SYNTAX, MENTIONS, AGREEMENT)
"""The layers that a `Scene` needs."""
SCENE_EXTRAS = (QUOTES, PLEONASTIC)
"""The layers that it uses if they are there."""
_REPORTING = frozenset({"said", "says", "added", "adds", "told", "noted", "announced", "stated", "explained"})


class Scene:
    """A mention is known by its row in `mentions`."""

    def __init__(self, article: Article) -> None:
        self.article = article
        self.syntax = Syntax(article)
        self.index = mention_index(article)
        self.mentions = self.index.mentions
        self.heads = [mention.head for mention in self.mentions]
        self.sentences = list(map(self.syntax.sentences.__getitem__, self.heads))
        self.zones: list[str] = article.column(SENTENCES, "zone")
        """Each sentence's zone."""
        self.relations = list(map(self.syntax.relations.__getitem__, self.heads))

    @cached_property
    def pronouns(self) -> dict[int, Pronoun]:
        """The personal pronouns that refer, in text order."""
        lower, tags = self.syntax.lower, self.syntax.tags
        found = (
            (row, pronoun(lower[mention.head], tags[mention.head]))
            for row, mention in enumerate(self.mentions)
            if mention.kind == "pronoun" and mention.head not in self.pleonastic
        )
        return {row: each for row, each in found if each}

    @cached_property
    def pleonastic(self) -> frozenset[int]:
        return frozenset(self.article.column(PLEONASTIC, "token") if PLEONASTIC in self.article else ())

    @cached_property
    def quotes(self) -> list[Quote]:
        return self.article.rows(QUOTES) if QUOTES in self.article else []

    @cached_property
    def speakers(self) -> dict[int, int]:
        """For each voice that is named, the first mention that names it."""
        named = ((each.voice, self.speaker_of(each)) for each in reversed(self.quotes))
        return {voice: row for voice, row in named if row >= 0}

    @cached_property
    def attributions(self) -> frozenset[int]:
        """The tokens that name the speaker of a passage."""
        return frozenset(quote.speaker for quote in self.quotes)

    def speaker_of(self, quote: Quote) -> int:
        """The mention that names the speaker of this very passage, or -1."""
        return self.index.headed_by(quote.speaker) if quote.speaker >= 0 else -1

    def reports(self, row: int) -> bool:
        """Whether the mention is the subject of `said` or the like."""
        verb = self.syntax.heads[self.heads[row]]
        return self.relations[row] == "nsubj" and self.syntax.lower[verb] in _REPORTING

    def quote_around(self, row: int) -> Quote | None:
        """The innermost passage that holds the mention."""
        return self._quote_of_token[self.heads[row]] if self.quotes else None

    def text(self, row: int) -> str:
        """The mention's minimal span."""
        mention = self.mentions[row]
        return self.syntax.text(mention.min_start, mention.min_end)

    def link(self, anaphor: int, antecedent: int, rule: str, evidence: str = "", lost: bool = False) -> Link:
        one, other = self.mentions[anaphor], self.mentions[antecedent]
        return Link(one.start, one.end, other.start, other.end, rule, "lost" if lost else "link", evidence)

    @cached_property
    def _quote_of_token(self) -> list[Quote | None]:
        around: list[Quote | None] = [None] * len(self.syntax)
        for quote in sorted(self.quotes, key=lambda each: (each.start, -each.end)):
            around[quote.start : quote.end] = [quote] * (quote.end - quote.start)
        return around

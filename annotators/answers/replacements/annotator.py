"""The `replacements` annotator."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from pydantic import Field

from ....pipeline.layers import CHAINS, SENTENCES, Article, ArticleAnnotator, ChainMention
from ....pipeline.layers.answers import PLURALS, REFERENTS, REPLACEMENTS, Rewording
from ...common.anaphora.pronouns import THIRD_PERSON
from ...common.schemas.discourse import QUOTES, SPEAKERS
from ...common.schemas.entities import ENTITIES
from ...common.views.syntax import SYNTAX
from ..common.graph import CHAIN_LINKS
from .choosing import Choice, Chooser
from .grammar import Name, cased_like, changed_verbs, is_partitive, is_possessive, possessive, takes_a_name

_DESCRIBING = ("appos", "xcomp", "compound", "nmod:desc")


class Replacements(ArticleAnnotator):
    """Offers words for each pronoun, reflexives aside, and for each definite description or short name."""

    reads = (SENTENCES, *SYNTAX, ENTITIES, CHAINS, CHAIN_LINKS, REFERENTS, PLURALS)
    may_read = (QUOTES, SPEAKERS)
    writes = REPLACEMENTS

    min_probability: float = Field(0.7, ge=0, le=1)
    """How sure it must be that a mention is the very entity whose name it gets."""
    pronouns_only: bool = True

    def annotate_article(self, article: Article) -> list[Rewording]:
        rewriter = _Rewriter(article, self.min_probability)
        rows = [*rewriter.pronouns(), *(() if self.pronouns_only else (*rewriter.descriptions(), *rewriter.names()))]
        return sorted(rows, key=lambda row: (row.start, -row.end))


class _Rewriter:
    def __init__(self, article: Article, least: float) -> None:
        self.article, self.chooser = article, Chooser(article, least)
        self.syntax, self.text = self.chooser.syntax, article.text
        self.starts, self.ends = self.chooser.wording.starts, self.chooser.wording.ends
        self.quoted = self.chooser.speakers.keys()

    def pronouns(self) -> Iterator[Rewording]:
        chooser, syntax = self.chooser, self.syntax
        for token, tag in enumerate(syntax.tags):
            if not (tag.startswith("PRP") or token in chooser.rows) or (family := chooser.family(token)) in ("", "we"):
                continue
            row = chooser.rows.get(token, ~token)
            is_speaker = family not in THIRD_PERSON
            choice = (self._stated_speaker(token, family) if is_speaker else None) or chooser.choice(row, token)
            if not choice or not takes_a_name(syntax, token, choice.name):
                continue
            if (owns := is_possessive(syntax, token, chooser.subject_is_same(row, token - 1))) is None:
                continue
            if is_partitive(syntax, token) and choice.name.text.islower() and " " not in choice.name.text:
                choice = choice._replace(name=Name(f"the {choice.name.text}", True))
            rewording = self._rewording(token, token + 1, choice, owns, "speaker" if is_speaker else "pronoun")
            yield rewording
            for verb, words in changed_verbs(syntax, token, choice.name):
                start, end = self.starts[verb], self.ends[verb]
                yield rewording._replace(start=start, end=end, text=cased_like(self.text[start:end], words), entity=-1)

    def _stated_speaker(self, token: int, family: str) -> Choice | None:
        """In a turn, `I` is its speaker, and `you` is the other of two."""
        name = self._turns.get(token, "") if token not in self.quoted else ""
        if name and family == "you":
            name = next(iter(self._speakers - {name})) if len(self._speakers) == 2 else ""
        return Choice(Name(name, False), 1) if name and "@" not in name else None

    @cached_property
    def _turns(self) -> dict[int, str]:
        turns = self.article.rows(SPEAKERS) if SPEAKERS in self.article else []
        names = {each.speaker: each.name for each in sorted(turns, key=lambda each: len(each.name))}
        return {token: names[each.speaker] for each in turns for token in range(each.start, each.end)}

    @cached_property
    def _speakers(self) -> set[str]:
        return set(self._turns.values())

    def descriptions(self) -> Iterator[Rewording]:
        tags = self.syntax.tags
        for row, mention in enumerate(self.chooser.mentions):
            if self._is_description(mention) and (choice := self.chooser.by_name(row, mention.head_token)):
                end = mention.end + (tags[mention.end : mention.end + 1] == ["POS"])
                yield self._rewording(mention.start, end, choice, tags[end - 1] == "POS", "description")

    def _is_description(self, mention: ChainMention) -> bool:
        """`the company`, but not the words that say what the entity is, as an appositive or a predicate does."""
        syntax, head = self.syntax, self.syntax.head_of(mention.start, mention.end)
        is_definite = mention.kind == "nominal" and syntax.lower[mention.start] in ("the", "this", "that")
        return is_definite and syntax.relations[head] not in _DESCRIBING and syntax.child(head, ("cop", "appos")) < 0

    def names(self) -> Iterator[Rewording]:
        """Each use of a name, with the full one. An article or a title before it stays."""
        for entity, uses in self.chooser.uses.items():
            for referent, (first, end, *_) in uses:
                start, stop = self.starts[first], self.ends[end - 1]
                written, before = self.text[start:stop], self.syntax.lower[first - 1] if first else ""
                is_explained = before in ("(", "<") or referent.alias == referent.name or referent.type == "place"
                full = written if is_explained else self._before_stop(referent.name, end)
                yield Rewording(start, stop, written, 1, "name", ~first, first in self.quoted, entity, full)

    def _before_stop(self, words: str, end: int) -> str:
        return words.removesuffix(".") if self.text.startswith(".", self.ends[end - 1]) else words

    def _rewording(self, first: int, end: int, choice: Choice, owns: bool, kind: Any) -> Rewording:
        start, model = self.starts[first], self.text[self.starts[first] : self.ends[first]]
        if model == "I" and first and self.syntax.sentences[first - 1] == self.syntax.sentences[first]:
            model = "i"

        def fitted(name: Name) -> str:
            words = possessive(name, self.chooser.apostrophe) if owns else name.text
            return cased_like(model, self._before_stop(words, end))

        texts = fitted(choice.name), fitted(choice.full) if choice.full else ""
        is_quoted = first in self.quoted
        return Rewording(
            start, self.ends[end - 1], texts[0], choice.probability, kind, first, is_quoted, choice.entity, texts[1]
        )

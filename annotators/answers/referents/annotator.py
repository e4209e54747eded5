"""The `referents` annotator."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache, cached_property
from typing import Any, NamedTuple

from ....pipeline.layers import CHAINS, SENTENCES, TOKENS, Article, ChainMention, Schema
from ....pipeline.layers.answers import REFERENTS, Identity, Profile, Referent, ReferentFinder
from ....pipeline.partition import Partition
from ....pipeline.shipped import resource
from ...common.schemas.entities import ALIAS, ENTITIES, NAMES, Name
from ...common.views.syntax import SYNTAX
from ...common.vocabulary.gazetteers import honorific_sex
from ...common.vocabulary.word_lists import lookup_form, word_rows
from ..common.naming import Wording, as_written
from .cards import Traits, name_spelling
from .common_nouns import is_common_noun
from .countries import ArticleCountries, NationalBody, may_be_national, national_body
from .merging import identify

FIELDS_OF_WORK = resource("lexicons/fields_of_work.txt")
_SEXES = {"he": "m", "him": "m", "his": "m", "she": "f", "her": "f", "hers": "f"}


class Referents(ReferentFinder):
    """Gathers chains and names into entities. Chains that share a name are one, and so is a name with its repeats."""

    writes = REFERENTS
    may_read = (NAMES,)

    unnamed: bool = True
    """Whether chains without a name count too. Describing them takes the trees."""

    def required_inputs(self) -> tuple[Schema[Any], ...]:
        return (TOKENS, SENTENCES, ENTITIES, CHAINS, *(SYNTAX[1:] if self.unnamed else ()))

    def annotate_article(self, article: Article) -> Iterator[Referent]:
        return _Roster(article).rows(self.unnamed)

    def identify(self, profiles: Mapping[Profile, int]) -> dict[Profile, Identity]:
        return identify(profiles)


class _Use(NamedTuple):
    start: int
    end: int
    head: int
    chain: int
    name: int
    """Its place in the roster's names, or -1."""


class _Roster:
    """In its partitions a name is known by its place, and chain `n` as `~n`."""

    def __init__(self, article: Article) -> None:
        self.article = article
        self.forms, self.starts, self.ends = (article.column(TOKENS, name) for name in ("form", "start", "end"))
        self.mentions, self.names = article.rows(CHAINS), article.rows(ENTITIES)
        self.name_at = {token: row for row, name in enumerate(self.names) for token in range(name.start, name.end)}
        self.namesakes = Partition()
        self.preferred: dict[int, str] = {}
        self.tickers: set[int] = set()
        if NAMES in article:
            self._read_links()
        self.spelled = [as_written(self.forms, self.starts, self.ends, name.start, name.end) for name in self.names]

    def _read_links(self) -> None:
        for start, end, other_start, other_end, rule, verdict, evidence in self.article.rows(NAMES):
            if verdict in ("link", "evidence"):
                if rule == ALIAS:
                    self.preferred[self._listed_name(start, end)] = evidence
                    self.preferred[self._listed_name(other_start, other_end)] = evidence
                one, other = self.name_at.get(end - 1), self.name_at.get(other_end - 1)
                if one is not None and other is not None:
                    self.namesakes.join(one, other)
                    if rule == "ticker":
                        self.tickers.add(one)

    def _listed_name(self, start: int, end: int) -> int:
        """The user's aliases need not look like names."""
        row = self.name_at.get(end - 1)
        if row is None or self.names[row].start > start:
            row = len(self.names)
            self.names.append(Name(start, end, "other", start))
            self.name_at.update(dict.fromkeys(range(start, end), row))
        return row

    def rows(self, unnamed: bool) -> Iterator[Referent]:
        groups = list(map(self.namesakes.find, range(len(self.names))))
        entities, uses, chained = Partition(), [], set()
        for mention in self.mentions:
            head = mention.head_token
            # In `the carmaker Halvor` the head is the noun, and the minimal span is the name.
            name = self.name_at.get(
                mention.min_end - 1 if mention.kind == "name" and head not in self.name_at else head, -1
            )
            if name >= 0 and not self._is_whole(self.names[name], mention):
                name = -1
            if name >= 0:
                entities.join(~mention.chain, groups[name])
                chained.add(name)
            uses.append(_Use(mention.start, mention.end, head, mention.chain, name))
        for row, name_row in enumerate(self.names):
            if row not in chained and self.name_at[name_row.end - 1] == row:
                uses.append(_Use(name_row.start, name_row.end, name_row.end - 1, -1, row))
        by_entity: dict[int, list[_Use]] = {}
        for use in sorted(uses):
            by_entity.setdefault(entities.find(~use.chain if use.chain >= 0 else groups[use.name]), []).append(use)
        number = 0
        for own in by_entity.values():
            if named := [use.name for use in own if use.name >= 0]:
                fullest = self._fullest(named, groups) if len(named) > 1 else named[0]
                group = groups[fullest]
                name_type, traits = self._type_and_traits(own, [row for row in named if groups[row] == group], fullest)
                called, is_listed = self.preferred.get(fullest) or self.spelled[fullest], fullest in self.preferred
            elif unnamed:
                (called, name_type), group, traits, is_listed = self._described(own[0].chain), -1, "", False
            else:
                continue
            for start, end, head, chain, name in own:
                alias = self.spelled[name] if name >= 0 and groups[name] == group else ""
                yield Referent(start, end, head, number, chain, called, name_type, alias, traits, is_listed)
            number += 1

    @staticmethod
    def _is_whole(name: Name, mention: ChainMention) -> bool:
        """Whether the mention is the name itself: no part of it, and no list that it heads."""
        return mention.kind != "coordination" and mention.start <= name.start and name.end <= mention.end

    def _fullest(self, named: list[int], groups: list[int]) -> int:
        """Where a chain has unrelated names, one of them is often linked wrongly, and mostly the rarer."""
        counts = Counter(groups[row] for row in named)
        return max(named, key=lambda row: (row in self.preferred, counts[groups[row]], self._fullness(row)))

    def _fullness(self, row: int) -> tuple[bool, int, bool]:
        """A headline's capitals are a guess, so of two equals the first in mixed case wins."""
        name = self.names[row]
        is_mixed = not self.article.text[self.starts[name.start] : self.ends[name.end - 1]].isupper()
        return row not in self.tickers, len(self.spelled[row].replace(".", "")), is_mixed

    def _type_and_traits(self, uses: list[_Use], named: list[int], fullest: int) -> tuple[str, str]:
        name_type: str = self.names[fullest].type
        if name_type == "other":
            name_type = next((self.names[row].type for row in named if self.names[row].type != "other"), "other")
        is_listed = fullest in self.preferred
        called = self.spelled[fullest]
        body = national_body(name_spelling(called, "corporation")) if may_be_national(called) else None
        is_common = not body and self._is_common(named, name_type)
        if name_type != "person":
            ticker = next((self.spelled[row] for row in named if row in self.tickers), "") if self.tickers else ""
            countries = self._countries_of(body, uses) if body else ()
            traits = Traits(ticker=ticker, countries=countries, is_listed=is_listed, is_common=is_common)
            return name_type, traits.written() if any(traits) else ""
        titles = [word for row in named for word in self.forms[self.names[row].title_start : self.names[row].start]]
        words = [lookup_form(word) for word in (*titles, *(self.forms[use.head] for use in uses if use.name < 0))]
        sex = honorific_sex(titles) or next(filter(None, map(_SEXES.get, words)), "")
        field = next(filter(None, map(_fields().get, words)), "")
        title = lookup_form(titles[-1]) if titles else ""
        return name_type, Traits(sex, field, title, is_listed=is_listed, is_common=is_common and not title).written()

    def _is_common(self, named: list[int], name_type: str) -> bool:
        tokens = [name.start for row in named if (name := self.names[row]).end - name.start == 1]
        is_bare = len(tokens) == len(named) and self.tickers.isdisjoint(named)
        return is_bare and is_common_noun(self.forms, self._vocabulary, tokens, name_type)

    def _countries_of(self, body: NationalBody, uses: list[_Use]) -> tuple[str, ...]:
        spans = [
            (use.start, *(self.names[use.name][:2] if use.name >= 0 else (use.head, use.head + 1))) for use in uses
        ]
        owner = body.country or self._countries.owner(spans)
        return (owner,) if owner else tuple(self._countries.setting(body))

    @cached_property
    def _vocabulary(self) -> frozenset[str]:
        return frozenset(self.forms)

    @cached_property
    def _countries(self) -> ArticleCountries:
        return ArticleCountries(self.article)

    def _described(self, chain: int) -> tuple[str, str]:
        mentions = self._chains[chain]
        kind = mentions[0].kind
        return self._wording.label(mentions), mentions[0].type or (kind if kind in ("date", "money") else "other")

    @cached_property
    def _wording(self) -> Wording:
        return Wording(self.article)

    @cached_property
    def _chains(self) -> dict[int, list[ChainMention]]:
        chains: dict[int, list[ChainMention]] = {}
        for mention in self.mentions:
            chains.setdefault(mention.chain, []).append(mention)
        return chains


@cache
def _fields() -> dict[str, str]:
    return {role: field for field, roles in word_rows(FIELDS_OF_WORK) for role in roles.split()}

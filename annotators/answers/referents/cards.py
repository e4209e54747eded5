"""Profiles as they are compared across articles, and the entities that gather them."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, TypeVar

from ....pipeline.layers.answers import Profile
from ...common.vocabulary.spelling import Spelling, spelling

_WORD = re.compile(r"['’]s\b|(?:\w|[.&](?=\w)|['’](?!s\b))+\.?|&")
_DOMINANT = 0.8
"""The share of articles that one of several candidates needs in order to take a name that fits them all."""
Item = TypeVar("Item")


class Traits(NamedTuple):
    sex: str = ""
    field: str = ""
    """Of work."""
    title: str = ""
    ticker: str = ""
    countries: tuple[str, ...] = ()
    """Those that a national body may belong to, the likeliest first."""
    is_listed: bool = False
    """Whether the user's aliases name it."""
    is_common: bool = False
    """Whether the article uses it as a common noun."""

    def written(self) -> str:
        flags = "listed" * self.is_listed, "common" * self.is_common
        return "\t".join((self.sex, self.field, self.title, self.ticker, *flags, *self.countries))

    @classmethod
    def read(cls, written: str) -> "Traits":
        if not written:
            return cls()
        sex, field, title, ticker, listed, common, *countries = written.split("\t")
        return cls(sex, field, title, ticker, tuple(countries), bool(listed), bool(common))


@dataclass(eq=False)
class Card:
    """A profile, as it is compared."""

    profile: Profile
    articles: int
    traits: Traits
    type: str

    @cached_property
    def spelled(self) -> Spelling:
        return name_spelling(self.profile.name, self.type)

    def retype(self, name_type: str) -> None:
        self.type = name_type
        vars(self).pop("spelled", None)


@dataclass(eq=False)
class Entity:
    """Its first card has the name by which others find it."""

    cards: list[Card] = field(default_factory=list)
    articles: int = 0
    country: str = ""
    """Given only where it tells the entity from a namesake."""

    @property
    def spelled(self) -> Spelling:
        return self.cards[0].spelled

    @property
    def is_listed(self) -> bool:
        return self.cards[0].traits.is_listed

    def add(self, cards: Iterable[Card]) -> "Entity":
        for card in cards:
            self.cards.append(card)
            self.articles += card.articles
        return self

    def take(self, other: "Entity") -> None:
        self.add(other.cards)
        other.cards, other.articles = [], 0


def name_spelling(name: str, name_type: str) -> Spelling:
    return spelling(tuple(_WORD.findall(name.replace("’", "'"))) or (name,), name_type)


def grouped(items: Iterable[Item], key: Callable[[Item], Hashable]) -> dict[Hashable, list[Item]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return groups


def dominant(candidates: Iterable[tuple[Item, int]]) -> Item | None:
    counts = Counter[Item]()
    for entity, count in candidates:
        counts[entity] += count
    return next((entity for entity, count in counts.most_common(1) if count >= _DOMINANT * counts.total()), None)


def listed_entities(cards: list[Card]) -> tuple[list[Entity], list[Card]]:
    """The entities that the user's aliases name, which never merge with each other, and the other cards."""
    listed = grouped((card for card in cards if card.traits.is_listed), lambda card: card.profile.name)
    return [Entity().add(each) for each in listed.values()], [card for card in cards if not card.traits.is_listed]

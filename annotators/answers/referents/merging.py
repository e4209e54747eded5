"""Says which entities of different articles are one. Every step is a look-up by key, so the time is linear."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from functools import cached_property
from typing import NamedTuple, TypeVar

from ....pipeline.layers.answers import Identity, Profile
from ...common.vocabulary import gazetteers
from ...common.vocabulary.spelling import SUBSIDIARY_WORDS, Spelling, given_names_agree, is_distinctive, spelling
from .countries import national_body

_WORD = re.compile(r"['’]s\b|(?:\w|[.&](?=\w)|['’](?!s\b))+\.?|&")
_DOMINANT = 0.8
"""The share of articles that one of several candidates needs in order to take a name that fits them all."""
_MISSPELLED = 0.8
_MOST_NAMESAKES = 50
_SAME_ENDING = {"corp": "inc", "co": "inc", "plc": "ltd"}
"""Reporters mix these up."""
_FALSE_FRIENDS = ("La", "La.", "City of London", "Republic of China")
"""Not Los Angeles, London and China, as they would be taken within an article."""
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
class _Card:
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
class _Entity:
    """Its first card has the name by which others find it."""

    cards: list[_Card] = field(default_factory=list)
    articles: int = 0
    country: str = ""
    """Given only where it tells the entity from a namesake."""

    @property
    def spelled(self) -> Spelling:
        return self.cards[0].spelled

    @property
    def is_listed(self) -> bool:
        return self.cards[0].traits.is_listed

    def add(self, cards: Iterable[_Card]) -> "_Entity":
        for card in cards:
            self.cards.append(card)
            self.articles += card.articles
        return self

    def take(self, other: "_Entity") -> None:
        self.add(other.cards)
        other.cards, other.articles = [], 0


def identify(profiles: Mapping[Profile, int]) -> dict[Profile, Identity]:
    ordered = sorted(profiles, key=lambda profile: (-profiles[profile], profile))
    cards = [_Card(each, profiles[each], Traits.read(each.traits), each.type) for each in ordered]
    _settle_types(cards)
    _type_short_names(cards)
    by_type = _grouped(cards, lambda card: card.type)
    entities = [*_people(by_type.pop("person", [])), *(each for same in by_type.values() for each in _bodies(same))]
    identities = {}
    for number, entity in enumerate(filter(_is_named, _by_country(entities))):
        identity = Identity(number, _with_country(_usual_name(entity), entity.country), entity.cards[0].type)
        identities.update({card.profile: identity for card in entity.cards})
    return identities


def _is_named(entity: _Entity) -> bool:
    """A common noun counts only as the short form of a name, or where most articles use it as a name."""
    common = sum(card.articles for card in entity.cards if card.traits.is_common)
    has_full_name = any(len(card.spelled.words) > 1 or card.spelled.ending for card in entity.cards)
    return has_full_name or entity.is_listed or 2 * common < entity.articles


def name_spelling(name: str, name_type: str) -> Spelling:
    return spelling(tuple(_WORD.findall(name.replace("’", "'"))) or (name,), name_type)


def _grouped(items: Iterable[Item], key: Callable[[Item], Hashable]) -> dict[Hashable, list[Item]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return groups


def _dominant(candidates: Iterable[tuple[Item, int]]) -> Item | None:
    counts = Counter[Item]()
    for entity, count in candidates:
        counts[entity] += count
    return next((entity for entity, count in counts.most_common(1) if count >= _DOMINANT * counts.total()), None)


def _settle_types(cards: list[_Card]) -> None:
    """A bare name's type is often a guess. Such a card takes the type that the same name has for sure elsewhere."""
    for same in _grouped(cards, lambda card: name_spelling(card.profile.name, "corporation").keys[-1]).values():
        if len({card.type for card in same}) > 1:
            sure = [card for card in same if _is_type_sure(card)]
            votes = Counter[str]()
            for card in sure or same:
                votes[card.type] += card.articles * (card.type != "other")
            usual = max(votes, key=votes.__getitem__)
            for card in same:
                if card.traits.is_listed or not (sure and card.type in votes):
                    card.retype(usual)


def _type_short_names(cards: list[_Card]) -> None:
    """A lone word of doubtful type takes that of the fuller names which it may stand for, if they all agree."""
    types = defaultdict(set)
    for card in cards:
        if len(card.spelled.words) > 1 or _is_type_sure(card):
            aliases = (_symbol(each).lower() for each in card.profile.aliases)
            for key in (*aliases, *_implied_keys(_Entity([card]))):
                types[key].add(card.type)
    for card in cards:
        word, *rest = card.spelled.words
        if not rest and len(fuller := types.get(word, set()) - {"other"}) == 1 and not _is_type_sure(card):
            is_common = gazetteers.is_surname(word) or gazetteers.first_name(word) or not is_distinctive([word])
            is_town = card.type == "place"  # firms are often named after theirs
            if not card.traits.is_listed and (card.spelled.in_capitals or not (is_common or is_town)):
                card.retype(*fuller)


def _is_type_sure(card: _Card) -> bool:
    words = card.spelled.words
    if card.type == "person":
        return bool(card.traits.sex or card.traits.title or card.traits.field)
    if card.type == "place":
        return " ".join(words) in gazetteers.places()
    return bool(card.spelled.ending or card.traits.ticker)


def _listed(cards: list[_Card]) -> tuple[list[_Entity], list[_Card]]:
    """The entities that the user's aliases name, which never merge with each other, and the other cards."""
    listed = _grouped((card for card in cards if card.traits.is_listed), lambda card: card.profile.name)
    return [_Entity().add(each) for each in listed.values()], [card for card in cards if not card.traits.is_listed]


def _people(cards: list[_Card]) -> list[_Entity]:
    """The fullest names go first, so that a short one meets all whom it might stand for."""
    people, cards = _listed(cards)
    by_surname = defaultdict(list, _grouped(people, lambda person: person.spelled.words[-1]))
    known = {person: _Known(person.cards) for person in people}
    for card in sorted(cards, key=_fullest_first):
        words = card.spelled.words
        namesakes = by_surname[words[-1]]
        near = dict.fromkeys([*namesakes[:_MOST_NAMESAKES], *by_surname[words][:_MOST_NAMESAKES]])
        fitting = [each for each in near if known[each].admits(card) and _may_be(card, each, known[each])]
        same = [each for each in fitting if each.spelled.words == words]
        person = _dominant((each, each.articles) for each in (same if len(words) > 1 and same else fitting))
        person = person or next((each for each in same if known[each].field == card.traits.field), None)
        if person is None:
            people.append(person := _Entity())
            known[person] = _Known([])
            namesakes.append(person)
            by_surname[words].append(person)
        known[person].learn(card)
        person.add([card])
    return people


def _fullest_first(card: _Card) -> tuple[int, bool, bool, bool]:
    words = card.spelled.words
    return -len(words), len(words[0]) == 1, not card.spelled.ending, not card.traits.field


class _Known:
    """What the articles so far say of a person."""

    def __init__(self, cards: list[_Card]) -> None:
        self.sex = self.field = self.ending = ""
        self.given: set[tuple[str, ...]] = set()
        self.titles: set[str] = set()
        for card in cards:
            self.learn(card)

    def learn(self, card: _Card) -> None:
        self.sex, self.field = self.sex or card.traits.sex, self.field or card.traits.field
        self.ending = self.ending or card.spelled.ending
        self.titles.add(card.traits.title)
        if (
            len(words := card.spelled.words) > 1
            and len(words[0]) > 1
            and all(len(each) < len(words) for each in self.given)
        ):
            self.given.add(words[:-1])

    def admits(self, card: _Card) -> bool:
        """A pronoun may be linked wrongly, so the sex parts only those without a first name."""
        sex = card.traits.sex if len(card.spelled.words) == 1 else ""
        pairs = (self.sex, sex), (self.field, card.traits.field), (self.ending, card.spelled.ending)
        return all(ours == theirs or not ours or not theirs for ours, theirs in pairs)


def _may_be(card: _Card, person: _Entity, known: _Known) -> bool:
    words, full = card.spelled.words, person.spelled.words
    if words == full:
        return True
    if len(words) > 1:
        return (
            any(given_names_agree(words[:-1], each) for each in (full[:-1], *known.given))
            or words == full[-len(words) :]
        )
    given = gazetteers.first_name(full[0])
    if given and card.traits.sex and abs(given.female - (card.traits.sex == "f")) > 0.9:
        return False
    # A common name alone says little: it takes the same office, or someone who is often in the news.
    is_rare = not gazetteers.is_surname(words[0]) and not gazetteers.first_name(words[0])
    has_same_role = card.traits.title in known.titles - {""} or card.traits.field == known.field != ""
    return is_rare or has_same_role or person.articles > 1


def _bodies(cards: list[_Card]) -> list[_Entity]:
    """Organizations, places or other things, all of one type."""
    entities, cards = _listed(cards)
    for same in _grouped(cards, lambda card: _key(card.spelled)).values():
        entities += _by_ending(same)
    by_ticker: dict[str, _Entity] = {}
    for entity in sorted(entities, key=lambda each: (not each.is_listed, -each.articles)):
        tickers = [_symbol(card.traits.ticker) for card in entity.cards if card.traits.ticker]
        owner = next((by_ticker[each] for each in tickers if each in by_ticker), entity)
        if owner is not entity and not entity.is_listed and _may_share_ticker(owner, entity):
            owner.take(entity)
        for ticker in tickers:
            by_ticker.setdefault(ticker, entity if entity.cards else owner)
    entities = [entity for entity in entities if entity.cards]
    stated, implied = defaultdict(list), defaultdict(list)
    for entity in entities:
        for key, articles in _stated_keys(entity):
            stated[key].append((entity, articles))
        for key in _implied_keys(entity):
            implied[key].append((entity, entity.articles))
    # The shortest first, so that a name has found its fuller form before that one finds its own.
    for entity in sorted(entities, key=lambda each: len(_key(each.spelled))):
        key = _key(entity.spelled)
        claims = [each for each in stated.get(key, ()) if each[0] is not entity and each[0].cards]
        if not entity.is_listed and (full := _dominant(claims or implied.get(key, ()))) and full.cards:
            is_known_place = entity.cards[0].type == "place" and " ".join(entity.spelled.words) in gazetteers.places()
            if full is not entity and not is_known_place and _fits(entity, full, bool(claims)):
                full.take(entity)
    return [entity for entity in entities if entity.cards]


def _by_country(entities: list[_Entity]) -> Iterator[_Entity]:
    """Deals the cards of national bodies out again, to an entity for each name and country."""
    namesakes: defaultdict[tuple[str, bool], list[_Card]] = defaultdict(list)
    for entity in entities:
        if entity.cards[0].type == "corporation" and not entity.is_listed and (body := national_body(entity.spelled)):
            namesakes[_key(name_spelling(body.name, "corporation")), body.travels] += entity.cards
        else:
            yield entity
    for (_, travels), cards in namesakes.items():
        yield from _country_entities(cards, travels)


def _country_entities(cards: list[_Card], travels: bool) -> Iterator[_Entity]:
    """A card that shows no country, such as an acronym's, goes to the body that is far commoner, if there is one."""
    known = Counter[str]()
    for card in cards:
        if len(card.traits.countries) == 1:
            known[card.traits.countries[0]] += card.articles
    groups = _grouped(cards, lambda card: _likeliest(card.traits.countries, known, travels))
    unplaced = groups.pop("", [])
    entities = [_Entity(country=str(country) if len(groups) > 1 else "").add(own) for country, own in groups.items()]
    if owner := _dominant((each, each.articles) for each in entities):
        owner.add(unplaced)
    elif unplaced:
        yield _Entity().add(unplaced)
    yield from entities


def _likeliest(countries: tuple[str, ...], known: Counter[str], travels: bool) -> str:
    """The first that other articles show to have such a body. A name that travels goes to a far commoner one."""
    bearers = [country for country in countries if known[country]]
    famous = _dominant((country, known[country]) for country in bearers) if travels else None
    return famous or next(iter(bearers or countries), "")


def _with_country(name: str, country: str) -> str:
    body = national_body(name_spelling(name, "corporation")) if country else None
    return f"{name} ({country})" if country and not (body and body.country) else name


def _key(spelled: Spelling) -> str:
    """`Department of Agriculture` is the `Agriculture Department`."""
    words = spelled.words
    if spelled.text in _FALSE_FRIENDS:
        return spelled.text.rstrip(".") + "."
    for at, word in enumerate(words[:-2]):
        if word in ("department", "ministry") and words[at + 1] == "of":
            return "".join((*words[:at], *words[at + 2 :], word))
    return spelled.keys[-1] if len(words) > 1 else words[0].replace("'", "")


def _ending(spelled: Spelling) -> str:
    return _SAME_ENDING.get(spelled.ending, spelled.ending)


def _by_ending(cards: list[_Card]) -> Iterator[_Entity]:
    """`Unilever NV` is not `Unilever Plc`. The bare name goes to the one that is far commoner, or stays by itself."""
    entities = {key: _Entity().add(same) for key, same in _grouped(cards, lambda card: _ending(card.spelled)).items()}
    bare = entities.pop("", None)
    is_generic = _key(cards[0].spelled) in gazetteers.name_parts()
    if bare and not is_generic and (owner := _dominant((each, each.articles) for each in entities.values())):
        owner.take(bare)
    elif bare:
        yield bare
    yield from entities.values()


def _symbol(ticker: str) -> str:
    """Without the mark of an American exchange."""
    return re.sub(r"\.[ONA]$", "", ticker.upper())


def _may_share_ticker(one: _Entity, other: _Entity) -> bool:
    """A story on a subsidiary may carry its parent's ticker."""
    short, full = sorted((one.spelled, other.spelled), key=lambda each: len(each.keys[-1]))
    if short.words == full.words[: len(short.words)]:
        return not short.ending or short.words == full.words
    return (
        short.words[0] in full.acronyms or SequenceMatcher(None, short.keys[-1], full.keys[-1]).ratio() >= _MISSPELLED
    )


def _stated_keys(entity: _Entity) -> Iterator[tuple[str, int]]:
    """The other names that the articles themselves use."""
    for card in entity.cards:
        names = {*card.profile.aliases, *([card.profile.name] if entity.is_listed else ())}
        keys = {_key(name_spelling(_symbol(each) if each == card.traits.ticker else each, card.type)) for each in names}
        yield from ((key, card.articles) for key in keys if entity.is_listed or key != _key(entity.spelled))


def _implied_keys(entity: _Entity) -> Iterator[str]:
    """Its acronyms, and its first words where the rest only says what kind of firm it is."""
    spelled = entity.spelled
    if entity.cards[0].type == "corporation":
        yield from (each for each in spelled.acronyms if len(each) > 2 and len(spelled.words) > 2)
        words = spelled.words
        while len(words) > 1 and gazetteers.name_parts().get(words[-1]) in ("firm", "trade"):
            words = words[:-1]
            if is_distinctive(words):
                yield "".join(words)
        if words[:2] == ("united", "states") and len(words) > 2:
            yield _key(spelled).removeprefix("unitedstates")
            if len(words) == 4 and words[3] == "department":  # the USDA
                yield f"usd{words[2][0]}"


def _fits(short: _Entity, full: _Entity, is_stated: bool) -> bool:
    spelled = short.spelled
    is_acronym = len(spelled.words) == 1 and spelled.words[0] in full.spelled.acronyms
    if full.is_listed and is_stated:
        return True
    if spelled.ending:
        return is_acronym and _ending(spelled) == _ending(full.spelled)
    if is_acronym:
        return is_stated or spelled.in_capitals
    words, size = full.spelled.words, len(spelled.words)
    if words == ("united", "states", *spelled.words):
        return is_stated or size > 1
    if size > 1 and words[:size] == spelled.words:
        return SUBSIDIARY_WORDS.isdisjoint(words[size:])
    # `the Central Bank` means another in each article.
    return len(spelled.keys[-1]) > 2 and (spelled.in_capitals or is_distinctive(spelled.words))


def _usual_name(entity: _Entity) -> str:
    """The commonest of its full names: of several words, with a designator, or for a place not abbreviated."""
    if entity.is_listed:
        return entity.cards[0].profile.name
    counts = Counter[str]()
    fullness: dict[str, tuple[bool, bool]] = {}
    for card in entity.cards:
        name, spelled = card.profile.name, card.spelled
        counts[name] += card.articles
        is_whole = "." not in name if card.type == "place" else len(spelled.words) > 1
        fullness[name] = is_whole, bool(spelled.ending) and card.type == "corporation"
    return max(
        counts, key=lambda name: (fullness[name], counts[name], not name.isupper(), len(name), not name.isascii())
    )

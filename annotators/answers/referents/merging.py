"""Says which entities of different articles are one. Every step is a look-up by key, so the time is linear."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from ....pipeline.layers.answers import Identity, Profile
from ...common.vocabulary import gazetteers
from ...common.vocabulary.spelling import is_distinctive
from .bodies import implied_keys, merged_bodies, name_key, symbol
from .cards import Card, Entity, Traits, dominant, grouped, name_spelling
from .countries import national_body
from .people import merged_people


def identify(profiles: Mapping[Profile, int]) -> dict[Profile, Identity]:
    ordered = sorted(profiles, key=lambda profile: (-profiles[profile], profile))
    cards = [Card(each, profiles[each], Traits.read(each.traits), each.type) for each in ordered]
    _settle_types(cards)
    _type_short_names(cards)
    by_type = grouped(cards, lambda card: card.type)
    entities = [
        *merged_people(by_type.pop("person", [])),
        *(each for same in by_type.values() for each in merged_bodies(same)),
    ]
    identities = {}
    for number, entity in enumerate(filter(_is_named, _by_country(entities))):
        identity = Identity(number, _with_country(_usual_name(entity), entity.country), entity.cards[0].type)
        identities.update({card.profile: identity for card in entity.cards})
    return identities


def _is_named(entity: Entity) -> bool:
    """A common noun counts only as the short form of a name, or where most articles use it as a name."""
    common = sum(card.articles for card in entity.cards if card.traits.is_common)
    has_full_name = any(len(card.spelled.words) > 1 or card.spelled.ending for card in entity.cards)
    return has_full_name or entity.is_listed or 2 * common < entity.articles


def _settle_types(cards: list[Card]) -> None:
    """A bare name's type is often a guess. Such a card takes the type that the same name has for sure elsewhere."""
    for same in grouped(cards, lambda card: name_spelling(card.profile.name, "corporation").keys[-1]).values():
        if len({card.type for card in same}) > 1:
            sure = [card for card in same if _is_type_sure(card)]
            votes = Counter[str]()
            for card in sure or same:
                votes[card.type] += card.articles * (card.type != "other")
            usual = max(votes, key=votes.__getitem__)
            for card in same:
                if card.traits.is_listed or not (sure and card.type in votes):
                    card.retype(usual)


def _type_short_names(cards: list[Card]) -> None:
    """A lone word of doubtful type takes that of the fuller names which it may stand for, if they all agree."""
    types = defaultdict(set)
    for card in cards:
        if len(card.spelled.words) > 1 or _is_type_sure(card):
            aliases = (symbol(each).lower() for each in card.profile.aliases)
            for key in (*aliases, *implied_keys(Entity([card]))):
                types[key].add(card.type)
    for card in cards:
        word, *rest = card.spelled.words
        if not rest and len(fuller := types.get(word, set()) - {"other"}) == 1 and not _is_type_sure(card):
            is_common = gazetteers.is_surname(word) or gazetteers.first_name(word) or not is_distinctive([word])
            is_town = card.type == "place"  # firms are often named after theirs
            if not card.traits.is_listed and (card.spelled.in_capitals or not (is_common or is_town)):
                card.retype(*fuller)


def _is_type_sure(card: Card) -> bool:
    words = card.spelled.words
    if card.type == "person":
        return bool(card.traits.sex or card.traits.title or card.traits.field)
    if card.type == "place":
        return " ".join(words) in gazetteers.places()
    return bool(card.spelled.ending or card.traits.ticker)


def _by_country(entities: list[Entity]) -> Iterator[Entity]:
    """Deals the cards of national bodies out again, to an entity for each name and country."""
    namesakes: defaultdict[tuple[str, bool], list[Card]] = defaultdict(list)
    for entity in entities:
        if entity.cards[0].type == "corporation" and not entity.is_listed and (body := national_body(entity.spelled)):
            namesakes[name_key(name_spelling(body.name, "corporation")), body.travels] += entity.cards
        else:
            yield entity
    for (_, travels), cards in namesakes.items():
        yield from _country_entities(cards, travels)


def _country_entities(cards: list[Card], travels: bool) -> Iterator[Entity]:
    """A card that shows no country, such as an acronym's, goes to the body that is far commoner, if there is one."""
    known = Counter[str]()
    for card in cards:
        if len(card.traits.countries) == 1:
            known[card.traits.countries[0]] += card.articles
    groups = grouped(cards, lambda card: _likeliest(card.traits.countries, known, travels))
    unplaced = groups.pop("", [])
    entities = [Entity(country=str(country) if len(groups) > 1 else "").add(own) for country, own in groups.items()]
    if owner := dominant((each, each.articles) for each in entities):
        owner.add(unplaced)
    elif unplaced:
        yield Entity().add(unplaced)
    yield from entities


def _likeliest(countries: tuple[str, ...], known: Counter[str], travels: bool) -> str:
    """The first that other articles show to have such a body. A name that travels goes to a far commoner one."""
    bearers = [country for country in countries if known[country]]
    famous = dominant((country, known[country]) for country in bearers) if travels else None
    return famous or next(iter(bearers or countries), "")


def _with_country(name: str, country: str) -> str:
    body = national_body(name_spelling(name, "corporation")) if country else None
    return f"{name} ({country})" if country and not (body and body.country) else name


def _usual_name(entity: Entity) -> str:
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

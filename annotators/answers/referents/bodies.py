"""Says which organizations, places or other things of different articles are one."""

import re
from collections import defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher

from ...common.vocabulary import gazetteers
from ...common.vocabulary.spelling import SUBSIDIARY_WORDS, Spelling, is_distinctive
from .cards import Card, Entity, dominant, grouped, listed_entities, name_spelling

_MISSPELLED = 0.8
_SAME_ENDING = {"corp": "inc", "co": "inc", "plc": "ltd"}
"""Reporters mix these up."""
_FALSE_FRIENDS = ("La", "La.", "City of London", "Republic of China")
"""Not Los Angeles, London and China, as they would be taken within an article."""


def merged_bodies(cards: list[Card]) -> list[Entity]:
    """Organizations, places or other things, all of one type."""
    entities, cards = listed_entities(cards)
    for same in grouped(cards, lambda card: name_key(card.spelled)).values():
        entities += _by_ending(same)
    by_ticker: dict[str, Entity] = {}
    for entity in sorted(entities, key=lambda each: (not each.is_listed, -each.articles)):
        tickers = [symbol(card.traits.ticker) for card in entity.cards if card.traits.ticker]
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
        for key in implied_keys(entity):
            implied[key].append((entity, entity.articles))
    # The shortest first, so that a name has found its fuller form before that one finds its own.
    for entity in sorted(entities, key=lambda each: len(name_key(each.spelled))):
        key = name_key(entity.spelled)
        claims = [each for each in stated.get(key, ()) if each[0] is not entity and each[0].cards]
        if not entity.is_listed and (full := dominant(claims or implied.get(key, ()))) and full.cards:
            is_known_place = entity.cards[0].type == "place" and " ".join(entity.spelled.words) in gazetteers.places()
            if full is not entity and not is_known_place and _fits(entity, full, bool(claims)):
                full.take(entity)
    return [entity for entity in entities if entity.cards]


def name_key(spelled: Spelling) -> str:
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


def _by_ending(cards: list[Card]) -> Iterator[Entity]:
    """`Unilever NV` is not `Unilever Plc`. The bare name goes to the one that is far commoner, or stays by itself."""
    entities = {key: Entity().add(same) for key, same in grouped(cards, lambda card: _ending(card.spelled)).items()}
    bare = entities.pop("", None)
    is_generic = name_key(cards[0].spelled) in gazetteers.name_parts()
    if bare and not is_generic and (owner := dominant((each, each.articles) for each in entities.values())):
        owner.take(bare)
    elif bare:
        yield bare
    yield from entities.values()


def symbol(ticker: str) -> str:
    """Without the mark of an American exchange."""
    return re.sub(r"\.[ONA]$", "", ticker.upper())


def _may_share_ticker(one: Entity, other: Entity) -> bool:
    """A story on a subsidiary may carry its parent's ticker."""
    short, full = sorted((one.spelled, other.spelled), key=lambda each: len(each.keys[-1]))
    if short.words == full.words[: len(short.words)]:
        return not short.ending or short.words == full.words
    return (
        short.words[0] in full.acronyms or SequenceMatcher(None, short.keys[-1], full.keys[-1]).ratio() >= _MISSPELLED
    )


def _stated_keys(entity: Entity) -> Iterator[tuple[str, int]]:
    """The other names that the articles themselves use."""
    for card in entity.cards:
        names = {*card.profile.aliases, *([card.profile.name] if entity.is_listed else ())}
        keys = {
            name_key(name_spelling(symbol(each) if each == card.traits.ticker else each, card.type)) for each in names
        }
        yield from ((key, card.articles) for key in keys if entity.is_listed or key != name_key(entity.spelled))


def implied_keys(entity: Entity) -> Iterator[str]:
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
            yield name_key(spelled).removeprefix("unitedstates")
            if len(words) == 4 and words[3] == "department":  # the USDA
                yield f"usd{words[2][0]}"


def _fits(short: Entity, full: Entity, is_stated: bool) -> bool:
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

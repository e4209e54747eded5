"""Says which people of different articles are one."""

from collections import defaultdict

from ...common.vocabulary import gazetteers
from ...common.vocabulary.spelling import given_names_agree
from .cards import Card, Entity, dominant, grouped, listed_entities

_MOST_NAMESAKES = 50


def merged_people(cards: list[Card]) -> list[Entity]:
    """The fullest names go first, so that a short one meets all whom it might stand for."""
    people, cards = listed_entities(cards)
    by_surname = defaultdict(list, grouped(people, lambda person: person.spelled.words[-1]))
    known = {person: _Known(person.cards) for person in people}
    for card in sorted(cards, key=_fullest_first):
        words = card.spelled.words
        namesakes = by_surname[words[-1]]
        near = dict.fromkeys([*namesakes[:_MOST_NAMESAKES], *by_surname[words][:_MOST_NAMESAKES]])
        fitting = [each for each in near if known[each].admits(card) and _may_be(card, each, known[each])]
        same = [each for each in fitting if each.spelled.words == words]
        person = dominant((each, each.articles) for each in (same if len(words) > 1 and same else fitting))
        person = person or next((each for each in same if known[each].field == card.traits.field), None)
        if person is None:
            people.append(person := Entity())
            known[person] = _Known([])
            namesakes.append(person)
            by_surname[words].append(person)
        known[person].learn(card)
        person.add([card])
    return people


def _fullest_first(card: Card) -> tuple[int, bool, bool, bool]:
    words = card.spelled.words
    return -len(words), len(words[0]) == 1, not card.spelled.ending, not card.traits.field


class _Known:
    """What the articles so far say of a person."""

    def __init__(self, cards: list[Card]) -> None:
        self.sex = self.field = self.ending = ""
        self.given: set[tuple[str, ...]] = set()
        self.titles: set[str] = set()
        for card in cards:
            self.learn(card)

    def learn(self, card: Card) -> None:
        self.sex, self.field = self.sex or card.traits.sex, self.field or card.traits.field
        self.ending = self.ending or card.spelled.ending
        self.titles.add(card.traits.title)
        if (
            len(words := card.spelled.words) > 1
            and len(words[0]) > 1
            and all(len(each) < len(words) for each in self.given)
        ):
            self.given.add(words[:-1])

    def admits(self, card: Card) -> bool:
        """A pronoun may be linked wrongly, so the sex parts only those without a first name."""
        sex = card.traits.sex if len(card.spelled.words) == 1 else ""
        pairs = (self.sex, sex), (self.field, card.traits.field), (self.ending, card.spelled.ending)
        return all(ours == theirs or not ours or not theirs for ours, theirs in pairs)


def _may_be(card: Card, person: Entity, known: _Known) -> bool:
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

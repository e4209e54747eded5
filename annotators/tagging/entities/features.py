"""The features of the two learned models: one finds the words of names, the other their types."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...common.columns import Integers
from ...common.hashing import Hashes
from ...common.learning.linear import conjoin
from ...common.vocabulary import gazetteers
from .spans import Spans
from .words import TokenColumns, code

_CONNECTORS = ("of", "the", "for", "and", "&", "-", "'s", "on", "in", "/", "y")
_PRONOUN_REACH = 12


def candidates(words: TokenColumns) -> Integers:
    """The tokens that might be in a name: capitalized words, numbers after them, and small words between them."""
    small = words.spelled(*_CONNECTORS) | words.are("particle")
    follows, precedes = words.before(words.capital), words.after(words.capital)
    between = small & (follows | words.before(small & follows)) & (precedes | words.after(small & precedes))
    return np.flatnonzero(words.capital | between | (words.shaped("number") & follows))


def boundary_features(words: TokenColumns, tokens: Integers) -> Hashes:
    def around(column: NDArray[Any]) -> list[Integers]:
        return [words.before(column)[tokens], column[tokens], words.after(column)[tokens]]

    keys, shapes, parts, senses = map(around, (words.key, words.shape, words.part, words.sense))
    tags, persons, places = map(around, (words.tag, words.person, words.place))
    key, shape, chunk, forced = keys[1], shapes[1], words.chunk[tokens], words.forced_capital[tokens]
    in_body = words.zone == code("body")
    usage = 2 * words.elsewhere(tokens, words.capital & ~words.forced_capital & in_body)
    usage += words.elsewhere(tokens, ~words.capital)
    # A capitalized word stands for its kind here, and a small word for itself.
    outline = np.where(words.capital, words.shape, words.key)
    left, own, right = around(outline)
    far_left, far_right = words.before(words.before(outline))[tokens], words.after(words.after(outline))[tokens]
    return conjoin(
        [
            *((each,) for each in (*keys, *tags)),
            (keys[0], key),
            (key, forced),
            (words.ending[tokens], forced),
            (left, own, right),
            (far_left, left, own),
            (own, right, far_right),
            (tags[0], tags[1], own),
            (tags[1], tags[2], forced),
            (chunk, left, own),
            (usage, forced, shapes[2], in_body[tokens]),
            (usage, forced, senses[1]),
            (usage, forced, tags[1]),
            (parts[0], shapes[0], own),
            (parts[1], shapes[0], shape, shapes[2]),
            (parts[2], own),
            (senses[0], shapes[0], own),
            (senses[0], persons[1], shapes[0]),
            (senses[2], shapes[2], own),
            (persons[0], persons[1], own),
            (persons[1], forced, shapes[2]),
            (places[0], own, places[2]),
            (places[0], places[1], persons[1]),
            (own, words.continues[tokens]),
        ]
    )


def type_features(words: TokenColumns, spans: Spans) -> Hashes:
    first, last = spans.starts, spans.ends - 1
    length = np.minimum(spans.ends - first, 4)
    alone = length == 1
    second = np.minimum(first + 1, last)
    before, after = words.before(words.key), words.after(words.key)
    left, right = before[first], after[last]
    has_fuller = alone * (
        1 + words.elsewhere(first, words.at(last[~alone])) + 2 * words.elsewhere(first, words.at(first[~alone]))
    )
    places = gazetteers.places()
    place = np.array([code(places.get(key, "")) for key in spans.keys], np.int64)
    return conjoin(
        [
            (np.array(list(map(code, spans.keys)), np.int64),),
            (place, alone),
            (place, words.person[first], alone),
            (spans.title_starts < first,),
            *((column[end], alone) for end in (first, last) for column in (words.key, words.sense, words.part)),
            (words.key[last],),
            (words.key[second], length),
            (words.ending[last],),
            (words.ending[first],),
            (words.shape[first], words.shape[second], words.shape[last], length),
            (words.person[first], words.person[last], length),
            (words.person[first], words.sense[last], alone),
            (words.place[first], words.place[last], alone),
            (words.tag[last], alone),
            (left,),
            (right,),
            (left, right),
            (words.before(before)[first], left),
            (right, words.after(after)[last]),
            (words.before(words.tag)[first], words.after(words.tag)[last]),
            (words.before(words.sense)[first],),
            (words.before(words.part)[first],),
            (words.after(words.sense)[last],),
            (right, words.after(words.after(words.place))[last]),
            (right, words.after(words.after(words.after(words.sense)))[last]),
            (next_pronoun(words, spans), alone),
            (has_fuller, words.person[first] * alone),
            (has_fuller, words.before(words.tag)[first], words.sense[first] == code("")),
        ]
    )


def next_pronoun(words: TokenColumns, spans: Spans) -> Integers:
    """1 for `he` or `she` and 2 for `it`, where that comes soon after the name and before any other name."""
    kinds = words.spelled("he", "his", "him", "she", "her", "who") + 2 * words.spelled("it", "its", "itself", "which")
    stops = np.append(np.flatnonzero((kinds > 0) | words.at(spans.starts)), len(words) - 1)
    following = stops[np.searchsorted(stops[:-1], spans.ends)]
    near = (following - spans.ends < _PRONOUN_REACH) & (words.article[following] == words.article[spans.starts])
    return kinds[following] * near * (following >= spans.ends)

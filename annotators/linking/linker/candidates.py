"""Chooses each mention's candidates: from a window, from indexes that reach any distance, and from the rules."""

from typing import Any

import numpy as np

from ...common.compiled import compiled
from ...common.learning.ranking import Array
from .notes import LOST, Notes
from .traits import (
    DATE,
    DEFINITE,
    DEMONSTRATIVE,
    HE_SHE,
    IT,
    MODIFIER,
    NAME,
    ORGANIZATION,
    PERSON,
    PLACE,
    PLURAL,
    POSSESSIVE,
    THEY,
    THIS,
    WE,
    article_keys,
    fit_of,
)

_WINDOW = 70
_MOST_CANDIDATES = 64


def find_candidates(mentions: Any, notes: Notes, senses: Array) -> tuple[Array, Array]:
    """Pairs of a mention and a candidate: first the mention itself, for a new entity, and then the nearest first."""
    is_definite = (mentions.type == DEFINITE) | (mentions.type == DEMONSTRATIVE)
    actors = np.where(mentions.animacy <= PLACE, mentions.animacy, 0)
    genders = np.where(mentions.type == HE_SHE, mentions.gender, 0)
    indexes = [  # the key that a mention looks up, the key that it is filed under, and how many are taken
        (mentions.noun + genders, mentions.noun + genders, 6),
        (mentions.wording, mentions.wording, 2),
        (mentions.name_start, mentions.name_start, 2),
        (mentions.chain + 1, mentions.chain + 1, 2),
        (mentions.noun * (mentions.type >= NAME), mentions.name_start, 1),
        (actors * (is_definite | (mentions.type == HE_SHE)), actors * (mentions.type == NAME), 3),
    ]
    filed = [article_keys(mentions, keys) * (keys != 0) for _, keys, _ in indexes]
    sought = [article_keys(mentions, keys) * (keys != 0) for keys, _, _ in indexes]
    latest = np.array(list(map(_latest, sought, filed)), np.int32)
    previous = np.array(list(map(_latest, filed, filed)), np.int32)
    proposed = notes.verdict > LOST
    limits = np.array([limit for _, _, limit in indexes])
    return _gather(mentions, senses, latest, previous, limits, notes.later[proposed], notes.earlier[proposed])


def _latest(sought: Array, filed: Array) -> Array:
    """For each row, the last one before it that is filed under the key that it seeks, or -1."""
    size = len(filed)
    keys = np.unique(np.concatenate([filed, sought]), return_inverse=True)[1] * size + np.tile(np.arange(size), 2)
    entries = np.sort(keys[:size])
    found = np.append(entries, -size)[np.searchsorted(entries, keys[size:]) - 1]
    return np.where((found // max(size, 1) == keys[size:] // max(size, 1)) & (sought != 0), found % max(size, 1), -1)


@compiled
def _gather(
    mentions: Any, senses: Array, latest: Array, previous: Array, limits: Array, later: Array, earlier: Array
) -> tuple[Array, Array]:
    # Pages that are never written take no memory.
    own = np.empty(len(mentions) * (_MOST_CANDIDATES + 1), np.int32)
    other = np.empty_like(own)
    found = np.empty(_MOST_CANDIDATES, np.int32)
    size = note = 0
    for row in range(len(mentions)):
        count = _from_window(mentions, senses, row, found)
        for index in range(len(limits)):
            candidate = latest[index, row]
            for _ in range(limits[index]):
                if candidate >= 0:
                    count, candidate = _insert(found, count, candidate), previous[index, candidate]
        while note < len(later) and later[note] == row:
            count, note = _insert(found, count, earlier[note]), note + 1
        own[size], other[size] = row, row
        size += 1
        for place in range(count):
            if _may_link(mentions[row], mentions[found[place]]):
                own[size], other[size] = row, found[place]
                size += 1
    return own[:size].copy(), other[:size].copy()


@compiled
def _insert(found: Array, count: int, candidate: int) -> int:
    """Keeps the first `count` of `found` distinct and falling."""
    place = count
    while place > 0 and found[place - 1] < candidate:
        place -= 1
    if count == len(found) or (place > 0 and found[place - 1] == candidate):
        return count
    for moved in range(count, place, -1):
        found[moved] = found[moved - 1]
    found[place] = candidate
    return count + 1


@compiled
def _from_window(mentions: Any, senses: Array, row: int, found: Array) -> int:
    anaphor, count = mentions[row], 0
    is_definite = DEFINITE <= anaphor.type <= POSSESSIVE
    nearest = 5 if anaphor.type == THIS or 0 < anaphor.role < MODIFIER else 0 if anaphor.role == MODIFIER else 2
    most = 22 if anaphor.type <= THEY else 16 if is_definite else 8
    for other in range(row - 1, max(row - _WINDOW, -1), -1):
        if mentions[other].article != anaphor.article or count == most:
            break
        if row - other <= nearest or _is_plausible(mentions, senses, row, other):
            found[count] = other
            count += 1
    return count


@compiled
def _is_plausible(mentions: Any, senses: Array, row: int, other: int) -> bool:
    anaphor, candidate = mentions[row], mentions[other]
    sentences = anaphor.sentence - candidate.sentence
    if anaphor.type <= THEY:
        if THEY < candidate.type < THIS or (candidate.role == MODIFIER and candidate.type != NAME):
            return False
        if candidate.type == NAME and sentences <= 1:  # its type may be wrong
            return True
        return fit_of(anaphor, candidate) > 0 and (sentences <= 3 or anaphor.type != IT)
    if anaphor.type < THIS:
        is_group = candidate.number == PLURAL or candidate.animacy == ORGANIZATION
        can_speak = candidate.animacy == PERSON or candidate.animacy == ORGANIZATION
        return can_speak and sentences <= 2 and is_group == (anaphor.type == WE)
    if anaphor.type == THIS or (anaphor.number == PLURAL) != (candidate.number == PLURAL) or candidate.type < NAME:
        return candidate.type <= THIS and sentences == 0
    if anaphor.type == NAME:
        return anaphor.animacy == candidate.animacy and sentences <= 2 and anaphor.role != MODIFIER
    if anaphor.type > POSSESSIVE:
        return row - other < 30 and sense_relation(senses, row, other) > 0
    is_alike = anaphor.category == candidate.category or (anaphor.type == DEMONSTRATIVE and sentences <= 1)
    is_named = candidate.type == NAME and anaphor.animacy == candidate.animacy
    is_prominent = 0 < candidate.function <= 2 and sentences <= 2
    return is_alike or is_named or is_prominent or sense_relation(senses, row, other) > 0


@compiled
def _may_link(anaphor: Any, candidate: Any) -> bool:
    """The words of a table are labels: only its names and dates refer. Only a rule may link a phrase to its part."""
    if anaphor.type >= NAME and anaphor.start < candidate.core_end and anaphor.entity != candidate.entity:
        return False
    if anaphor.in_table and anaphor.type > NAME and anaphor.type != DATE:
        return False
    if candidate.in_table and candidate.type > NAME and candidate.type != DATE:
        return False
    return anaphor.head != candidate.head and not (anaphor.empty or candidate.empty)


SENSES = 3
"""A row of `senses` has so many of a noun's own, and then their near hypernyms, padded with -1."""
SENSE_RELATIONS = ("none", "narrower", "broader", "synonym")


@compiled
def sense_relation(senses: Array, row: int, other: int) -> int:
    """How the first noun stands to the second in WordNet, as a place in `SENSE_RELATIONS`."""
    relation = 0
    for own in range(SENSES):
        for place in range(senses.shape[1]):
            if senses[row, own] >= 0 and senses[row, own] == senses[other, place]:
                relation = max(relation, 3 if place < SENSES else 2)
            if senses[other, own] >= 0 and senses[other, own] == senses[row, place]:
                relation = max(relation, 1)
    return relation

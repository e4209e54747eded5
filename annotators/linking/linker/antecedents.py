"""Chooses each mention's candidates: from a window, from indexes that reach any distance, and from the rules."""

from typing import Any

import numpy as np

from ...common.columns import is_among
from ...common.compiled import compiled
from ...common.hashing import empty_table, find, mix, put
from ..common.ranking import Array
from .attributes import (
    ACTORS,
    ADVERB,
    ATTRIBUTIVE,
    DATE,
    DEFINITES,
    DEMONSTRATIVE,
    DETERMINED,
    HE_SHE,
    IT,
    MODIFIER,
    NAME,
    ORGANIZATION,
    PARTICIPANTS,
    PERSON,
    PLACE,
    PLURAL,
    PRONOUNS,
    SUBJECTS,
    THIRD_PERSON,
    THIS,
    VERB,
    WE,
    fit_of,
)
from .meanings import meanings, similarity
from .relations import LOST, Relations

_WINDOW = 70
_MOST_CANDIDATES = 64
_ALIKE = 6
"""A `similarity` that makes two nouns, or a noun and a verb, worth a look."""


def find_candidates(mentions: Any, relations: Relations, senses: Array) -> tuple[Array, Array]:
    """Pairs of a mention and a candidate: first the mention itself, for a new entity, and then the nearest first."""
    is_definite = is_among(mentions.type, DETERMINED)
    actors = np.where(is_among(mentions.animacy, ACTORS), mentions.animacy, 0)
    genders = np.where(mentions.type == HE_SHE, mentions.gender, 0)
    indexes = [  # the key that a mention looks up, the key that it is filed under, and how many are taken
        (mentions.noun + genders, mentions.noun + genders, 6),
        (mentions.wording, mentions.wording, 2),
        (mentions.name_start, mentions.name_start, 2),
        (mentions.chain + 1, mentions.chain + 1, 2),
        (mentions.noun * ~is_among(mentions.type, PRONOUNS), mentions.name_start, 1),
        (actors * (is_definite | (mentions.type == HE_SHE)), actors * (mentions.type == NAME), 3),
    ]
    keys = (np.array([mentions.article, sought, filed], np.int64) for sought, filed, _ in indexes)
    latest, previous = np.stack([_latest(each, empty_table(len(mentions))) for each in keys], axis=1)
    proposed = relations.verdict > LOST
    limits = np.array([limit for _, _, limit in indexes])
    return _gather(
        mentions.rows,
        senses,
        meanings().vectors,
        latest,
        previous,
        limits,
        relations.later[proposed],
        relations.earlier[proposed],
    )


@compiled
def _latest(keys: Array, table: Array) -> Array:
    """For each row, the last row before it that is filed under the key that it seeks, and under its own.

    The key 0 finds nothing, which is -1.
    """
    found = np.empty((2, keys.shape[1]), np.int32)
    for row in range(keys.shape[1]):
        article, sought, filed = keys[0, row], keys[1, row], keys[2, row]
        found[0, row], found[1, row] = find(table, mix(article, sought)), find(table, mix(article, filed))
        if filed:
            put(table, mix(article, filed), row)
    return found


@compiled
def _gather(
    mentions: Any,
    senses: Array,
    vectors: Array,
    latest: Array,
    previous: Array,
    limits: Array,
    later: Array,
    earlier: Array,
) -> tuple[Array, Array]:
    # Pages that are never written take no memory.
    most = len(mentions) * (_MOST_CANDIDATES + 1)
    own, other = np.empty(most, np.int32), np.empty(most, np.int32)
    found = np.empty(_MOST_CANDIDATES, np.int32)
    size = ruled = 0
    for row in range(len(mentions)):
        count = _from_window(mentions, senses, vectors, row, found)
        for index in range(len(limits)):
            candidate = latest[index, row]
            for _ in range(limits[index]):
                if candidate >= 0:
                    count, candidate = _insert(found, count, candidate), previous[index, candidate]
        while ruled < len(later) and later[ruled] == row:
            count, ruled = _insert(found, count, earlier[ruled]), ruled + 1
        own[size], other[size] = row, row
        size += 1
        for place in range(count):
            if _may_link(mentions[row], mentions[found[place]]):
                own[size], other[size] = row, found[place]
                size += 1
    return own[:size], other[:size]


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
def _from_window(mentions: Any, senses: Array, vectors: Array, row: int, found: Array) -> int:
    anaphor, count = mentions[row], 0
    nearest = 5 if anaphor.type == THIS or anaphor.role in ATTRIBUTIVE else 0 if anaphor.role == MODIFIER else 2
    most = 22 if anaphor.type in THIRD_PERSON else 18 if anaphor.type in DEFINITES else 8
    for other in range(row - 1, -1, -1):
        candidate = mentions[other]
        distance = anaphor.position - candidate.position
        if candidate.article != anaphor.article or count == most or distance >= _WINDOW or anaphor.type == VERB:
            break
        if candidate.type == VERB:
            is_found = _may_be_event(anaphor, candidate, vectors)
        else:
            is_found = distance <= nearest or _is_plausible(mentions, senses, vectors, row, other)
        if is_found:
            found[count] = other
            count += 1
    return count


@compiled
def _is_plausible(mentions: Any, senses: Array, vectors: Array, row: int, other: int) -> bool:
    anaphor, candidate = mentions[row], mentions[other]
    sentences = anaphor.sentence - candidate.sentence
    if anaphor.type in THIRD_PERSON:
        return _suits_third_person(anaphor, candidate, sentences)
    if anaphor.type in PARTICIPANTS:
        is_group = candidate.number == PLURAL or candidate.animacy == ORGANIZATION
        return candidate.animacy in (PERSON, ORGANIZATION) and sentences <= 2 and is_group == (anaphor.type == WE)
    if anaphor.type == ADVERB:
        return candidate.animacy == PLACE and sentences <= 3
    if anaphor.type == THIS or (anaphor.number == PLURAL) != (candidate.number == PLURAL) or candidate.type in PRONOUNS:
        return candidate.type in PRONOUNS and sentences == 0
    if anaphor.type == NAME:
        return anaphor.animacy == candidate.animacy and sentences <= 2 and anaphor.role != MODIFIER
    if anaphor.type not in DEFINITES:
        is_near = anaphor.position - candidate.position < 30
        return is_near and sense_relation(senses, row, other) > 0
    is_alike = anaphor.category == candidate.category or (anaphor.type == DEMONSTRATIVE and sentences <= 1)
    is_named = candidate.type == NAME and (anaphor.animacy == candidate.animacy or sentences <= 1)
    is_prominent = candidate.function in SUBJECTS and sentences <= 2
    if is_alike or is_named or is_prominent or sense_relation(senses, row, other) > 0:
        return True
    return similarity(vectors, anaphor.meaning, candidate.meaning) >= _ALIKE


@compiled
def _suits_third_person(pronoun: Any, candidate: Any, sentences: int) -> bool:
    if candidate.type in PARTICIPANTS or (candidate.role == MODIFIER and candidate.type != NAME):
        return False
    if (candidate.type == NAME or candidate.is_animal) and sentences <= 1:  # a name's type may be wrong
        return True
    return fit_of(pronoun, candidate) > 0 and (sentences <= 3 or pronoun.type != IT)


@compiled
def _may_be_event(anaphor: Any, verb: Any, vectors: Array) -> bool:
    is_in_focus = anaphor.sentence - verb.sentence <= 1 and verb.depth <= 1 and not verb.has_clause
    if anaphor.type in DEFINITES and similarity(vectors, anaphor.meaning, verb.meaning) >= _ALIKE - 1:
        return True
    is_thing = anaphor.type in DETERMINED and anaphor.animacy not in ACTORS and anaphor.function in SUBJECTS
    return is_in_focus and (anaphor.type == THIS or is_thing)


@compiled
def _may_link(anaphor: Any, candidate: Any) -> bool:
    """Only a rule may link a phrase to its part."""
    if anaphor.type not in PRONOUNS and anaphor.start < candidate.core_end and anaphor.entity != candidate.entity:
        return False
    if _is_label(anaphor) or _is_label(candidate) or anaphor.type == VERB:
        return False
    return anaphor.head != candidate.head and not (anaphor.empty or candidate.empty)


@compiled
def _is_label(mention: Any) -> bool:
    """In a table, only names and dates refer."""
    return mention.in_table != 0 and mention.type not in PRONOUNS and mention.type not in (NAME, DATE)


SENSES = 3
"""A row of `senses` has so many of a noun's own, and then their near hypernyms, padded with -1."""
SENSE_RELATIONS = ("none", "narrower", "broader", "synonym")


@compiled
def sense_relation(senses: Array, row: int | np.int64, other: int | np.int64) -> int:
    """How the first noun stands to the second in WordNet, as a place in `SENSE_RELATIONS`."""
    relation = 0
    for own in range(SENSES):
        for place in range(senses.shape[1]):
            if senses[row, own] >= 0 and senses[row, own] == senses[other, place]:
                relation = max(relation, 3 if place < SENSES else 2)
            if senses[other, own] >= 0 and senses[other, own] == senses[row, place]:
                relation = max(relation, 1)
    return relation

"""The second look: each mention's likeliest entities, with what the first pass has made of them."""

from typing import Any, NamedTuple

import numpy as np

from ...common.compiled import compiled
from ..common.ranking import Array, Options
from .attributes import (
    ATTRIBUTES,
    CHOICES,
    COUNTS,
    FITS,
    FLAGS,
    NAME,
    PERSONAL,
    PRONOUNS,
    SUBJECTS,
    THIRD_PERSON,
    fit_of,
)
from .pairs import DIFFERS, NO_OVERLAP, PAIR_ATTRIBUTES, Pairs
from .relations import LATER_SUBJECT, SAME_CLAUSE

_MOST_ENTITIES = 4
_LEAST_SHARE = 0.01

_FIRST_PASS = ("share", "entity_share", "new_share", "rival_share", "place", "score", "new_score")
_ENTITY = ("members", "names", "pronouns", "subjects", "own_family", "sentences_since", "sentences_spanned", "doubt")
_MERGER = (
    "best_match",
    "best_wordnet",
    "best_binding",
    "best_similarity",
    "worst_fit",
    "clashes",
    "other_name",
    "ruled_share",
    "proposal",
    "referred_to",
    "antecedent_new_share",
)
CHAIN_ATTRIBUTES = (*_FIRST_PASS, *_ENTITY, *_MERGER)
_CHAIN_RECORD = np.dtype([(name, np.float32) for name in CHAIN_ATTRIBUTES])
_GENDERED = ("gender", "fits_he", "fits_she")
_MENTION_COLUMNS = {
    name: ATTRIBUTES.index(name) for name in (*CHOICES, *COUNTS, *FLAGS, *FITS) if name not in _GENDERED
}
_TALLY = np.dtype(
    [
        *((name, np.float32) for name in (*_ENTITY, "first", "last")),
        ("name", np.int32),
        ("families", np.int32, max(PRONOUNS) + 1),
    ]
)


class Shortlist(NamedTuple):
    rows: Array
    """Rows of the pairs: for each entity, the candidate in it that ranked best."""
    new_rows: Array
    """For each of them, the row on which its mention starts a new entity."""
    chain_attributes: dict[str, Array]

    def attributes(self, pairs: Pairs, places: Array) -> dict[str, Array]:
        """All that the forest may read about these places in the list."""
        options, rows = pairs.options, self.rows[places]
        attributes = {name: values[places] for name, values in self.chain_attributes.items()}
        attributes |= dict(zip(PAIR_ATTRIBUTES, options.between[rows].T, strict=True))
        for side, mentions in (("a", options.items[options.own[rows]]), ("b", options.items[options.other[rows]])):
            attributes |= {f"{side}.{name}": mentions[:, column] for name, column in _MENTION_COLUMNS.items()}
        return attributes


class FirstPass:
    """Is given the pairs of a shard's mentions in order, in one block or several."""

    def __init__(self, mentions: int) -> None:
        self._entities, self._tallies = np.arange(mentions), np.zeros(mentions, _TALLY)
        self._totals, self._new_shares, self._referred_to = np.zeros((3, mentions))
        # Pages that are never written take no memory.
        self._table, self._size = np.zeros((mentions * _MOST_ENTITIES, len(CHAIN_ATTRIBUTES)), np.float32), 0

    def choose(self, pairs: Pairs, scores: Array) -> Array:
        """The rows worth a second look."""
        _, own, other, _ = options = pairs.options
        shares, starts = options.shares(scores), options.starts()
        proposed = pairs.proposed | ((pairs.between.binding == LATER_SUBJECT) & (pairs.between.fit > 2))
        bounds, records = np.append(starts, len(scores)), self._table.view(_CHAIN_RECORD)[self._size :, 0]
        state = self._entities, self._totals, self._tallies, records
        rows = _choose(pairs.mentions.rows, pairs.between.rows, other, bounds, shares, proposed, *state)
        records["score"][: len(rows)] = scores[rows]
        records["new_score"][: len(rows)] = scores[starts[own[rows] - own[0]]]
        self._size += len(rows)
        self._new_shares[own[starts]] = shares[starts]
        np.add.at(self._referred_to, other, shares * (own != other))
        return rows

    def shortlist(self, options: Options, rows: Array) -> Shortlist:
        """`options` hold each mention as a new entity, and at `rows` all the pairs that were chosen."""
        own, other = options.own[rows], options.other[rows]
        attributes = dict(zip(CHAIN_ATTRIBUTES, self._table[: self._size].T, strict=True))
        attributes["referred_to"][:] = self._referred_to[own]
        attributes["antecedent_new_share"][:] = self._new_shares[other]
        return Shortlist(rows, options.starts()[own], attributes)


@compiled
def _choose(
    mentions: Any,
    between: Any,
    other: Array,
    bounds: Array,
    shares: Array,
    proposed: Array,
    entities: Array,
    totals: Array,
    tallies: Any,
    records: Any,
) -> Array:
    """Goes from left to right, and puts each mention into its likeliest entity before it looks at the next."""
    rows, size = np.empty(len(other), np.int64), 0
    for group in range(len(bounds) - 1):
        new, end, first = bounds[group], bounds[group + 1], size
        mention = other[new]
        for row in range(new + 1, end):
            totals[entities[other[row]]] += shares[row] + _LEAST_SHARE * proposed[row]
        for place in range(_MOST_ENTITIES):
            row = _best_left(other, shares, entities, totals, new + 1, end)
            if row < 0:
                break
            entity, record = entities[other[row]], records[size]
            record.share, record.entity_share, record.new_share = shares[row], totals[entity], shares[new]
            record.place = place
            record.rival_share = records[first].entity_share if place else 0
            if place == 1:
                records[first].rival_share = record.entity_share
            _describe_entity(mentions[mention], tallies[entity], record)
            for member in range(new + 1, end):
                if entities[other[member]] == entity:
                    _weigh_member(mentions[mention], mentions[other[member]], between[member], record)
                    if proposed[member]:
                        record.proposal = between[member].rule
            rows[size], totals[entity], size = row, 0, size + 1
        for row in range(new + 1, end):
            totals[entities[other[row]]] = 0
        if size > first and records[first].entity_share > shares[new]:
            entities[mention] = entities[other[rows[first]]]
            tallies[entities[mention]].doubt += 1 - min(records[first].entity_share, 1)
        _tally(mentions[mention], tallies[entities[mention]])
    return rows[:size]


@compiled
def _best_left(other: Array, shares: Array, entities: Array, totals: Array, start: int, end: int) -> int:
    """The best row of the likeliest entity that is still in the running, or -1."""
    best, most = -1, _LEAST_SHARE
    for row in range(start, end):
        total = totals[entities[other[row]]]
        if total > most or (total == most and best >= 0 and shares[row] > shares[best]):
            best, most = row, total
    return best


@compiled
def _tally(mention: Any, tally: Any) -> None:
    if tally.members == 0:
        tally.first = mention.sentence
    tally.last = mention.sentence
    tally.members += 1
    tally.names += mention.type == NAME
    if mention.type == NAME:
        tally.name = mention.chain + 1
    tally.pronouns += mention.type in PERSONAL
    tally.subjects += mention.function in SUBJECTS
    if mention.type in PRONOUNS:
        tally.families[mention.type] += 1


@compiled
def _describe_entity(mention: Any, tally: Any, record: Any) -> None:
    record.members, record.names, record.pronouns = tally.members, tally.names, tally.pronouns
    record.subjects, record.doubt = tally.subjects, tally.doubt / tally.members
    record.own_family = tally.families[mention.type] if mention.type in PRONOUNS else -1
    record.sentences_since, record.sentences_spanned = mention.sentence - tally.last, tally.last - tally.first
    record.worst_fit = 10
    if tally.name and mention.chain_is_named:
        record.other_name = 1 if tally.name != mention.chain + 1 else -1


@compiled
def _weigh_member(mention: Any, member: Any, pair: Any, record: Any) -> None:
    record.best_match = max(record.best_match, pair.match)
    record.best_similarity = max(record.best_similarity, pair.similarity)
    record.best_binding = max(record.best_binding, pair.binding)
    record.best_wordnet = max(record.best_wordnet, pair.wordnet)
    record.ruled_share += (mention.chain == member.chain) / record.members
    record.clashes += (pair.genders == DIFFERS) + (pair.numbers == DIFFERS)
    record.clashes += (pair.binding == SAME_CLAUSE) + (pair.new_words_found == NO_OVERLAP)
    if mention.type in THIRD_PERSON:
        record.worst_fit = min(record.worst_fit, fit_of(mention, member))

"""What the link layers, and the constraints of syntax, have to say about pairs of mentions."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from ....pipeline.layers import Link, Schema, Shard
from ...common.anaphora.binding import clause_of, co_arguments, own_speaker, subject_of
from ...common.anaphora.scene import Scene
from ...common.columns import is_among
from ...common.schemas.mentions import MENTIONS
from ...common.views.tables import Tables
from ..common.candidates import RULE_LAYERS, Candidates
from ..common.ranking import Array
from .attributes import codes
from .vocabulary import Vocabulary

SOURCES = (*RULE_LAYERS, "binding")
VERDICTS = ("none", "lost", "evidence", "link", "veto")
JOINING = codes(VERDICTS, "evidence link")
[LOST] = codes(VERDICTS, "lost")
BINDINGS = ("none", "same-clause", "own-subject", "upper-subject", "speaker", "later-subject")
SAME_CLAUSE, OWN_SUBJECT, UPPER_SUBJECT = codes(BINDINGS, "same-clause own-subject upper-subject")
SPEAKER, LATER_SUBJECT = codes(BINDINGS, "speaker later-subject")
PRONOUN_RULES, BINDING = codes(SOURCES, "pronouns binding")


class Relations(NamedTuple):
    """Rows are in the order of `later`. Mentions count from the start of the shard."""

    later: Array
    earlier: Array
    source: Array
    verdict: Array
    """A place in `VERDICTS`, or for `binding` in `BINDINGS`."""
    rule: Array

    def joining(self) -> Array:
        """Which rows put two mentions in one chain."""
        return (self.source != BINDING) & is_among(self.verdict, JOINING)

    def bound(self, relation: int) -> Array:
        return (self.source == BINDING) & (self.verdict == relation)


class Surroundings(NamedTuple):
    """For each mention, what lies around it."""

    in_table: Array
    voice: Array
    """0 outside quotations and turns."""
    is_speaker: Array


def read_relations(shard: Shard, articles: Sequence[Candidates], vocabulary: Vocabulary) -> Relations:
    layers = [layer for name, layer in articles[0].layers.items() if name in RULE_LAYERS]
    tables = [_verdicts(shard, articles, layer, vocabulary) for layer in layers]
    one, other, *rest = np.hstack([*tables, _all_bindings(shard, articles, vocabulary)])
    later, earlier = np.maximum(one, other), np.minimum(one, other)
    rows = np.flatnonzero((later != earlier) & (earlier >= 0))
    rows = rows[np.argsort(later[rows], kind="stable")]
    return Relations(*(column[rows] for column in (later, earlier, *rest)))


def read_surroundings(articles: Sequence[Candidates]) -> Surroundings:
    in_table: list[bool] = []
    voices: list[int] = []
    is_speaker: list[bool] = []
    for article in articles:
        scene = article.scene
        in_table += map(Tables(scene.syntax).holds, scene.heads)
        voices += [quote.voice + 1 if quote else 0 for quote in map(scene.quote_around, range(len(article)))]
        is_speaker += map(scene.attributions.__contains__, scene.heads)
    return Surroundings(*np.array([in_table, voices, is_speaker], np.int32))


def _verdicts(shard: Shard, articles: Sequence[Candidates], layer: Schema[Link], vocabulary: Vocabulary) -> Array:
    """The columns of `Relations`, with each pair in either order."""
    table = np.empty((len(Relations._fields), len(shard[layer])), np.int32)
    for side in (0, 1):
        table[side] = list(chain.from_iterable(article.ends[layer.name][side] for article in articles))
    table[:2] += shard.bounds(MENTIONS.name)[:-1].repeat(shard[layer].counts) * (table[:2] >= 0)
    table[2] = SOURCES.index(layer.name)
    table[3] = shard.strings(layer, "verdict").map(VERDICTS.index, np.int32)
    table[4] = shard.strings(layer, "rule").map(vocabulary.__getitem__, np.int32)
    return table


def _all_bindings(shard: Shard, articles: Sequence[Candidates], vocabulary: Vocabulary) -> Array:
    rows = (
        (first + pronoun, first + other, BINDING, relation, vocabulary[""])
        for first, article in zip(shard.bounds(MENTIONS.name).tolist(), articles, strict=False)
        for pronoun, other, relation in _bindings(article.scene)
        if other >= 0
    )
    return np.fromiter(chain.from_iterable(rows), np.int32).reshape(-1, len(Relations._fields)).T


def _bindings(scene: Scene) -> Iterator[tuple[int, int, int]]:
    """Where a pair stands in two relations, the later one counts."""
    for row in scene.pronouns:
        clause = clause_of(scene, scene.heads[row])
        upper, own = subject_of(scene, clause_of(scene, clause)), subject_of(scene, clause)
        related = [
            (upper, UPPER_SUBJECT if upper < row else LATER_SUBJECT),
            (own, OWN_SUBJECT if own < row else LATER_SUBJECT),
            *((other, SAME_CLAUSE) for other in co_arguments(scene, row)),
            (own_speaker(scene, row), SPEAKER),
        ]
        for other, relation in related:
            yield row, other, relation

"""What the rule annotators, and the constraints of syntax, have to say about pairs of mentions."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ....pipeline.layers import Shard
from ...common.anaphora.binding import clause_of, co_arguments, own_speaker, subject_of
from ...common.anaphora.scene import Scene
from ...common.learning.ranking import Array
from ...common.schemas.entities import NAMES
from ...common.schemas.mentions import DESCRIPTIONS, MENTIONS, PATTERNS, PRONOUNS
from ...common.views.tables import Tables
from .vocabulary import Vocabulary

RULE_LAYERS = (NAMES, PATTERNS, DESCRIPTIONS, PRONOUNS)
SOURCES = (*(layer.name for layer in RULE_LAYERS), "binding")
VERDICTS = ("none", "lost", "evidence", "link", "veto")
LOST, EVIDENCE, LINK, VETO = range(1, 5)
BINDINGS = ("none", "same-clause", "own-subject", "upper-subject", "speaker", "later-subject")
SAME_CLAUSE, OWN_SUBJECT, UPPER_SUBJECT, _, LATER_SUBJECT = range(1, len(BINDINGS))
_BINDING = SOURCES.index("binding")
_VERDICT_CODES = {verdict: code for code, verdict in enumerate(VERDICTS)}


class Notes(NamedTuple):
    """Rows are in the order of `later`. Mentions count from the start of the shard."""

    later: Array
    earlier: Array
    source: Array
    verdict: Array
    """A place in `VERDICTS`, or for `binding` in `BINDINGS`."""
    rule: Array

    def joining(self, sources: int = _BINDING) -> Array:
        """Which rows put two mentions in one chain, by one of the first so many sources."""
        return (self.source < sources) & ((self.verdict == EVIDENCE) | (self.verdict == LINK))

    def bound(self, relation: int) -> Array:
        return (self.source == _BINDING) & (self.verdict == relation)

    def vetoes(self) -> Array:
        return (self.source < _BINDING) & (self.verdict == VETO)


class Setting(NamedTuple):
    """For each mention, what lies around it."""

    in_table: Array
    voice: Array
    """0 outside quotations and turns."""
    is_speaker: Array


def read_scenes(shard: Shard, vocabulary: Vocabulary) -> tuple[Notes, Setting]:
    notes: list[tuple[int, ...]] = []
    settings: list[tuple[bool, int, bool]] = []
    for article, first in zip(shard, shard.bounds(MENTIONS.name).tolist(), strict=False):
        scene = Scene(article)
        for one, other, source, verdict, rule in (*_judgements(scene), *_bindings(scene)):
            if one != other and one >= 0 and other >= 0:
                later, earlier = (one, other) if one > other else (other, one)
                notes.append((first + later, first + earlier, source, verdict, vocabulary[rule]))
        voices = [quote.voice + 1 if quote else 0 for quote in map(scene.quote_around, range(len(scene.heads)))]
        in_table = map(Tables(scene.syntax).holds, scene.heads)
        settings += zip(in_table, voices, map(scene.attributions.__contains__, scene.heads), strict=True)
    table = np.array(notes, np.int32).reshape(-1, len(Notes._fields))
    columns = table[np.argsort(table[:, 0], kind="stable")].T.copy()
    return Notes(*columns), Setting(*np.array(settings, np.int32).reshape(-1, len(Setting._fields)).T)


def _judgements(scene: Scene) -> Iterator[tuple[int, int, int, int, str]]:
    row = scene.index.row
    for source, layer in enumerate(RULE_LAYERS):
        for link in scene.article.rows(layer) if layer in scene.article else ():
            yield row(link[0], link[1]), row(link[2], link[3]), source, _VERDICT_CODES[link.verdict], link.rule


def _bindings(scene: Scene) -> Iterator[tuple[int, int, int, int, str]]:
    """Where a pair stands in two relations, the later one counts."""
    for row in scene.pronouns:
        clause = clause_of(scene, scene.heads[row])
        upper, own = subject_of(scene, clause_of(scene, clause)), subject_of(scene, clause)
        related = [
            (upper, "upper-subject" if upper < row else "later-subject"),
            (own, "own-subject" if own < row else "later-subject"),
            *((other, "same-clause") for other in co_arguments(scene, row)),
            (own_speaker(scene, row), "speaker"),
        ]
        for other, relation in related:
            yield row, other, _BINDING, BINDINGS.index(relation), ""

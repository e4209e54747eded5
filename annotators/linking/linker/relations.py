"""What the link layers, and the constraints of syntax, have to say about pairs of mentions."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ...common.anaphora.binding import clause_of, co_arguments, own_speaker, subject_of
from ...common.anaphora.scene import Scene
from ...common.columns import is_among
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
_SOURCE_CODES = {layer: code for code, layer in enumerate(RULE_LAYERS)}
_VERDICT_CODES = {verdict: code for code, verdict in enumerate(VERDICTS)}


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


def read_relations(articles: Sequence[Candidates], vocabulary: Vocabulary) -> tuple[Relations, Surroundings]:
    rows: list[tuple[int, ...]] = []
    around: list[tuple[bool, int, bool]] = []
    for article in articles:
        scene, first = article.scene, len(around)
        for one, other, source, verdict, rule in (*_verdicts(article), *_bindings(scene)):
            if one != other and other >= 0:
                later, earlier = (one, other) if one > other else (other, one)
                rows.append((first + later, first + earlier, source, verdict, vocabulary[rule]))
        voices = [quote.voice + 1 if quote else 0 for quote in map(scene.quote_around, range(len(article)))]
        in_table = map(Tables(scene.syntax).holds, scene.heads)
        around += zip(in_table, voices, map(scene.attributions.__contains__, scene.heads), strict=True)
    table = np.array(rows, np.int32).reshape(-1, len(Relations._fields))
    columns = table[np.argsort(table[:, 0], kind="stable")].T.copy()
    return Relations(*columns), Surroundings(*np.array(around, np.int32).reshape(-1, len(Surroundings._fields)).T)


def _verdicts(article: Candidates) -> Iterator[tuple[int, int, int, int, str]]:
    for link in article.links:
        if link.layer in _SOURCE_CODES:
            yield link.anaphor, link.antecedent, _SOURCE_CODES[link.layer], _VERDICT_CODES[link.verdict], link.rule


def _bindings(scene: Scene) -> Iterator[tuple[int, int, int, int, str]]:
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
            yield row, other, BINDING, relation, ""

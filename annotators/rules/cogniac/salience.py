"""Salience as a partial order: two candidates may be such that neither outranks the other."""

from collections.abc import Sequence
from typing import NamedTuple

from ...common.anaphora.binding import whole_phrase
from ...common.anaphora.fit import AGREES_WELL
from ...common.anaphora.scene import Scene
from ...common.schemas.parse import SUBJECTS
from ..common.candidates import Candidate

_MAIN_SUBJECT, _SUBJECT, _OBJECT, _OBLIQUE, _NESTED = 4, 3, 2, 1, 0
_RANKS = {"obj": _OBJECT, "iobj": _OBJECT, "root": _OBJECT, "nmod:poss": _OBLIQUE, "obl": _OBLIQUE, "conj": _OBLIQUE}


class Salience(NamedTuple):
    """More is better in every respect."""

    role: int
    recency: int
    familiarity: int
    agreement: bool


def role(scene: Scene, row: int) -> int:
    relation = scene.relations[row]
    if whole_phrase(scene, row) != row:  # a conjunct is less than its phrase
        return _OBLIQUE
    if relation not in SUBJECTS:
        return _RANKS.get(relation, _NESTED)
    syntax = scene.syntax
    return _MAIN_SUBJECT if syntax.relations[syntax.heads[scene.heads[row]]] == "root" else _SUBJECT


def salience(scene: Scene, candidate: Candidate) -> Salience:
    nearest_sentence = scene.sentences[candidate.rows[0]]
    rows = [row for row in candidate.rows if scene.sentences[row] == nearest_sentence]
    is_pronoun = any(row in scene.pronouns for row in candidate.rows)
    familiarity = 2 if is_pronoun else len(candidate.entity.members) > 1
    return Salience(
        max(role(scene, row) for row in rows), -candidate.distance, familiarity, candidate.fit >= AGREES_WELL
    )


def most_salient(scene: Scene, candidates: Sequence[Candidate]) -> list[Candidate]:
    """The candidates that no other outranks."""
    ranks = [salience(scene, candidate) for candidate in candidates]
    return [each for each, rank in zip(candidates, ranks, strict=True) if not any(outranks(x, rank) for x in ranks)]


def outranks(one: Salience, other: Salience) -> bool:
    return one != other and all(mine >= theirs for mine, theirs in zip(one, other, strict=True))

"""The entities that a third-person pronoun could refer to, nearest first."""

from collections.abc import Iterator
from dataclasses import dataclass

from ...common.anaphora.binding import co_arguments, contains, own_speaker, reported_names
from ...common.anaphora.deeds import does_a_deed
from ...common.anaphora.fit import AGREES, AGREES_WELL, disagreement
from ...common.anaphora.pronouns import THIRD_PERSON
from ...common.anaphora.referents import Entity, Referents
from ...common.anaphora.scene import Scene

_MOST_MENTIONS = 150
_NEGATIVES = ("no", "nobody", "nothing", "none")
_NEVER_PRONOMINALIZED = ("date", "money")


@dataclass(slots=True)
class Candidate:
    entity: Entity
    rows: list[int]
    """Its mentions within reach, nearest first."""
    distance: int
    """In sentences, from its nearest mention."""
    fit: float


class Search:
    """Looks back from one pronoun, only as far as it is asked to, and keeps the reasons for what it passes over."""

    def __init__(self, scene: Scene, referents: Referents, row: int) -> None:
        self.scene, self.referents, self.row = scene, referents, row
        self.pronoun = scene.pronouns[row]
        self.passed_over: dict[Entity, tuple[int, str]] = {}
        self._family = THIRD_PERSON.index(self.pronoun.family)
        are_speakers = self.pronoun.family == "they" and scene.reports(row)
        self._is_agent = are_speakers or does_a_deed(scene.syntax, scene.heads[row])
        self._found: dict[Entity, Candidate] = {}
        self._next = row - 1
        self._barred = {referents[each]: "same-clause" for each in co_arguments(scene, row)}
        if self.pronoun.family in ("he", "she"):
            self._barred.update({referents[each]: "is-spoken-of" for each in reported_names(scene, row)})
            if (speaker := own_speaker(scene, row)) >= 0:
                self._barred[referents[speaker]] = "is-the-speaker"

    @property
    def has_seen_all(self) -> bool:
        return self._next < 0

    def within(self, sentences: int) -> list[Candidate]:
        """The candidates in this sentence so far and in so many before it."""
        for row, distance in self._unseen(sentences):
            entity = self.referents[row]
            if entity in self._found:
                self._found[entity].rows.append(row)
            elif objection := self.objection(row):
                self.passed_over.setdefault(entity, (row, objection))
            else:
                self._found[entity] = Candidate(entity, [row], distance, entity.fit[self._family])
        return [each for each in self._found.values() if each.distance <= sentences]

    def likely(self, sentences: int) -> list[Candidate]:
        """Those that agree well, where any in this sentence or the last does: `they` is seldom one committee."""
        well = any(each.fit >= AGREES_WELL for each in self.within(max(sentences, 1)))
        return [each for each in self.within(sentences) if each.fit >= AGREES_WELL or not well]

    def objection(self, row: int) -> str:
        """Why the pronoun cannot refer to this mention; empty if it can."""
        entity = self.referents[row]
        if entity.fit[self._family] < AGREES:
            return disagreement(entity.fit, self.pronoun.family)
        other = self.scene.pronouns.get(row)
        if self._is_agent and not other and self.referents.is_mute(row):
            return "animacy"
        if self._denies(row):
            return "names-nobody"
        if other and other.family not in THIRD_PERSON:
            return "person"
        return self._barred.get(entity) or ("contains-it" if contains(self.scene, row, self.row) else "")

    def _denies(self, row: int) -> bool:
        """`Nobody` and `no firm` bind a pronoun in their own sentence, and bring in no one for the next."""
        scene = self.scene
        is_negative = scene.syntax.lower[scene.mentions[row].start] in _NEGATIVES and scene.mentions[row].kind != "name"
        return is_negative and scene.sentences[row] != scene.sentences[self.row]

    def _unseen(self, sentences: int) -> Iterator[tuple[int, int]]:
        scene, here = self.scene, self.scene.sentences[self.row]
        while self._next >= max(self.row - _MOST_MENTIONS, 0) and here - scene.sentences[self._next] <= sentences:
            row, self._next = self._next, self._next - 1
            if can_be_antecedent(scene, row):
                yield row, here - scene.sentences[row]


def can_be_antecedent(scene: Scene, row: int) -> bool:
    mention = scene.mentions[row]
    if mention.kind in _NEVER_PRONOMINALIZED or mention.head in scene.pleonastic:
        return False
    return scene.zones[scene.sentences[row]] != "dateline" and (not mention.modifier or mention.kind == "name")

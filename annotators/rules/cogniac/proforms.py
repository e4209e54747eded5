"""Nouns that act like pronouns: `the company` stands for a name as `it` does."""

from collections.abc import Iterator

from ....pipeline.layers import Link
from ....pipeline.shipped import resource
from ...common.anaphora.binding import contains
from ...common.anaphora.referents import Entity, Referents
from ...common.anaphora.scene import Scene
from ...common.schemas.entities import ENTITIES
from ...common.schemas.parse import SUBJECTS
from ...common.vocabulary.gazetteers import designators, name_parts, places, title
from ...common.vocabulary.word_lists import lookup_form, word_map
from .salience import role

PROFORMS = resource("lexicons/proforms.txt")
_NAMES_IN_VIEW = 25
_CONTRASTIVE = frozenset(
    {"other", "new", "second", "same", "only", "former", "parent", "holding", "combined", "merged"}
)
_PLACES = ("country", "state", "region", "city", "place")
_RESTRICTIONS = ("nmod", "acl", "acl:relcl", "nmod:poss")


class Proforms:
    """Follows the names of an article as the resolver passes them."""

    def __init__(self, scene: Scene, referents: Referents) -> None:
        self.scene, self.referents = scene, referents
        self.types: list[str] = scene.article.column(ENTITIES, "type")
        self.name_starts: list[int] = scene.article.column(ENTITIES, "start")
        self.nouns = word_map(PROFORMS)
        self.seen: list[int] = []
        self._sorts: dict[int, str] = {}

    def visit(self, row: int) -> Iterator[Link]:
        scene, mention = self.scene, self.scene.mentions[row]
        sorts = self.nouns.get(scene.syntax.forms[mention.head].lower()) if mention.kind == "nominal" else None
        if sorts and self._stands_for_a_name(row):
            yield from self._resolve(row, sorts.split())
        elif mention.kind == "nominal" and title(scene.syntax.forms[mention.head]) and self._stands_for_a_name(row):
            yield from self._resolve_title(row)
        if mention.kind == "name" or sorts:
            self.seen.append(row)

    def _stands_for_a_name(self, row: int) -> bool:
        """Not where it takes up a description: after `a shareholder group`, `the group` needs no name."""
        entity = self.referents[row]
        return entity.name < 0 and self._is_bare(row) and not self._introduces(min(entity.members[:_NAMES_IN_VIEW]))

    def _introduces(self, row: int) -> bool:
        return self.scene.mentions[row].determiner == "indefinite" or self._is_restricted(row)

    def _is_restricted(self, row: int) -> bool:
        """`the bank in Ohio` is, but not `the bank, which lends to farmers`."""
        syntax, head = self.scene.syntax, self.scene.heads[row]
        restriction = syntax.child(head, _RESTRICTIONS)
        return restriction >= 0 and (restriction < head or syntax.forms[head + 1] != ",")

    def _is_bare(self, row: int) -> bool:
        syntax, mention = self.scene.syntax, self.scene.mentions[row]
        if mention.determiner not in ("definite", "demonstrative") or mention.modifier or mention.role:
            return False
        if self._is_restricted(row):
            return False
        modifiers = syntax.forms[mention.start + 1 : mention.head]
        # `the Estonian team` is known by its modifier, but `the Ohio-based company` is not.
        return "based" in modifiers or all(word.islower() and word not in _CONTRASTIVE for word in modifiers)

    def _resolve(self, row: int, sorts: list[str]) -> Iterator[Link]:
        scene = self.scene
        candidates: dict[Entity, list[int]] = {}
        for earlier in self.seen[: -_NAMES_IN_VIEW - 1 : -1]:
            entity = self.referents[earlier]
            if entity.name >= 0 and self._sort(entity.name) in sorts and not self._is_barred(earlier, row):
                candidates.setdefault(entity, []).append(earlier)
        if not candidates:
            return
        ranked = sorted(candidates.values(), key=self._prominence, reverse=True)
        if scene.reports(row):  # `The company said`: the story's source speaks again
            ranked.sort(key=lambda rows: not any(map(scene.reports, rows)))
        sort = self._sort(self.referents[ranked[0][0]].name)
        evidence = f"the {'only' if len(ranked) == 1 else 'most prominent'} {sort} named before it"
        self.referents.join(row, ranked[0][0])
        yield scene.link(row, ranked[0][0], "noun-as-pronoun", evidence)
        yield from (scene.link(row, rows[0], "less-salient", lost=True) for rows in ranked[1:3])

    def _resolve_title(self, row: int) -> Iterator[Link]:
        """`the minister` is the one person lately named with that title."""
        scene, lower = self.scene, self.scene.syntax.lower
        office = set(lower[scene.mentions[row].start + 1 : scene.heads[row] + 1])
        holders = {
            self.referents[earlier]: earlier
            for earlier in self.seen[-_NAMES_IN_VIEW:]
            if lower[scene.heads[row]] in (titles := self._titles(earlier))[-1:]
            and office.issubset(titles)
            and not self._is_barred(earlier, row)
        }
        if len(holders) == 1:
            (holder,) = holders.values()
            self.referents.join(row, holder)
            yield scene.link(row, holder, "noun-as-pronoun", "the only person named with this title")

    def _titles(self, row: int) -> list[str]:
        mention = self.scene.mentions[row]
        if mention.name < 0 or self.types[mention.name] != "person":
            return []
        return self.scene.syntax.lower[mention.start : self.name_starts[mention.name]]

    def _is_barred(self, earlier: int, row: int) -> bool:
        """`Tarvell bought the company` names two companies."""
        scene, heads = self.scene, self.scene.syntax.heads
        same_clause = heads[scene.heads[earlier]] == heads[scene.heads[row]] and scene.relations[earlier] in SUBJECTS
        return same_clause or contains(scene, earlier, row)

    def _prominence(self, rows: list[int]) -> tuple[int, int, int]:
        """The latest to be a subject, else the most often mentioned, else the latest."""
        scene = self.scene
        if self._sort(self.referents[rows[0]].name) in _PLACES:  # a place is the setting, and seldom the subject
            return scene.sentences[rows[0]], len(rows), rows[0]
        as_subject = [(scene.sentences[row], role(scene, row)) for row in rows if scene.relations[row] in SUBJECTS]
        return (*max(as_subject, default=(-1, len(rows))), rows[0])

    def _sort(self, row: int) -> str:
        if row not in self._sorts:
            self._sorts[row] = self._classify(row)
        return self._sorts[row]

    def _classify(self, row: int) -> str:
        """`company`, a kind of place, or the word that tells what body it is, such as `ministry`."""
        mention = self.scene.mentions[row]
        words = [lookup_form(word) for word in self.scene.syntax.forms[mention.min_start : mention.min_end]]
        name_type = self.types[mention.name] if mention.name >= 0 else "other"
        if name_type == "place":
            return places().get(" ".join(words), "place")
        if name_type != "corporation":
            return name_type
        bodies = [word for word in words if name_parts().get(word) == "body"]
        return bodies[-1] if bodies and words[-1] not in designators() else "company"

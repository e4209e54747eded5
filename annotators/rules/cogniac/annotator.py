"""The `cogniac` annotator."""

from collections.abc import Iterator
from itertools import islice

from ....pipeline.layers import Article, ArticleAnnotator, Link
from ...common.anaphora.pronouns import THIRD_PERSON
from ...common.anaphora.referents import Referents
from ...common.anaphora.scene import SCENE, SCENE_EXTRAS, Scene
from ...common.schemas.entities import ENTITIES, NAMES
from ...common.schemas.mentions import DESCRIPTIONS, PATTERNS, PRONOUNS
from ..common.candidates import Search
from ..common.speech import speech_links
from .proforms import Proforms
from .rules import GUESSES, RULES

_EARLIER_LINKS = (NAMES, PATTERNS, DESCRIPTIONS)
_RIVALS_KEPT, _MISFITS_KEPT = 3, 2


class Cogniac(ArticleAnnotator):
    """Takes the pronouns from left to right, so that each answer informs the next."""

    reads = (*SCENE, ENTITIES)
    may_read = (*SCENE_EXTRAS, *_EARLIER_LINKS)
    writes = PRONOUNS

    guess: bool = False
    """Adds the two guessing rules, which trade precision for recall."""

    def rule_names(self) -> list[str]:
        return [*(rule.name for rule in RULES + GUESSES), "noun-as-pronoun", "speaker", "hearer", "writer", "reader"]

    def annotate_article(self, article: Article) -> Iterator[Link]:
        scene = Scene(article)
        referents = Referents(scene, _EARLIER_LINKS)
        proforms = Proforms(scene, referents)
        for row in range(len(scene.mentions)):
            if row not in scene.pronouns:
                yield from proforms.visit(row)
            elif scene.pronouns[row].family in THIRD_PERSON:
                yield from self._resolve(Search(scene, referents, row))
        yield from speech_links(scene, referents)

    def _resolve(self, search: Search) -> Iterator[Link]:
        for rule in RULES + GUESSES if self.guess else RULES:
            if (antecedent := rule.choose(search)) is not None:
                yield search.scene.link(search.row, antecedent, rule.name, rule.evidence)
                yield from _losers(search, antecedent)
                search.referents.join(search.row, antecedent)
                return
        yield from _losers(search, None)


def _losers(search: Search, antecedent: int | None) -> Iterator[Link]:
    winner = None if antecedent is None else search.referents[antecedent]
    reason = "none-stands-out" if winner is None else "less-salient"
    rivals = [(each.rows[0], reason) for each in search.within(1) if each.entity is not winner]
    misfits = (loser for entity, loser in search.passed_over.items() if entity is not winner)
    for row, why in (*rivals[:_RIVALS_KEPT], *islice(misfits, _MISFITS_KEPT)):
        yield search.scene.link(search.row, row, why, lost=True)

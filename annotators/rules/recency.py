"""The baseline for pronouns: the nearest candidate that agrees."""

from collections.abc import Iterator

from ...pipeline.layers import Article, ArticleAnnotator, Link
from ..common.anaphora.pronouns import THIRD_PERSON
from ..common.anaphora.referents import Referents
from ..common.anaphora.scene import SCENE, SCENE_EXTRAS, Scene
from ..common.schemas.mentions import PRONOUNS
from .common.candidates import Search
from .common.speech import speech_links


class Recency(ArticleAnnotator):
    reads = SCENE
    may_read = SCENE_EXTRAS
    writes = PRONOUNS

    def annotate_article(self, article: Article) -> Iterator[Link]:
        scene = Scene(article)
        referents = Referents(scene)
        for row, pronoun in scene.pronouns.items():
            if pronoun.family in THIRD_PERSON:
                search = Search(scene, referents, row)
                if candidates := search.within(0) or search.within(1) or search.within(4):
                    referents.join(row, candidates[0].rows[0])
                    yield scene.link(row, candidates[0].rows[0], "nearest", f"it agrees with '{pronoun.family}'")
        yield from speech_links(scene, referents)

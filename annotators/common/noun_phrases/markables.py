"""An article's markables."""

from ....pipeline.layers import SENTENCES, Article
from ..schemas.coordination import COORDINATION
from ..schemas.discourse import DATES
from ..schemas.entities import ENTITIES
from ..schemas.mentions import Mention
from ..views.syntax import Syntax
from .conjuncts import with_conjuncts
from .heads import atoms, find_heads
from .phrases import Phrases

MARKABLE_EXTRAS = (SENTENCES, ENTITIES, DATES, COORDINATION)
"""The layers that `find_markables` uses, beside `SYNTAX`, if they are there."""


def find_markables(article: Article) -> list[Mention]:
    syntax = Syntax(article)
    owners = atoms(article, syntax)
    zones = article.column(SENTENCES, "zone") if SENTENCES in article else []
    phrases = Phrases(syntax, owners, {sentence for sentence, zone in enumerate(zones) if zone == "headline"})
    mentions = [mention for head in find_heads(article, syntax, owners) for mention in phrases.mentions(head)]
    if COORDINATION in article and (conjuncts := article.rows(COORDINATION)):
        mentions = with_conjuncts(mentions, conjuncts, syntax)
    by_span = {(mention.start, -mention.end): mention for mention in mentions}
    return [by_span[span] for span in sorted(by_span)]

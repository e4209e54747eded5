"""The `mentions` annotator."""

from ...pipeline.layers import Article, ArticleAnnotator
from ..common.schemas.coordination import COORDINATION
from ..common.schemas.discourse import DATES
from ..common.schemas.entities import ENTITIES
from ..common.schemas.mentions import MENTIONS, Mention
from ..common.syntax import SYNTAX, Syntax
from .conjuncts import with_conjuncts
from .heads import atoms, find_heads
from .phrases import Phrases


class RuleMentions(ArticleAnnotator):
    """Every name, date, pronoun and noun, with the phrase that it heads in the parse."""

    writes = MENTIONS
    reads = SYNTAX
    may_read = (ENTITIES, DATES, COORDINATION)

    def annotate_article(self, article: Article) -> list[Mention]:
        syntax = Syntax(article)
        owners = atoms(article, syntax)
        phrases = Phrases(syntax, owners)
        mentions = [mention for head in find_heads(article, syntax, owners) for mention in phrases.mentions(head)]
        if COORDINATION in article and (conjuncts := article.rows(COORDINATION)):
            mentions = with_conjuncts(mentions, conjuncts, syntax)
        by_span = {(mention.start, -mention.end): mention for mention in mentions}
        return [by_span[span] for span in sorted(by_span)]

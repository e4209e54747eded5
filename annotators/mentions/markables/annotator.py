"""The `mentions` annotator."""

from ....pipeline.layers import Article, ArticleAnnotator
from ...common.noun_phrases.markables import MARKABLE_EXTRAS, find_markables
from ...common.schemas.mentions import MENTIONS, Mention
from ...common.views.syntax import SYNTAX


class RuleMentions(ArticleAnnotator):
    """Every name, date, pronoun and noun, with the phrase that it heads in the parse."""

    writes = MENTIONS
    reads = SYNTAX
    may_read = MARKABLE_EXTRAS

    def annotate_article(self, article: Article) -> list[Mention]:
        return find_markables(article)

"""The `given_tags` annotator."""

from ...pipeline.errors import LayerError
from ...pipeline.layers import TOKENS, Article, ArticleAnnotator
from ..common.schemas.tags import POS, Tag
from ..common.views.given import given_annotation, not_given

_UNIVERSAL = frozenset({"NOUN", "PROPN", "VERB", "AUX", "ADJ", "ADV", "PRON", "DET", "ADP", "NUM", "PUNCT"})
_SPELLINGS = {
    **dict.fromkeys(("(", "-LSB-", "-LCB-"), "-LRB-"),
    **dict.fromkeys((")", "-RSB-", "-RCB-"), "-RRB-"),
    **dict.fromkeys(("BES", "HVS"), "VBZ"),
    "#": "$",
}
_STARTS_NOUN_PHRASE = ("NN", "PRP", "DT", "PDT", "CD", "JJ", "$", "W")


class GivenTags(ArticleAnnotator):
    """The Penn Treebank tags of a CoNLL file, in the dialect that the other annotators read."""

    writes = POS
    reads = (TOKENS,)

    def annotate_article(self, article: Article) -> list[Tag]:
        words = given_annotation(article, "tags").words
        tags = [_SPELLINGS.get(word.tag, word.tag) for word in words]
        if "" in tags:
            start, end, *_ = words[tags.index("")]
            raise not_given("tags", f'The word "{article.text[start:end]}"') if any(tags) else not_given("tags")
        if universal := _UNIVERSAL.intersection(tags):
            problem = f"The article has universal tags, such as {min(universal)}, and no Penn Treebank tags."
            raise LayerError("not-given", problem, "Fill the XPOS column, or leave out given_tags.")
        return list(map(_in_context, tags, [*tags[1:], ""]))


def _in_context(tag: str, following: str) -> Tag:
    """The Penn Treebank tags every `to` as TO, and here only the infinitive has that tag."""
    return Tag("IN" if tag == "TO" and following.startswith(_STARTS_NOUN_PHRASE) else tag)

"""Tags from a file or from spaCy, in the dialect that the other annotators read."""

from itertools import pairwise

from ...pipeline.errors import LayerError
from ...pipeline.layers import TOKENS, Article, ArticleAnnotator, Layer, Shard
from ..common.schemas.tags import POS, Tag, tags
from ..common.spacy_model import SpacyAnnotator
from ..common.views.given import given_annotation, not_given

_UNIVERSAL = frozenset({"NOUN", "PROPN", "VERB", "AUX", "ADJ", "ADV", "PRON", "DET", "ADP", "NUM", "PUNCT"})
_SPELLINGS = {
    **dict.fromkeys(("(", "-LSB-", "-LCB-"), "-LRB-"),
    **dict.fromkeys((")", "-RSB-", "-RCB-"), "-RRB-"),
    **dict.fromkeys(("BES", "HVS"), "VBZ"),
    "#": "$",
    "_SP": "NFP",
}
_STARTS_NOUN_PHRASE = ("NN", "PRP", "DT", "PDT", "CD", "JJ", "$", "W")


class GivenTags(ArticleAnnotator):
    """The Penn Treebank tags of a CoNLL file."""

    writes = POS
    reads = (TOKENS,)

    def annotate_article(self, article: Article) -> list[Tag]:
        words = given_annotation(article, "tags").words
        given = [word.tag for word in words]
        if "" in given:
            start, end, *_ = words[given.index("")]
            raise not_given("tags", f'The word "{article.text[start:end]}"') if any(given) else not_given("tags")
        if universal := _UNIVERSAL.intersection(given):
            problem = f"The article has universal tags, such as {min(universal)}, and no Penn Treebank tags."
            raise LayerError("not-given", problem, "Fill the XPOS column, or leave out given_tags.")
        return list(map(Tag, _converted(given)))


class SpacyTags(SpacyAnnotator):
    writes = POS
    assigns = "token.tag"

    def annotate(self, shard: Shard) -> Layer:
        found = [tag for doc in self.sentences(shard) for tag in _converted([token.tag_ for token in doc])]
        return shard.layer(self.writes, tag=found)


class SpacyVoter(SpacyTags):
    writes = tags("pos_spacy")


def _converted(foreign: list[str]) -> list[str]:
    """The Penn Treebank tags every `to` as TO, and here only the infinitive has that tag."""
    pairs = pairwise([*(_SPELLINGS.get(tag, tag) for tag in foreign), ""])
    return ["IN" if tag == "TO" and following.startswith(_STARTS_NOUN_PHRASE) else tag for tag, following in pairs]

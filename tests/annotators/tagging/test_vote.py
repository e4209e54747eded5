import pytest

from mucoref.annotators.common.schemas.tags import POS_BRILL, POS_HMM, POS_MAXENT, Tag
from mucoref.annotators.tagging.vote import Vote
from mucoref.pipeline.errors import LayerError
from mucoref.pipeline.layers import Layer
from mucoref.resources.recipes.corpora.treebanks import Document, GoldSentence, GoldWord
from mucoref.resources.recipes.examples.gold import gold_shard

BALLOTS = {POS_MAXENT: "NN VB JJ RB CD", POS_BRILL: "NN VB VBN IN LS", POS_HMM: "NN NN VBN RB ADD"}


def voted(*taggers):
    shard = gold_shard([Document("five", "", [GoldSentence([GoldWord("word", "NN")] * 5)])]).showing(["tokens"])
    for schema in taggers:
        shard = shard.plus(schema.name, Layer.from_rows(schema, [map(Tag, BALLOTS[schema].split())]))
    return " ".join(Vote().annotate(shard).values("tag", 0))


def test_the_majority_wins_and_maxent_breaks_ties():
    assert voted(*BALLOTS) == "NN VB VBN RB CD"


@pytest.mark.parametrize(
    ("taggers", "winner"),
    [((POS_BRILL, POS_MAXENT), POS_MAXENT), ((POS_BRILL, POS_HMM), POS_HMM), ((POS_BRILL,), POS_BRILL)],
)
def test_with_fewer_taggers_the_best_decides(taggers, winner):
    assert voted(*taggers) == BALLOTS[winner]


def test_no_tagger_is_a_named_error():
    with pytest.raises(LayerError, match="no-tagger"):
        voted()

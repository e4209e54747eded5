import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mucoref.annotators.common.schemas.tags import CHUNKS, POS, POS_BRILL, POS_HMM, POS_MAXENT, TAGS
from mucoref.pipeline.engine.memory import annotate
from mucoref.pipeline.formats.plain import plain_article
from mucoref.pipeline.layers import TOKENS, Shard

LAYERS = [POS_MAXENT, POS_BRILL, POS_HMM, POS]
each_layer = pytest.mark.parametrize("layer", LAYERS, ids=lambda schema: schema.name)


def results(texts):
    shard = annotate(Shard([plain_article(text) for text in texts]), "chunks")
    return [[article.rows(schema) for schema in (*LAYERS, CHUNKS)] for article in shard]


@each_layer
@pytest.mark.parametrize(
    ("text", "tags"),
    [
        ("The board will meet in Oslo to elect a chairman.", "DT NN MD VB IN NNP TO VB DT NN ."),
        ("They plan to report the plan to the board.", "PRP VBP TO VB DT NN IN DT NN ."),
        ("She has sold the shares that he sold.", "PRP VBZ VBN DT NNS WDT PRP VBD ."),
        ("The blorfs were frobnicating glumpishly in Zarnovia.", "DT NNS VBD VBG RB IN NNP ."),
        ("Sales rose 12 pct to 4.5 mln dlrs.", "NNS VBD CD NN IN CD CD NNS ."),
        ('He called it a "long-term" risk.', "PRP VBD PRP DT `` JJ HYPH NN '' NN ."),
    ],
)
def test_tags_a_sentence(annotated, layer, text, tags):
    assert annotated(text, layer.name).column(layer, "tag") == tags.split()


@each_layer
def test_a_sentence_of_thousands_of_unknown_words(annotated, layer):
    article = annotated("zorp blick " * 2000, layer.name)
    assert len(article.column(layer, "tag")) == 4000


def test_empty_articles_and_shards():
    assert results([]) == []
    assert results([""]) == [[[]] * 5]
    assert results(["", "It rained.", ""])[1] == results(["It rained."])[0]


WORDS = st.sampled_from(
    ["Bill", "bill", "runs", "that", "to", "'s", '"', "-", "U.S.", "3.5", "İş", "東京", ".", "\n\n"]
)


@settings(max_examples=25)
@given(st.lists(st.lists(WORDS, max_size=12).map(" ".join), min_size=2, max_size=3))
def test_an_article_does_not_depend_on_its_neighbours(texts):
    assert results(texts) == [results([text])[0] for text in texts]


@settings(max_examples=25)
@given(st.text(max_size=40))
def test_any_text_gets_known_tags_and_chunks_within_sentences(text):
    shard = annotate(Shard([plain_article(text)]), "chunks")
    assert all(set(shard.strings(layer, "tag").values) <= set(TAGS) for layer in LAYERS)
    sentences = shard.array(TOKENS, "sentence")
    assert np.array_equal(sentences[shard.array(CHUNKS, "start")], sentences[shard.array(CHUNKS, "end") - 1])

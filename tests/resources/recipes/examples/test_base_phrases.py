import pytest

from mucoref.resources.recipes.corpora.treebanks import Document, penn_sentences
from mucoref.resources.recipes.examples.base_phrases import base_phrases, gold_chunks


@pytest.mark.parametrize(
    ("tree", "spans"),
    [
        ("(NP-SBJ (NP (DT a) (NN cup)) (PP (IN of) (NP (NN tea))))", [(0, 2), (3, 4)]),
        ("(NP (NML (NN oil) (NN price)) (NN rise))", [(0, 3)]),
        ("(NP (NP (NNP Ann) (POS 's)) (JJ old) (NN dog))", [(0, 1), (2, 4)]),
        ("(NP (NP (NP (NNP Ann) (POS 's)) (NN dog) (POS 's)) (NN bone))", [(0, 1), (2, 3), (4, 5)]),
        ("(NP (DT a) (NNS children) (POS 's) (NN book))", [(0, 2), (3, 4)]),
    ],
)
def test_base_phrases(tree, spans):
    [sentence] = penn_sentences(f"({tree})")
    assert base_phrases(sentence.tree) == spans


def test_gold_chunks_lose_the_stops_at_their_edges():
    sentences = penn_sentences("((NP (NN Hello) (. !))) ((NP (: --) (JJ big) (, ,) (JJ red) (NNS ants) (. .)))")
    chunks = gold_chunks([Document("ants", "", sentences)])
    assert (chunks.values("start", 0), chunks.values("end", 0)) == ([0, 3], [1, 7])

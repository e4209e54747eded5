import numpy as np
import pytest

from mucoref.annotators.common.schemas.tags import CHUNKS
from mucoref.annotators.tagging.chunks.annotator import FIRST, LAST, MIDDLE, best_labels, find_chunks
from mucoref.annotators.tagging.chunks.training import train_chunker
from mucoref.pipeline.layers import TOKENS
from mucoref.resources.recipes.corpora.treebanks import Document, penn_sentences
from mucoref.resources.recipes.examples.base_phrases import gold_chunks
from mucoref.resources.recipes.examples.gold import gold_shard


@pytest.mark.parametrize(
    ("text", "phrases"),
    [
        ("The chief executive of Norland Paper Corp resigned.", ["The chief executive", "Norland Paper Corp"]),
        ("The company's new chairman sold his shares.", ["The company", "new chairman", "his shares"]),
        ("It paid 40 mln dlrs for the mill, which burned.", ["It", "40 mln dlrs", "the mill", "which"]),
        ("We met the workers' leader's son.", ["We", "the workers", "leader", "son"]),
    ],
)
def test_finds_base_noun_phrases(annotated, text, phrases):
    article = annotated(text, "chunks")
    forms = article.column(TOKENS, "form")
    assert [" ".join(forms[start:end]) for start, end in article.rows(CHUNKS)] == phrases


def test_a_chunk_closes_within_its_sentence_whatever_the_scores():
    scores = np.zeros((5, 5), np.int32)
    scores[:, MIDDLE], scores[:, FIRST] = 9, 1
    labels = best_labels(scores, np.zeros((5, 5), np.int32), np.array([0, 3, 5]))
    assert labels.tolist() == [FIRST, MIDDLE, LAST, FIRST, LAST]


def test_training_learns_its_examples():
    trees = "((S (NP (DT a) (JJ red) (NN fox)) (VP (VBD gave) (NP (PRP it)) (NP (DT a) (NN nut)))))" * 20
    documents = [Document("foxes", "", penn_sentences(trees))]
    shard = gold_shard(documents).plus(CHUNKS.name, gold_chunks(documents))
    starts, ends = find_chunks(shard, train_chunker(shard))
    assert (starts[:3].tolist(), ends[:3].tolist()) == ([0, 4, 5], [3, 5, 7])

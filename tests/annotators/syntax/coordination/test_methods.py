import math
from typing import get_args

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mucoref.annotators.syntax.coordination.crf import STATES, Crf, best_readings, states
from mucoref.annotators.syntax.coordination.features import Columns, features
from mucoref.annotators.syntax.coordination.similarity import Measure, similarity
from mucoref.annotators.syntax.coordination.training import Fitting, fit, sequences
from mucoref.annotators.syntax.coordination.usage import PairCounts
from mucoref.annotators.syntax.coordination.words import PhraseWords
from mucoref.pipeline.layers import TokenSpan
from mucoref.resources.recipes.corpora.treebanks import Document, GoldSentence, GoldWord
from mucoref.resources.recipes.examples.gold import gold_shard


def words_of(*phrases):
    """From tagged phrases such as `cat/NN and/CC dog/NN`."""
    sentences = [GoldSentence([GoldWord(*word.split("/")) for word in phrase.split()]) for phrase in phrases]
    spans, start = [], 0
    for sentence in sentences:
        middle, end = start + [word.tag for word in sentence.words].index("CC"), start + len(sentence.words)
        spans.append([(start, middle), (middle + 1, end)])
        start = end
    return PhraseWords(gold_shard([Document("", "", sentences)]), [list(map(TokenSpan._make, each)) for each in spans])


@pytest.mark.parametrize("measure", get_args(Measure))
def test_each_measure_finds_like_nouns_more_similar(measure):
    assert similarity(measure, "Cars", "truck") > similarity(measure, "Cars", "sadness")
    assert math.isnan(similarity(measure, "car", "zorble"))


def test_path_measures_count_nodes():
    assert similarity("path", "car", "automobile") == similarity("lin", "car", "automobile") == 1
    assert similarity("path", "puppy", "dog") == 1 / 2
    assert similarity("lch", "puppy", "dog") == pytest.approx(-math.log(2 / 40))


def test_a_hyphenated_word_is_one_row_however_it_was_split():
    split, whole = words_of("oil/NN and/CC ice/NN -/HYPH cream/NN"), words_of("oil/NN and/CC ice-cream/NN")
    assert split.forms.tolist() == whole.forms.tolist() == ["oil", "and", "ice-cream"]


@given(st.integers(1, 4), st.integers(1, 4), st.integers(0, 1000))
def test_the_search_finds_the_best_of_all_readings(left, right, seed):
    words, random = words_of(f"{'a/NN ' * left} and/CC {'b/NN ' * right}"), np.random.default_rng(seed)
    scores = random.integers(-99, 99, (len(words.rows), len(STATES)), np.int32)
    transitions = random.integers(-99, 99, (len(STATES), len(STATES)))

    def total(readings):
        path = states(words, np.reshape(readings, (2, 1)))
        return scores[words.rows, path].sum() + transitions[path[:-1], path[1:]].sum()

    best = max(total((first, left + 1 + last)) for first in range(left) for last in range(right))
    assert total(best_readings(words.first, words.conjunction, words.last, scores, transitions)) == best


@pytest.mark.parametrize(
    ("classes", "learns"), [(["lexical"], True), (["spelling"], True), (["morphosyntactic"], False)]
)
def test_a_model_knows_only_its_feature_classes(tmp_path, classes, learns):
    words = words_of(*["tea/NN and/CC coffee/NN cups/NNS", "jam/NN and/CC ginger/NN buns/NNS"] * 5)
    gold = words.first, words.last - [1, 0] * 5
    hashes = features(Columns(words, PairCounts.of(words)), classes)
    fit(sequences(hashes, states(words, gold), words.first), classes, Fitting(0.1, 40)).save(tmp_path / "crf.npz")
    crf = Crf.load(tmp_path / "crf.npz")
    assert (crf.classes, np.array_equal(crf.read(words, hashes), gold)) == (classes, learns)

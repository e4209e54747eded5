import pytest
from hypothesis import given
from hypothesis import strategies as st

from mucoref.annotators.common.hashing import find_all, hash_table, hash_words
from mucoref.annotators.common.learning.linear import LinearModel
from mucoref.annotators.common.learning.maxent import train_maxent
from mucoref.pipeline.layers import Strings


@given(st.lists(st.text(max_size=5), unique=True, max_size=30))
def test_a_table_finds_its_keys_and_no_others(words):
    keys = hash_words([*words, "not in the table"])
    assert find_all(hash_table(keys[:-1]), keys).tolist() == [*range(len(words)), -1]


def test_hashes_keep_the_values_that_saved_models_rely_on():
    assert hash_words(["", "word"]).tolist() == [7781356491119615721, -2149312603897059082]


@pytest.mark.parametrize("labels", [["hot", "cold"], ["hot", "cold", "wet"]])
def test_a_saved_model_gives_back_what_it_learned(labels, tmp_path):
    features = hash_words(labels * 10).reshape(-1, 1)
    train_maxent(features, Strings.of(labels * 10)).save(tmp_path / "model.npz")
    model = LinearModel.load(tmp_path / "model.npz")
    assert [model.classes[best] for best in model.scores(features).argmax(axis=1)] == labels * 10

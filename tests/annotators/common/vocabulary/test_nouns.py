import pytest
from hypothesis import given
from hypothesis import strategies as st

from mucoref.annotators.common.vocabulary.nouns import are_synonyms, is_kind_of, noun_class, singular

PAIRS = (
    "Companies:company mice:mouse news:news gas:gas buses:bus analyses:analysis cookies:cookie women:woman zorbs:zorb"
)


@pytest.mark.parametrize("pair", PAIRS.split())
def test_singular(pair):
    word, lemma = pair.split(":")
    assert singular(word) == lemma


def test_classes():
    assert list(map(noun_class, ["person", "Doctors", "company", "car", "zorb"])) == [
        "person",
        "person",
        "group",
        "artifact",
        "",
    ]


def test_synonyms_need_a_frequent_sense():
    assert are_synonyms("cars", "automobile")
    assert not are_synonyms("car", "gondola")
    assert not are_synonyms("zorb", "zarb")


def test_hypernyms_are_near_and_one_way():
    assert is_kind_of("ships", "vessel")
    assert not is_kind_of("vessel", "ship")
    assert not is_kind_of("ship", "entity")


@given(st.text(min_size=1, max_size=12))
def test_any_word_has_a_lemma(word):
    assert singular(word)

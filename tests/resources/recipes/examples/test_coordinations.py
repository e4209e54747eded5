import pytest

from mucoref.resources.recipes.corpora.biomedical import craft, genia
from mucoref.resources.recipes.corpora.treebanks import Document, penn_sentences
from mucoref.resources.recipes.examples.coordinations import coordinations

SHARED_HEAD = "(NP (DT the) (NML (NN tea) (CC and) (NN coffee)) (NNS cups))"


def examples(phrase, name="", corpus="craft"):
    return coordinations([Document(name, corpus, penn_sentences(f"(S {phrase} (VP (VBD fell)))"))])


@pytest.mark.parametrize(
    ("phrase", "labels", "sets"),
    [
        (SHARED_HEAD, "S C CC C S", (True, True)),
        ("(NP (NP (NN street) (NNS lamps)) (CC and) (NP (NN oak) (NNS trees)))", "C C CC C C", (True, False)),
        ("(NP (NML (NN tea) (CONJP (CC but) (RB not)) (NN jam)) (NNS pots))", "C CC CC C S", (True, True)),
        ("(NP (NML (NN tea) (, ,) (NN jam) (CC or) (NN oil)) (NNS pots))", "C CC C CC C S", (False, False)),
    ],
)
def test_the_conjuncts_are_the_conjunctions_sisters(phrase, labels, sets):
    [example] = examples(phrase)
    assert (example.labels, (example.in_set_a, example.in_set_b)) == (labels.split(), sets)


def test_trees_that_show_no_reading_are_left_out():
    assert not examples("(NP (NN tea) (CC and) (NN coffee) (NNS cups))")
    assert not examples(SHARED_HEAD, name="wsj_0001")
    assert not examples(SHARED_HEAD, corpus="genia")


@pytest.mark.usefixtures("data")
def test_the_treebanks_yield_what_their_notes_say():
    assert sum(each.in_set_a for each in coordinations(craft("dev"))) == pytest.approx(191, abs=3)
    assert sum(each.in_set_a for each in coordinations(genia("dev"))) == pytest.approx(171, rel=0.1)

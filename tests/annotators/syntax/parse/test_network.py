import numpy as np
import pytest

from mucoref.annotators.common.learning.arrays import load_arrays
from mucoref.annotators.syntax.parse.annotator import MODEL, parse_pieces, shipped_network
from mucoref.annotators.syntax.parse.features import WORD, token_features
from mucoref.annotators.syntax.parse.network import LIMIT, ONE, Network
from mucoref.pipeline.layers import Strings

WORDS = Strings.of(["The", "dog", "chased", "a", "red", "ball", "Cats", "sleep", "soundly"])
TAGS = Strings.of(["DT", "NN", "VBD", "DT", "JJ", "NN", "NNS", "VBP", "RB"])
HEADS = np.array([1, 2, 2, 5, 5, 2, 1, 1, 1])
RELATIONS = Strings.of(["det", "nsubj", "root", "det", "amod", "obj", "nsubj", "root", "advmod"])
BOUNDS = np.array([0, 6, 9])
FEATURES = token_features(WORDS, TAGS)


def test_float32_holds_every_sum_of_the_shipped_model_exactly():
    matrices = [array for name, array in load_arrays(MODEL).items() if name.endswith(".weights")]
    assert max(np.abs(matrix.astype(int)).sum(axis=0).max() for matrix in matrices) * LIMIT * ONE < 2**24


def test_states_are_the_same_to_the_bit_in_any_batch():
    alone = shipped_network().encode(FEATURES[6:], np.array([0, 3]))
    features = np.vstack([FEATURES[:6]] * 70 + [FEATURES[6:]])
    together = shipped_network().encode(features, np.append(np.arange(71) * 6, len(features)))
    assert np.array_equal(together[-3:], alone)


def test_newswire_spellings_and_digits_share_a_word():
    words = token_features(Strings.of(["MLN", "million", "1987", "2024"]), Strings.of(["CD"] * 4))[:, WORD]
    assert words[0] == words[1] != words[2] == words[3]


@pytest.fixture(scope="module")
def student():
    pytest.importorskip("torch")
    from mucoref.annotators.syntax.parse.student import Student
    from mucoref.annotators.syntax.parse.trainable import Size
    from mucoref.annotators.syntax.parse.training import Examples, Schedule, Sentences, Trees

    examples = Examples(Sentences(WORDS.tolist(), FEATURES, np.diff(BOUNDS)), Trees(HEADS, RELATIONS, TAGS))
    vectors = dict(zip(["dog", "ball", "unseen"], np.eye(3, dtype=np.float32), strict=True))
    student = Student(Examples.join([examples] * 4), vectors, Size(embedding=16, lstm=16, depth=2, arc=8, pair=16))
    list(student.epochs(Schedule(epochs=50, rate=0.03)))
    return student


def test_an_exported_model_gives_back_its_training_trees(student):
    network = Network(student.arrays())
    heads, relations = parse_pieces(network, FEATURES, BOUNDS)
    assert heads.tolist() == (HEADS + np.repeat(BOUNDS[:-1], np.diff(BOUNDS))).tolist()
    assert Strings(relations, network.relations).tolist() == RELATIONS.tolist()


def test_fixed_point_agrees_with_pytorch(student):
    import torch

    trainable, network = student.network, Network(student.arrays())
    with torch.no_grad():
        states = trainable.encode(student.rows[:6, None], student.vectors[student.vector_rows[:6], None].float())
        arcs = trainable.arc_scores(states, torch.tensor([6]))[:, 0].numpy()
        relations = trainable.relation_scores(states, torch.from_numpy(HEADS[:6, None]))[:, 0].numpy()
    fixed = network.encode(FEATURES[:6], BOUNDS[:2])
    assert fixed / ONE == pytest.approx(states[:, 0].numpy(), abs=0.05)
    assert next(network.arc_scores(fixed, BOUNDS[:2])) == pytest.approx(arcs, abs=0.3)
    assert network.relation_scores(fixed, HEADS[:6]) == pytest.approx(relations, abs=0.3)

from functools import cache
from itertools import product

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from mucoref.annotators.syntax.parse.network import DISTANCE_CLASSES, distance_classes
from mucoref.annotators.syntax.parse.trees import best_tree


def ancestors(heads, token):
    found = [token]
    for _ in heads:
        found.append(heads[found[-1]])
    return found


def is_projective_tree(heads):
    tokens = range(len(heads))
    roots = [token for token in tokens if heads[token] == token]
    return (
        len(roots) == 1
        and all(roots[0] in ancestors(heads, token) for token in tokens)
        and all(
            head in ancestors(heads, between)
            for token, head in enumerate(heads)
            for between in range(min(token, head), max(token, head))
        )
    )


@cache
def projective_trees(length):
    return list(filter(is_projective_tree, product(range(length), repeat=length)))


@given(st.integers(1, 5), st.integers(0, 1000))
def test_the_tree_is_the_best_of_all_projective_trees(length, seed):
    scores = np.random.default_rng(seed).integers(-9, 9, (length, length)).astype(np.float32)
    totals = {heads: scores[range(length), heads].sum() for heads in projective_trees(length)}
    assert totals[tuple(best_tree(scores))] == max(totals.values())


def test_distance_classes_tell_left_from_right_and_stay_in_range():
    classes = distance_classes(60)
    assert len(set(classes[30, 27:34])) == 7
    assert set(classes.ravel()) == set(range(DISTANCE_CLASSES))

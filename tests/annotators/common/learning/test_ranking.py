import numpy as np
import pytest

from mucoref.annotators.common.learning.ranking import Options, Templates, Weights
from mucoref.annotators.common.learning.ranking_training import (
    RIGHT,
    UNKNOWN,
    WRONG,
    contests,
    fit_change,
    fit_ranking,
    sparse_features,
)

TEMPLATES = Templates(["colour"], ["gap"], ["a.colour b.colour", "gap"], ["a.colour"], bits=12)


def options_of(colours):
    """Each item may choose itself or one of the three before it."""
    own = np.repeat(np.arange(3, len(colours), dtype=np.int32), 4)
    gaps = np.tile(np.arange(4, dtype=np.int16), len(colours) - 3)
    return Options(np.array(colours, np.int32)[:, None], own, own - gaps, gaps[:, None].copy())


def test_it_learns_a_conjunction():
    options = options_of(np.random.default_rng(0).integers(0, 4, 600))
    matches = (options.items[options.own, 0] == options.items[options.other, 0]) & (options.own != options.other)
    has_match = np.bincount(options.own, matches)[options.own] > 0
    labels = np.where(matches | ((options.own == options.other) & ~has_match), RIGHT, WRONG)
    held = contests(options, labels, np.zeros(len(labels)), rivals=3)
    scores = Weights.rounded(fit_ranking(TEMPLATES, options, held, np.ones(600), 1.0)).scores(TEMPLATES, options)
    assert (labels[options.best(scores)] == RIGHT).all()
    assert np.add.reduceat(options.shares(scores), options.starts()) == pytest.approx(1)


def test_an_unknown_option_enters_no_contest():
    labels = np.array([WRONG, RIGHT, UNKNOWN, WRONG, WRONG, UNKNOWN, WRONG, WRONG])
    held = contests(options_of([0] * 5), labels, np.arange(8.0), rivals=5)
    assert (held.winners.tolist(), held.losers.tolist()) == ([1, 1], [3, 0])


def test_a_change_mends_only_what_the_offset_gets_wrong():
    buckets, answers = np.repeat([[1], [2]], 1000, axis=0), np.tile([1, 1, 1, 0], 500)
    change = fit_change(sparse_features(buckets), answers, np.repeat([np.log(3), 0], 1000), 10.0, bits=2)
    assert change == pytest.approx([0, 0, np.log(3), 0], abs=0.02)


def test_the_order_of_templates_does_not_change_their_features():
    options = options_of([0, 1, 2, 3])
    turned = Templates(["colour"], ["gap"], TEMPLATES.paired[::-1], TEMPLATES.alone, bits=12)
    assert (turned.buckets(options, [1, 2]) == TEMPLATES.buckets(options, [1, 2])[:, ::-1]).all()

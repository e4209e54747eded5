import numpy as np
import pytest

from mucoref.annotators.linking.common.ranking import Options, Templates, Weights
from mucoref.annotators.linking.common.ranking_training import (
    RIGHT,
    UNKNOWN,
    WRONG,
    Labelled,
    fit_ranking,
)
from mucoref.pipeline.errors import UsageError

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
    [weights] = fit_ranking(TEMPLATES, [Labelled(options, labels, np.ones((600, 1)))], passes=8, rate=0.5)
    scores = Weights.rounded(weights).scores(TEMPLATES, options)
    assert (labels[options.best(scores)] == RIGHT).all()
    assert np.add.reduceat(options.shares(scores), options.starts()) == pytest.approx(1)


def learned_shares(labels, importance, offsets=None):
    """Of one item's options, in each model. All items are alike."""
    options = options_of([0] * 2003)
    batch = Labelled(options, np.resize(labels, 8000), np.tile(importance, (2003, 1)), offsets)
    scores = (Weights.rounded(each).scores(TEMPLATES, options) for each in fit_ranking(TEMPLATES, [batch], 4, 0.1))
    return [options.shares(each if offsets is None else each + offsets)[:4] for each in scores]


def test_an_unknown_option_is_no_rival():
    [(_, right, unknown, wrong)] = learned_shares([WRONG, RIGHT, UNKNOWN, WRONG], [1])
    assert right > unknown > 5 * wrong


def test_a_model_learns_nothing_from_items_that_it_does_not_weigh():
    taught, untaught = learned_shares([WRONG, RIGHT, WRONG, WRONG], [1, 0])
    assert taught[1] > 0.95 and untaught == pytest.approx([0.25] * 4)


def test_a_correction_mends_what_the_offsets_get_wrong():
    labels = [*[WRONG, RIGHT, WRONG, WRONG] * 3, RIGHT, WRONG, WRONG, WRONG]
    [shares] = learned_shares(labels, [1], np.resize([2.0, 0, 0, 0], 8000))
    assert shares[:2] == pytest.approx([0.25, 0.75], abs=0.06)


def test_the_order_of_templates_does_not_change_their_features():
    options = options_of([0, 1, 2, 3])
    turned = Templates(["colour"], ["gap"], TEMPLATES.paired[::-1], TEMPLATES.alone, bits=12)
    assert (turned.buckets(options, [1, 2]) == TEMPLATES.buckets(options, [1, 2])[:, ::-1]).all()


@pytest.mark.parametrize(
    ("template", "message"),
    [("gap a.color", "Did you mean 'a.colour'"), ("colour", "unknown attribute 'colour'"), ("gap " * 5, "1 to 4")],
)
def test_a_misspelt_feature_is_refused_by_name(template, message):
    with pytest.raises(UsageError, match=message):
        Templates(["colour"], ["gap"], [template], [], bits=12)

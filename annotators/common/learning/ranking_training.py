"""Trains the weights of a ranking. scikit-learn is slow to import: keep this off the run-time path."""

import warnings
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_matrix
from scipy.special import expit
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression, Ridge

from .ranking import Array, Options, Templates

RIGHT, WRONG, UNKNOWN = 1, 0, -1
_FEWEST_USES = 2
_NEWTON_STEPS, _LEAST_CURVATURE = 4, 0.05


class Features(NamedTuple):
    matrix: csr_matrix
    buckets: Array
    """The bucket of each column."""


class Contests(NamedTuple):
    """Pairs of rows: a right option, and a wrong one of the same item."""

    winners: Array
    losers: Array

    def where(self, chosen: Array) -> "Contests":
        return Contests(self.winners[chosen], self.losers[chosen])


def contests(options: Options, labels: Array, scores: Array, rivals: int, margin: float = np.inf) -> Contests:
    """Each item's best right option against its best wrong ones, less those that it beats by the margin already."""
    groups = options.groups()
    winners = options.best(np.where(labels == RIGHT, scores, -np.inf))[groups]
    losers = np.flatnonzero((labels == WRONG) & (labels[winners] == RIGHT) & (scores[winners] - scores < margin))
    losers = losers[np.lexsort((-scores[losers], groups[losers]))]
    places = np.arange(len(losers)) - np.searchsorted(groups[losers], groups[losers])
    losers = losers[places < rivals]
    return Contests(winners[losers], losers)


def fit_ranking(templates: Templates, options: Options, held: Contests, importance: Array, strength: float) -> Array:
    """A weight for each bucket. Logistic regression on the winner's features less the loser's fits a softmax.

    `importance` has a weight for each item, and `strength` is scikit-learn's `C`.
    """
    weights = np.zeros(1 << templates.bits, np.float32)
    matrix, used = differences(templates, options, held)
    if len(used) and len(held.winners) > 1:
        signs = np.where(np.arange(len(held.winners)) % 2, 1.0, -1.0)  # a classifier needs both answers
        matrix.data *= np.repeat(signs, np.diff(matrix.indptr))
        model = LogisticRegression(
            C=strength, solver="liblinear", dual=True, fit_intercept=False, max_iter=12, tol=0.1, random_state=0
        )
        with warnings.catch_warnings(category=ConvergenceWarning, action="ignore"):  # a few passes are enough
            weights[used] = model.fit(matrix, signs, importance[options.own[held.winners]]).coef_[0]
    return weights


def fit_change(features: Features, answers: Array, logits: Array, strength: float, bits: int) -> Array:
    """What to add to each bucket's weight, so that logits which are nearly right fit the answers better.

    This is logistic regression with an offset, which scikit-learn lacks: each of Newton's steps is a ridge regression.
    """
    matrix, used = features
    change = np.zeros(1 << bits, np.float32)
    for _ in range(_NEWTON_STEPS if len(used) else 0):
        shifts = matrix @ change[used]
        expected = expit(logits + shifts)
        curvature = np.maximum(expected * (1 - expected), _LEAST_CURVATURE)
        ridge = Ridge(1 / strength, fit_intercept=False, solver="sparse_cg", tol=1e-3)
        change[used] = ridge.fit(matrix, shifts + (answers - expected) / curvature, curvature).coef_
    return change


def differences(templates: Templates, options: Options, held: Contests) -> Features:
    winners, losers = (templates.buckets(options, rows) for rows in held)
    shared = winners == losers
    winners[shared] = losers[shared] = 0
    return sparse_features(np.hstack([winners, losers]), np.repeat([1.0, -1.0], winners.shape[1]))


def sparse_features(buckets: Array, values: Array | float = 1.0) -> Features:
    """`values` has one for each column of `buckets`. Rare buckets are left out."""
    is_used = np.bincount(buckets.ravel(), minlength=1) >= _FEWEST_USES
    is_used[0] = False
    kept = is_used[buckets]
    columns = (np.cumsum(is_used, dtype=np.int32) - 1)[buckets[kept]]
    bounds = np.append(0, np.cumsum(kept.sum(axis=1)))
    shape = len(buckets), int(is_used.sum())
    matrix = csr_matrix((np.broadcast_to(values, buckets.shape)[kept], columns, bounds), shape)
    return Features(matrix, np.flatnonzero(is_used))

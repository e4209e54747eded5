"""Trains a `LinearModel` by maximum entropy. scikit-learn is slow to import: keep this off the run-time path."""

import warnings
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression

from ....pipeline.layers import Strings
from ..hashing import Hashes, find_all, hash_table
from .linear import LinearModel, eight_bit


def train_maxent(
    features: Hashes,
    labels: Strings,
    min_count: int = 2,
    min_weight: float = 0.0,
    sample_weight: Any = None,
    **options: Any,
) -> LinearModel:
    """`features` has a row of hashes for each label, padded with 0; `options` go to `LogisticRegression`.

    Features seen under `min_count` times, or with no weight as large as `min_weight`, are dropped.
    """
    keys, counts = np.unique(features, return_counts=True)
    keys = keys[(counts >= min_count) & (keys != 0)]
    columns = find_all(hash_table(keys), features.ravel()).reshape(features.shape)
    known = columns >= 0
    row_bounds = np.append(0, np.cumsum(known.sum(axis=1)))
    matrix = csr_matrix((np.ones(row_bounds[-1], np.float32), columns[known], row_bounds), (len(features), len(keys)))
    with warnings.catch_warnings(category=ConvergenceWarning, action="ignore"):  # stopping early regularizes
        fitted = LogisticRegression(random_state=0, **options).fit(matrix, labels.codes, sample_weight)
    weights, bias = fitted.coef_.T, fitted.intercept_
    if len(fitted.classes_) == 2:
        weights, bias = np.hstack([np.zeros_like(weights), weights]), np.append(0, bias)
    kept = np.abs(weights).max(axis=1) >= min_weight
    steps, scale = eight_bit(weights)
    classes = [labels.values[code] for code in fitted.classes_]
    return LinearModel(classes, keys[kept], steps[kept], np.round(bias / scale).astype(np.int32), scale)

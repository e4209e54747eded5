"""Fits the CRF with CRFsuite."""

import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pycrfsuite

from ...common.columns import Integers
from ...common.hashing import Hashes
from ...common.learning.linear import LinearModel, eight_bit
from .crf import PAPER_LABELS, STATES, Crf
from .features import PAPER_CLASSES

Sequences = list[tuple[pycrfsuite.ItemSequence, list[int]]]
"""Each phrase's features as CRFsuite takes them, and its states."""


class Fitting(NamedTuple):
    l2: float
    iterations: int


def sequences(features: Hashes, states: Integers, firsts: Integers) -> Sequences:
    rows = [list(map(str, row)) for row in features.tolist()]
    bounds = zip(firsts.tolist(), [*firsts[1:].tolist(), len(rows)], strict=True)
    return [(pycrfsuite.ItemSequence(rows[start:end]), states[start:end].tolist()) for start, end in bounds]


def fit(examples: Sequences, classes: Sequence[str], fitting: Fitting) -> Crf:
    """With the paper's feature classes alone, it learns the paper's three labels."""
    labels = PAPER_LABELS if set(classes) <= {"contextual", *PAPER_CLASSES} else STATES
    settings = {"c2": fitting.l2, "max_iterations": fitting.iterations, "feature.minfreq": 2}
    trainer = pycrfsuite.Trainer("lbfgs", settings, verbose=False)
    for items, states in examples:
        trainer.append(items, [labels[state] for state in states])
    tagger = pycrfsuite.Tagger()
    with tempfile.TemporaryDirectory() as folder:
        trainer.train(path := str(Path(folder, "model")))
        with tagger.open(path):
            learned = tagger.info()
    keys = sorted({key for key, _ in learned.state_features})
    weights = np.array([[learned.state_features.get((key, label), 0) for label in labels] for key in keys])
    transitions = np.array([[learned.transitions.get((before, label), 0) for label in labels] for before in labels])
    steps, scale = eight_bit(weights)
    used = steps.any(axis=1)
    bias = np.zeros(len(STATES), np.int32)
    words = LinearModel(STATES, np.array(list(map(int, keys)))[used], steps[used], bias, scale)
    return Crf(classes, words, np.round(transitions / scale).astype(np.int64))

"""Trains the model of letter case."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ....pipeline.layers import Strings
from ...common.hashing import Hashes
from ...common.learning.linear import LinearModel
from ...common.learning.maxent import train_maxent
from ..common.word_cases import WordCases, case_of
from .case_counts import Dictionary, Prose, compile_cases, count_spellings
from .case_model import case_features

FOLDS = 4


def train_case_model(documents: Sequence[Prose], dictionary: Dictionary) -> LinearModel:
    """Each fold is described by a lexicon of the other folds, so that the model meets new words as it will in use."""
    folds = [documents[fold::FOLDS] for fold in range(FOLDS)]
    counts = list(map(count_spellings, folds))
    total = sum(counts[1:], counts[0])
    examples = [
        _examples(fold, compile_cases(total - own, {}, dictionary)) for fold, own in zip(folds, counts, strict=True)
    ]
    features, cases = map(np.concatenate, zip(*examples, strict=True))
    labels = Strings(cases, ["lower", "capitalized", "upper"])
    return train_maxent(features, labels, min_count=5, min_weight=0.05, C=0.2, max_iter=100)


def _examples(documents: Sequence[Prose], lexicon: WordCases) -> tuple[Hashes, NDArray[np.int32]]:
    sentences = [sentence for document in documents for sentence in document]
    forms = Strings.of(word for sentence in sentences for word in sentence)
    sentence = np.repeat(np.arange(len(sentences)), list(map(len, sentences)))
    words = np.flatnonzero(forms.map(lambda form: form[0].isalpha(), bool))
    rows = words[np.diff(sentence[words], prepend=-1) == 0]
    in_doubt, features = case_features(forms, sentence, rows, lexicon)
    return features, forms.map(case_of, np.int32)[rows[in_doubt]]

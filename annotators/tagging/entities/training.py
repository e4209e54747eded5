"""Trains the two models of `entities`."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ....pipeline.layers import TOKENS, Shard, Strings
from ...common.columns import Integers
from ...common.hashing import Hashes
from ...common.learning.linear import LinearModel
from ...common.learning.maxent import train_maxent
from .annotator import find_names
from .features import boundary_features, candidates, type_features
from .words import TokenColumns

SEED = 0
DROPOUT = 0.3
COPIES = 3


class Corpus(NamedTuple):
    shard: Shard
    """With predicted tokens, tags and chunks."""
    names: Sequence[Sequence[tuple[int, int, str]]]
    """For each article, the start, end and type of each name, in code points. They may nest. An empty type
    marks a word that may be in a name."""
    exhaustive: bool
    """Whether every kind of name is marked. If not, an unmarked proper noun teaches nothing."""


def train(corpora: Sequence[Corpus]) -> tuple[LinearModel, LinearModel]:
    """The boundary model, and the type model, which learns from the spans that the first one finds."""
    labelled = [(corpus, words, *_gold(corpus, words)) for corpus in corpora for words in [TokenColumns(corpus.shard)]]
    boundaries = _fit([_boundary_examples(words, labels, each.exhaustive) for each, words, labels, _ in labelled])
    return boundaries, _fit([_type_examples(words, types, boundaries) for _, words, _, types in labelled])


def _gold(corpus: Corpus, words: TokenColumns) -> tuple[np.ndarray, np.ndarray]:
    """Each token's label, `B`, `I`, `O` or `?`, and the type of its name. An outer name hides those inside it."""
    labels, types = np.full(len(words), "O"), np.full(len(words), "", object)
    token_starts = corpus.shard.array(TOKENS, "start")
    is_title = words.are("honorific", "role")
    for offset, names in zip(corpus.shard.bounds("text"), corpus.names, strict=False):
        for *span, name_type in sorted(names, key=lambda name: (bool(name[2]), name[1] - name[0])):
            start, end = np.searchsorted(token_starts, offset + np.array(span))
            if name_type == "person" and start < end:  # the corpora differ on titles
                start += max(np.flatnonzero(is_title[start : end - 1]) + 1, default=0)
            start += start < end and words.forms[start].lower() == "the"
            if not name_type:
                labels[start:end] = "?"
            elif start < end and words.capital[start:end].any():
                labels[start:end], labels[start], types[start:end] = "I", "B", name_type
    return labels, types


def _boundary_examples(words: TokenColumns, labels: np.ndarray, exhaustive: bool) -> tuple[Hashes, list[str]]:
    unsure = words.are("honorific", "role", "month", "weekday") & (labels == "O")
    unsure |= labels == "?"
    if not exhaustive:
        unsure |= words.capital & (words.tagged("NNP", "NNPS") | ~words.forced_capital) & (labels == "O")
    unsure |= (words.before(unsure) | words.after(unsure)) & ~words.capital
    tokens: Integers = candidates(words)
    tokens = tokens[~unsure[tokens]]
    return boundary_features(words, tokens), labels[tokens].tolist()


def _type_examples(words: TokenColumns, types: np.ndarray, boundaries: LinearModel) -> tuple[Hashes, list[str]]:
    spans = find_names(words, boundaries)
    known = (types[spans.starts] == types[spans.ends - 1]) & (types[spans.starts] != "")
    # A name that an article repeats fifty times must not count fifty times.
    uses: dict[tuple[int, str], int] = {}
    for index, use in enumerate(zip(words.article[spans.starts].tolist(), spans.keys, strict=True)):
        uses[use] = uses.get(use, 0) + 1
        known[index] &= uses[use] <= 3
    return type_features(words, spans)[known], types[spans.starts[known]].tolist()


def _fit(examples: Sequence[tuple[Hashes, list[str]]]) -> LinearModel:
    """Hides features at random, so that no model leans on words that it knows or on tags that are too good."""
    features = np.vstack([each for each, _ in examples] * COPIES)
    labels = Strings.of([label for _, each in examples for label in each] * COPIES)
    features[np.random.default_rng(SEED).random(features.shape) < DROPOUT] = 0
    return train_maxent(features, labels, min_count=COPIES + 1, min_weight=0.02, C=0.3, max_iter=150)

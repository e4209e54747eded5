"""Puts into words the features that weighed most for a link."""

from collections.abc import Callable

import numpy as np

from ..common.ranking import Array, Options, batches
from .attributes import CHOICES, WORDS
from .model import STYLES, Model
from .pairs import PAIR_CHOICES, Pairs

_MOST_FEATURES = 3
_SIDES = {"a": "", "b": "antecedent."}


def heaviest_features(pairs: Pairs, model: Model, rows: Array) -> list[str]:
    """For each pair, such as `rule=surname +1.9; match=same-noun type=name +0.8`."""
    wording = _Wording(pairs, model)
    return [words for batch in batches(rows) for words in _heaviest(pairs.options, model, batch, wording)]


def _heaviest(options: Options, model: Model, rows: Array, wording: "_Wording") -> list[str]:
    buckets = model.templates.buckets(options, rows)
    weights = model.ranker.of(buckets) + (model.correction.of(buckets) if model.correction else 0)
    columns = _highest(weights)
    values = np.hstack([options.items[options.own[rows]], options.items[options.other[rows]], options.between[rows]])
    values = np.pad(values, ((0, 0), (0, 1)))
    parts = values[np.arange(len(rows))[:, None, None], model.templates.columns[columns]]
    tenths = np.round(10 * np.take_along_axis(weights, columns, axis=1)).astype(np.int32)
    features = np.dstack([columns, tenths, parts]).reshape(-1, parts.shape[2] + 2).tolist()
    words = [wording[tuple(feature)] for feature in features]
    return ["; ".join(words[at : at + _MOST_FEATURES]) for at in range(0, len(words), _MOST_FEATURES)]


def _highest(weights: Array) -> Array:
    """The columns of each row's greatest weights. Sorting them all would take several times as long."""
    rest, columns = weights.copy(), []
    for _ in range(_MOST_FEATURES):
        columns.append(rest.argmax(axis=1))
        rest[np.arange(len(rest)), columns[-1]] = -np.inf
    return np.column_stack(columns)


class _Wording(dict[tuple[int, ...], str]):
    """From a template's number, its weight in tenths and the values of its attributes."""

    def __init__(self, pairs: Pairs, model: Model) -> None:
        self.templates = model.templates.paired
        words = {0: "none", **pairs.vocabulary.words}
        self.labels: dict[str, Callable[[int], str]] = {
            **{name: labels.__getitem__ for name, labels in (CHOICES | PAIR_CHOICES | {"style": STYLES}).items()},
            **dict.fromkeys(WORDS, words.__getitem__),
            "rule": pairs.rule_names.__getitem__,
        }

    def __missing__(self, feature: tuple[int, ...]) -> str:
        template, tenths, *values = feature
        parts = []
        for attribute, value in zip(self.templates[template].split(), values, strict=False):
            side, _, name = attribute.rpartition(".")
            parts.append(f"{_SIDES.get(side, '')}{name}={self.labels.get(name, str)(value) or 'none'}")
        self[feature] = f"{' '.join(parts)} {tenths / 10:+.1f}"
        return self[feature]

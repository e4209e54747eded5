"""Puts into words the features that weighed most for a link."""

from collections.abc import Callable

import numpy as np

from ...common.learning.ranking import Array, Options, batches
from .features import PAIRED, TEMPLATES
from .model import STYLES, Model
from .pairs import PAIR_CHOICES, Pairs
from .traits import CHOICES, WORDS

_MOST_FEATURES = 3
_SIDES = {"a": "", "b": "antecedent."}


def heaviest_features(pairs: Pairs, model: Model, rows: Array) -> list[str]:
    """For each pair, such as `rule=surname +1.9; match=same-noun type=name +0.8`."""
    wording = _Wording(pairs)
    return [words for batch in batches(rows) for words in _heaviest(pairs.options, model, batch, wording)]


def _heaviest(options: Options, model: Model, rows: Array, wording: "_Wording") -> list[str]:
    buckets = TEMPLATES.buckets(options, rows)
    weights = model.ranker.of(buckets) + (model.correction.of(buckets) if model.correction else 0)
    columns = np.argsort(-weights, axis=1, kind="stable")[:, :_MOST_FEATURES]
    values = np.hstack([options.items[options.own[rows]], options.items[options.other[rows]], options.between[rows]])
    values = np.pad(values, ((0, 0), (0, 1)))
    parts = values[np.arange(len(rows))[:, None, None], TEMPLATES.columns[columns]]
    tenths = np.round(10 * np.take_along_axis(weights, columns, axis=1)).astype(np.int32)
    features = np.dstack([columns, tenths, parts]).reshape(-1, parts.shape[2] + 2).tolist()
    words = [wording[tuple(feature)] for feature in features]
    return ["; ".join(words[at : at + _MOST_FEATURES]) for at in range(0, len(words), _MOST_FEATURES)]


class _Wording(dict[tuple[int, ...], str]):
    """From a template's number, its weight in tenths and the values of its traits."""

    def __init__(self, pairs: Pairs) -> None:
        words = {0: "none", **pairs.vocabulary.words}
        self.labels: dict[str, Callable[[int], str]] = {
            **{name: labels.__getitem__ for name, labels in (CHOICES | PAIR_CHOICES | {"style": STYLES}).items()},
            **dict.fromkeys(WORDS, words.__getitem__),
            "rule": pairs.rule_names.__getitem__,
        }

    def __missing__(self, feature: tuple[int, ...]) -> str:
        template, tenths, *values = feature
        parts = []
        for trait, value in zip(PAIRED[template].split(), values, strict=False):
            side, _, name = trait.rpartition(".")
            parts.append(f"{_SIDES.get(side, '')}{name}={self.labels.get(name, str)(value) or 'none'}")
        self[feature] = f"{' '.join(parts)} {tenths / 10:+.1f}"
        return self[feature]

"""Whether two responses to one key really differ, by resampling its articles."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .metrics import COUNTERS, METRICS, Counts, figures
from .results import Score

ROUNDS = 2000
_ROUNDS_AT_ONCE = 100
Floats = NDArray[np.float64]


class Change(NamedTuple):
    """In F1, from the first response to the second."""

    before: float
    after: float
    change: float
    low: float
    high: float
    """With `low`, the 95% interval of the change, by the paired bootstrap."""
    p: float
    """Two-sided, by paired approximate randomization."""


def changes(before: Score, after: Score) -> dict[str, Change]:
    first, second = _count_table(before), _count_table(after)
    totals = first.sum(axis=0), second.sum(axis=0)
    old, new = _f1(totals[0]), _f1(totals[1])
    resampled, shuffled = [], []
    for draws, swaps in _rounds(len(first)):
        resampled += [_f1(two) - _f1(one) for one, two in zip(draws @ first, draws @ second, strict=True)]
        shuffled += [_f1(totals[1] - moved) - _f1(totals[0] + moved) for moved in swaps @ (second - first)]
    low, high = np.percentile(resampled, [2.5, 97.5], axis=0)
    as_large = (np.abs(shuffled) >= np.abs(new - old) - 1e-12).sum(axis=0)
    columns = np.array([old, new, new - old, low, high, (as_large + 1) / (ROUNDS + 1)])
    return {metric: Change(*row) for metric, row in zip(METRICS, columns.T.tolist(), strict=True)}


def _rounds(articles: int) -> Iterator[tuple[Floats, Floats]]:
    """For each round, how often each article is drawn, and whether its two responses change places."""
    random = np.random.default_rng(0)
    for _ in range(ROUNDS // _ROUNDS_AT_ONCE):
        draws = random.multinomial(articles, np.full(articles, 1 / articles), _ROUNDS_AT_ONCE)
        yield draws.astype(float), random.integers(0, 2, draws.shape).astype(float)


def _count_table(score: Score) -> Floats:
    return np.array([[count for name in COUNTERS for count in each.counts[name]] for each in score.articles], float)


def _f1(totals: Floats) -> Floats:
    counts = dict(zip(COUNTERS, map(Counts._make, totals.reshape(len(COUNTERS), -1).tolist()), strict=True))
    return np.array([figures(counts, metric).f1 for metric in METRICS])

"""The coreference metrics. Each turns one article's overlap table into counts, which add up over articles."""

from collections.abc import Callable, Collection, Iterable, Mapping
from math import comb, fsum
from operator import mul
from typing import NamedTuple

from .assignment import best_pairing


class Overlaps(NamedTuple):
    """All that any metric needs: the size of each chain, and how many mentions each pair of chains shares."""

    key: Mapping[int, int]
    response: Mapping[int, int]
    shared: Mapping[tuple[int, int], int]


class Figures(NamedTuple):
    recall: float
    precision: float
    f1: float


class Counts(NamedTuple):
    recall_numerator: float = 0
    recall_denominator: float = 0
    precision_numerator: float = 0
    precision_denominator: float = 0

    def figures(self) -> Figures:
        recall = _ratio(self.recall_numerator, self.recall_denominator)
        precision = _ratio(self.precision_numerator, self.precision_denominator)
        return Figures(recall, precision, _ratio(2 * recall * precision, recall + precision))


def mentions(table: Overlaps) -> Counts:
    return _over_mentions(sum(table.shared.values()), table)


def muc(table: Overlaps) -> Counts:
    """Vilain et al. 1995: the links needed to join each chain. A shared piece of n mentions supplies n - 1."""
    right = sum(table.shared.values()) - len(table.shared)
    return Counts(
        right, sum(table.key.values()) - len(table.key), right, sum(table.response.values()) - len(table.response)
    )


def bcub(table: Overlaps) -> Counts:
    """Bagga and Baldwin 1998: for each mention, the share of its chain that the other side keeps with it."""
    key, response, shared = table
    recall = precision = 0.0
    for (k, r), size in shared.items():
        recall += size * size / key[k]
        precision += size * size / response[r]
    return Counts(recall, sum(key.values()), precision, sum(response.values()))


def ceafm(table: Overlaps) -> Counts:
    """Luo 2005: the mentions shared under the best one-to-one pairing of chains."""
    return _over_mentions(sum(map(table.shared.__getitem__, best_pairing(table.shared))), table)


def ceafe(table: Overlaps) -> Counts:
    """Luo 2005: as CEAF-m, but every chain weighs the same."""
    key, response, shared = table
    likeness = {(k, r): 2 * size / (key[k] + response[r]) for (k, r), size in shared.items()}
    best = fsum(map(likeness.__getitem__, best_pairing(likeness)))
    return Counts(best, len(key), best, len(response))


def blanc_coref(table: Overlaps) -> Counts:
    """Luo et al. 2014: pairs of mentions that corefer."""
    right = _pairs(table.shared.values())
    return Counts(right, _pairs(table.key.values()), right, _pairs(table.response.values()))


def blanc_noncoref(table: Overlaps) -> Counts:
    """Luo et al. 2014: pairs of mentions that do not corefer, counted by inclusion and exclusion."""
    in_key, in_response = dict.fromkeys(table.key, 0), dict.fromkeys(table.response, 0)
    for (k, r), size in table.shared.items():
        in_key[k] += size
        in_response[r] += size
    right = _pairs_apart(in_key) - _pairs(in_response.values()) + _pairs(table.shared.values())
    return Counts(right, _pairs_apart(table.key), right, _pairs_apart(table.response))


def lea(table: Overlaps) -> Counts:
    """Moosavi and Strube 2016: the share of each chain's pairs that the other side has, weighted by its size."""
    key, response, shared = table
    recall = precision = 0.0
    for (k, r), size in shared.items():
        if size > 1:
            recall += size * (size - 1) / (key[k] - 1)
            precision += size * (size - 1) / (response[r] - 1)
        elif key[k] == response[r] == 1:
            recall += 1
            precision += 1
    return Counts(recall, sum(key.values()), precision, sum(response.values()))


COUNTERS: dict[str, Callable[[Overlaps], Counts]] = {
    counter.__name__: counter for counter in (mentions, muc, bcub, ceafm, ceafe, blanc_coref, blanc_noncoref, lea)
}
METRICS = {
    "mentions": "Mentions",
    "muc": "MUC",
    "bcub": "B³",
    "ceafm": "CEAF-m",
    "ceafe": "CEAF-e",
    "blanc": "BLANC",
    "lea": "LEA",
    "conll": "CoNLL",
}


def count(table: Overlaps) -> dict[str, Counts]:
    return {name: counter(table) for name, counter in COUNTERS.items()}


def add_up(articles: Iterable[Mapping[str, Counts]]) -> dict[str, Counts]:
    articles = list(articles)
    return {name: Counts(*map(sum, zip(*(counts[name] for counts in articles), strict=True))) for name in COUNTERS}


def figures(counts: Mapping[str, Counts], metric: str) -> Figures:
    """A metric's recall, precision and F1. BLANC and CoNLL are means of other rows."""
    if metric == "conll":
        rows = ["muc", "bcub", "ceafe"]
    elif metric == "blanc":
        rows = [row for row in ("blanc_coref", "blanc_noncoref") if counts[row].recall_denominator] or ["blanc_coref"]
    else:
        rows = [metric]
    return Figures(*(sum(column) / len(rows) for column in zip(*(counts[row].figures() for row in rows), strict=True)))


def _over_mentions(right: float, table: Overlaps) -> Counts:
    return Counts(right, sum(table.key.values()), right, sum(table.response.values()))


def _pairs(sizes: Collection[int]) -> int:
    return (sum(map(mul, sizes, sizes)) - sum(sizes)) // 2


def _pairs_apart(chains: Mapping[int, int]) -> int:
    return comb(sum(chains.values()), 2) - _pairs(chains.values())


def _ratio(numerator: float, denominator: float) -> float:
    return numerator / denominator if denominator else 0.0

from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linear_sum_assignment

from mucoref.pipeline.scoring.api import from_clusters, score
from mucoref.pipeline.scoring.assignment import best_pairing
from mucoref.pipeline.scoring.metrics import METRICS, add_up

LETTERS = "ABCDEFGHIJKL"


def document(chains, doc="letters"):
    spans = [[(2 * LETTERS.index(letter), 2 * LETTERS.index(letter) + 1) for letter in each] for each in chains.split()]
    return from_clusters(doc, " ".join(LETTERS), spans)


def scored(key, response, **options):
    return score(document(key), document(response), **options)


partitions = st.dictionaries(st.sampled_from(LETTERS), st.integers(0, 4)).map(
    lambda chains: " ".join("".join(letter for letter in chains if chains[letter] == chain) for chain in range(5))
)


@pytest.mark.parametrize(
    ("key", "response", "counts"),
    [
        ("ABCD", "AB CD", (2, 3, 2, 2)),
        ("AB CD", "ABCD", (2, 2, 2, 3)),
        ("ABC", "AC", (1, 2, 1, 1)),
        ("BCDEGHJ", "ABC DEF GHI", (3, 6, 3, 6)),
        ("ABC DEFG", "AB CD FGH", (2, 5, 2, 4)),
    ],
)
def test_vilains_cases(key, response, counts):
    assert scored(key, response).counts["muc"] == counts


@pytest.mark.parametrize(
    ("metric", "recall", "precision"),
    [
        ("mentions", 6 / 7, 6 / 8),
        ("muc", 2 / 5, 2 / 5),
        ("bcub", 35 / 12 / 7, 4 / 8),
        ("ceafm", 4 / 7, 4 / 8),
        ("ceafe", 1.3 / 2, 1.3 / 3),
        ("blanc", (2 / 9 + 8 / 12) / 2, (2 / 8 + 8 / 20) / 2),
        ("lea", (1 + 4 / 6) / 7, (2 + 4 / 6) / 8),
    ],
)
def test_every_metric_on_one_example(metric, recall, precision):
    assert scored("ABC DEFG", "AB CD FGHI")[metric][:2] == pytest.approx((recall, precision))


def test_conll_is_the_mean_of_three_f1s():
    result = scored("ABC DEFG", "AB CD FGHI")
    assert result["conll"].f1 == pytest.approx((result["muc"].f1 + result["bcub"].f1 + result["ceafe"].f1) / 3)


def test_singletons_count_only_on_request():
    assert scored("AB C", "AB D")["bcub"] == (1, 1, 1)
    assert scored("AB C", "AB D", singletons=True).counts["bcub"] == (2, 3, 2, 3)


def test_a_repeated_span_stays_in_the_first_chain():
    assert scored("AB CD", "AB BCD").counts["muc"] == (2, 2, 2, 2)


def test_totals_add_counts_and_do_not_average_figures():
    result = score([document("ABCDE", "a"), document("AB", "b")], [document("", "a"), document("AB", "b")])
    assert result["muc"].recall == 1 / 5
    assert add_up(article.counts for article in result.articles) == result.counts


@given(partitions, st.booleans(), st.sampled_from(["exact", "min"]))
def test_a_key_scores_one_against_itself(chains, singletons, match):
    key = f"{chains.replace('K', '').replace('L', '')} KL"
    result = scored(key, key, singletons=singletons, match=match)
    assert [result[metric].f1 for metric in METRICS] == pytest.approx([1] * len(METRICS))


@given(partitions, partitions, st.booleans())
def test_exchanging_the_sides_exchanges_recall_and_precision(key, response, singletons):
    there, back = scored(key, response, singletons=singletons), scored(response, key, singletons=singletons)
    for metric in METRICS.keys() - {"blanc"}:
        assert there[metric][:2] == pytest.approx(back[metric][1::-1])


@given(partitions, partitions)
def test_blanc_counts_what_listing_all_pairs_would(key, response):
    def apart(chains):
        return {frozenset((a, b)) for one, other in combinations(chains.split(), 2) for a in one for b in other}

    right = len(apart(key) & apart(response))
    expected = right, len(apart(key)), right, len(apart(response))
    assert scored(key, response, singletons=True).counts["blanc_noncoref"] == expected


@pytest.mark.parametrize("whole_weights", [True, False])
def test_the_pairing_is_as_heavy_as_scipys(whole_weights):
    rng = np.random.default_rng(0)
    for _ in range(300):
        shape = rng.integers(1, 16, 2)
        matrix = (rng.integers(1, 4, shape) if whole_weights else rng.random(shape)) * (
            rng.random(shape) < rng.random()
        )
        pairs = best_pairing({(row, column): matrix[row, column] for row, column in np.argwhere(matrix).tolist()})
        assert len(pairs) == len({row for row, _ in pairs}) == len({column for _, column in pairs})
        best = matrix[linear_sum_assignment(matrix, maximize=True)].sum()
        assert sum(matrix[pair] for pair in pairs) == pytest.approx(best)

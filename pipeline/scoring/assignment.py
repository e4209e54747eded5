"""The heaviest one-to-one pairing in a sparse bipartite graph.

This is the Hungarian method by shortest augmenting paths. A search follows edges only, so it never leaves its
connected component, and no matrix is built. SciPy's solvers take longer to import than a test set takes to score.
"""

from collections.abc import Mapping
from heapq import heappop, heappush

Weights = Mapping[tuple[int, int], float]


def best_pairing(weights: Weights) -> list[tuple[int, int]]:
    """The `(row, column)` pairs with the largest summed weight. No row, column or weight is negative."""
    edges: dict[int, dict[int, float]] = {}
    favourites: dict[int, int] = {}
    for (row, column), weight in weights.items():
        if row in edges:
            edges[row][column] = weight
            if weight > edges[row][favourites[row]]:
                favourites[row] = column
        else:
            edges[row], favourites[row] = {column: weight}, column
    owner: dict[int, int] = {}
    price: dict[int, float] = {}
    for row, favourite in favourites.items():
        if favourite in owner:
            _make_room(row, edges, owner, price)
        else:
            owner[favourite] = row
    return [(row, column) for column, row in owner.items() if column >= 0]


def _make_room(
    newcomer: int, edges: dict[int, dict[int, float]], owner: dict[int, int], price: dict[int, float]
) -> None:
    """Pair `newcomer` by the series of displacements that loses the least weight (Dijkstra's search).

    Prices keep every paired row on a column that is its best buy, so that no step of the search gains.
    """
    reached: dict[int, tuple[float, int | None]] = {}
    frontier: list[tuple[float, bool, int, int, int | None]] = []
    row, vacated, loss = newcomer, None, 0.0
    while True:
        edges[row][~row] = 0.0  # A negative column of the row's own stands for staying unpaired.
        for column, weight in edges[row].items():
            if column not in reached:
                # Among equal losses a free column comes first, which ends the search.
                heappush(frontier, (loss + price.get(column, 0.0) - weight, column in owner, column, row, vacated))
        while frontier[0][2] in reached:
            heappop(frontier)
        least, taken, column, _, previous = heappop(frontier)
        reached[column] = least, previous
        if not taken:
            break
        row, vacated = owner[column], column
        loss = least + edges[row][column] - price.get(column, 0.0)
    for contested, (distance, _previous) in reached.items():
        price[contested] = price.get(contested, 0.0) + least - distance
    while previous is not None:
        owner[column] = owner[previous]
        column, previous = previous, reached[previous][1]
    owner[column] = newcomer

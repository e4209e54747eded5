"""`one of the sisters`, `a number of banks`: a part takes its gender and kind from the whole."""

import numpy as np

from ...common.schemas.agreement import Agreement
from .table import Table

_PARTITIVES = "number lot couple majority minority handful bunch dozen dozens hundreds thousands millions"
PARTITIVES = frozenset(_PARTITIVES.split())
_MOST_NESTED = 8


def weigh_parts(table: Table) -> None:
    has_whole = table.followed_by(table.forms.among("of"), table.heads + 1) & (table.ends > table.heads + 2)
    for row, head in reversed(list(table.rows(has_whole, table.heads))):
        word, own = table.words[head].lower(), table[row]
        is_count = own.source == "amount" and own.person > 0
        if is_count or own.source == "quantifier" or (word in PARTITIVES and own.source != "user"):
            whole = row + int(np.searchsorted(table.starts[row : row + _MOST_NESTED], head + 2))
            if whole < len(table.starts) and table.starts[whole] == head + 2:
                table[row] = _part_weights(word, own, table[whole])


def _part_weights(word: str, own: Agreement, whole: Agreement) -> Agreement:
    if own.source == "quantifier" and own.singular != own.plural:
        return whole._replace(singular=own.singular, plural=own.plural, source="part")
    if word == "number":  # `the number of banks` is one figure
        return whole._replace(singular=0.5, neuter=max(whole.neuter, 0.5), source="part")
    return whole._replace(source="part")

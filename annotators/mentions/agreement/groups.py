"""Phrases that take their weights from others: coordinations, and parts such as `one of the sisters`."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...common.schemas.agreement import Agreement
from ...common.schemas.mentions import MENTIONS
from ...common.vocabulary.gazetteers import title
from .table import Table

_PLURAL_VERBS = frozenset({"are", "were", "have"})
_SINGULAR_VERBS = frozenset({"is", "was", "has"})
_PARTITIVES = "number lot couple majority minority handful bunch dozen dozens hundreds thousands millions"
PARTITIVES = frozenset(_PARTITIVES.split())
_MOST_NESTED = 8


class Conjunct(NamedTuple):
    word: str
    weights: Agreement
    is_noun: bool
    is_bare: bool


def weigh_coordinations(table: Table) -> None:
    is_whole = table.kinds.among("coordination")
    is_noun = table.kinds.among("nominal")
    is_bare = table.shard.strings(MENTIONS, "determiner").among("none")
    describes = table.shard.strings(MENTIONS, "role").map(bool, bool)
    before_singular, before_plural = (
        table.followed_by(table.forms.among(*verbs), table.ends) for verbs in (_SINGULAR_VERBS, _PLURAL_VERBS)
    )
    for row, start, head, end in table.rows(is_whole, table.starts, table.heads, table.min_ends):
        conjuncts = [
            Conjunct(table.words[table.heads[each]].lower(), table[each], is_noun[each], is_bare[each])
            for each in _conjunct_rows(table, row, end)
        ]
        is_one = before_singular[row] or describes[row] or table.words[start].lower() in ("a", "an")
        if not before_plural[row] and _are_roles(conjuncts, is_one):
            weights = (conjunct.weights for conjunct in conjuncts)
            telling = max(weights, key=lambda each: each.person + abs(each.male - each.female))
            table[row] = telling._replace(source="roles")
        else:
            parts = [conjunct.weights for conjunct in conjuncts] or [table[row]]
            table[row] = _together(parts, is_choice="or" in table.words[head:end])


def _conjunct_rows(table: Table, whole: int, end: int) -> list[int]:
    """The mention with the whole's own head, and the outermost ones that follow it."""
    rows: list[int] = []
    row = whole + 1
    while row < len(table.starts) and table.starts[row] < end:
        if table.starts[row] >= table.ends[rows[-1]] if rows else table.heads[row] == table.heads[whole]:
            rows.append(row)
        row += 1
    return rows


def _are_roles(conjuncts: Sequence[Conjunct], is_one: bool) -> bool:
    """`is_one` says that the syntax wants a single thing here; without that, only titles will do."""
    weights, words = [each.weights for each in conjuncts], [each.word for each in conjuncts]
    if len(conjuncts) < 2 or not all(each.is_noun and each.weights.singular for each in conjuncts):
        return False
    if not all(each.is_bare for each in conjuncts[1:]):
        return False
    if any(each.male > 0.9 for each in weights) and any(each.female > 0.9 for each in weights):
        return False
    if is_one:
        return weights[0].person + weights[0].organization > 0.4
    are_titles = all((found := title(word)) and found.kind == "role" for word in words)
    return are_titles and len(set(words)) == len(words)


def _together(parts: Sequence[Agreement], is_choice: bool) -> Agreement:
    """`a bank or an insurer` may be `it` or `they`."""
    mixed = Agreement._make(
        [*(sum(column) / len(parts) for column in zip(*(each[:-1] for each in parts), strict=True)), "coordination"]
    )
    singular = min(each.singular for each in parts) * is_choice
    return mixed._replace(singular=singular, plural=0.5 if singular else 1.0)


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

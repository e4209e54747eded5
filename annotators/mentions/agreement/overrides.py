"""Applies a user's word list."""

from collections.abc import Iterator, Sequence

from ...common.schemas.agreement import Agreement
from ...common.vocabulary.gazetteers import designators
from ...common.vocabulary.nouns import singular
from .table import Table
from .word_list import NUMBERS, Readings, WordList, amended, entry_key

LONGEST_ENTRY = 12


def override(table: Table, entries: WordList) -> None:
    spellings = list(map(entry_key, table.forms.values))
    keys = [spellings[code] for code in table.forms.codes.tolist()]
    is_name = table.kinds.among("name").tolist()
    is_simple = ~table.kinds.among("coordination")
    for row, start, first, end in table.rows(is_simple, table.starts, table.min_starts, table.min_ends):
        start = max(start, end - LONGEST_ENTRY)
        if is_name[row]:
            readings = _listed(_name_keys(keys[start:first], keys[first:end], table[row]), entries)
        else:
            readings = _noun_readings(keys[start:end], table[row], entries)
        if readings:
            table[row] = amended(table[row], readings, "user")


def _listed(keys: Iterator[str], entries: WordList) -> Readings:
    return next((entries[key] for key in keys if key in entries), {})


def _endings(words: Sequence[str]) -> Iterator[str]:
    """The longest first."""
    return ("".join(words[start:]) for start in range(len(words)))


def _noun_readings(words: list[str], weights: Agreement, entries: WordList) -> Readings:
    """An entry also covers its plural, which keeps its number."""
    if (readings := _listed(_endings(words), entries)) or weights.singular or not words:
        return readings
    readings = _listed(_endings([*words[:-1], singular(words[-1])]), entries)
    return {name: weight for name, weight in readings.items() if name not in NUMBERS}


def _name_keys(before: list[str], name: list[str], weights: Agreement) -> Iterator[str]:
    """The name with the words before it, then whole, then without `Inc.`, or else a person's last and first name."""
    yield from _endings([*before, "".join(name)])
    if len(name) > 1 and name[-1] in designators():
        yield "".join(name[:-1]).rstrip(",")
    has_gendered_title = weights.source == "title" and weights.male in (0, 1)
    if weights.person == 1 and not has_gendered_title:
        yield from (name[-1], name[0])

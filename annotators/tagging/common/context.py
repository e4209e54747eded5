"""Features of a token's surroundings, described by templates. Training and running both use `feature`."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...common.columns import Integers
from ...common.compiled import compiled
from ...common.hashing import Hashes, mix
from ...common.schemas.tags import NO_TAG
from .word_features import CASE, EXACT, LOWER, PREFIX, PREFIXES, SHAPE, SUFFIX, SUFFIXES, WORD_CLASS
from .word_types import WordTypes

REACH = 4
"""How far a template may look to either side."""

# The columns of a context: a type's features, its place, and then what the tag dictionary says of it, if asked.
PLACE, BEST_TAG, LIKELY_TAGS, ODDS, CANDIDATES = range(SUFFIX + SUFFIXES, SUFFIX + SUFFIXES + 5)
_TAG = -1
_COLUMNS = {
    "tag": _TAG,
    "form": EXACT,
    "word": LOWER,
    "case": CASE,
    "shape": SHAPE,
    "class": WORD_CLASS,
    "place": PLACE,
    "best": BEST_TAG,
    "likely": LIKELY_TAGS,
    "odds": ODDS,
    **{f"prefix{length + 1}": PREFIX + length for length in range(PREFIXES)},
    **{f"suffix{length + 1}": SUFFIX + length for length in range(SUFFIXES)},
}

Templates = NDArray[np.int64]


def parse_templates(lines: Sequence[str]) -> Templates:
    """`"word tag@-1"` joins the token's word with the tag before. A row holds a count, then columns and offsets."""
    templates = np.zeros((len(lines), 1 + 2 * max(len(line.split()) for line in lines)), np.int64)
    for row, line in zip(templates, lines, strict=True):
        parts = [part.partition("@") for part in line.split()]
        cells = [len(parts), *(cell for name, _, offset in parts for cell in (_COLUMNS[name], int(offset or 0)))]
        row[: len(cells)] = cells
    return templates


class Context(NamedTuple):
    """Tokens in slots, with REACH empty slots around each sentence, so that no template sees beyond it."""

    slots: Integers
    """The slot of each token."""
    types: Integers
    tags: Integers
    columns: Hashes
    """A row for each type; the last is for empty slots."""

    @classmethod
    def of(cls, words: WordTypes, tags: Integers, *more_columns: Hashes) -> "Context":
        lengths = np.diff(words.bounds)
        slots = np.arange(len(tags)) + REACH * np.repeat(np.arange(1, len(words.bounds)), lengths)
        slot_types = np.full(len(tags) + REACH * len(words.bounds), len(words.features))
        slot_tags = np.full(len(slot_types), NO_TAG)
        slot_types[slots], slot_tags[slots] = words.types, tags
        columns = np.column_stack([words.features, words.places, *more_columns])
        return cls(slots, slot_types, slot_tags, np.vstack([columns, np.full(columns.shape[1], -1)]))


@compiled
def feature(types: Integers, tags: Integers, columns: Hashes, slot: int, templates: Templates, template: int) -> int:
    key = template
    for part in range(templates[template, 0]):
        column, seen = templates[template, 2 * part + 1], slot + templates[template, 2 * part + 2]
        key = mix(key, tags[seen] if column == _TAG else columns[types[seen], column])
    return key


@compiled
def features(types: Integers, tags: Integers, columns: Hashes, slots: Integers, templates: Templates) -> Hashes:
    """A row for each of the slots, and a column for each template."""
    keys = np.empty((len(slots), len(templates)), np.int64)
    for row in range(len(slots)):
        for template in range(len(templates)):
            keys[row, template] = feature(types, tags, columns, slots[row], templates, template)
    return keys

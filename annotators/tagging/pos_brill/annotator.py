"""Brill's transformations: change one tag to another, where the word can have both and the context fits."""

from functools import cache

import numpy as np

from ....pipeline.layers import TOKENS, Annotator, Layer, Shard
from ....pipeline.shipped import resource
from ...common.columns import Integers
from ...common.compiled import compiled
from ...common.hashing import Hashes
from ...common.learning.arrays import load_arrays
from ...common.schemas.tags import NO_TAG, POS_BRILL, tag_names
from ..common.context import CANDIDATES, Context, Templates, feature, parse_templates
from ..common.first_guess import open_slots, shipped_guess

MODEL = resource("models/pos_brill.npz")
OLD, NEW, TEMPLATE, VALUE = range(4)
"""The columns of a rule: it changes OLD to NEW where TEMPLATE gives the feature VALUE."""

_NEIGHBOURS = ("tag@-1", "tag@1", "word@-1", "word@1", "tag@-2 tag@-1", "tag@-1 tag@1", "tag@1 tag@2")
TEMPLATES = parse_templates(
    [
        *_NEIGHBOURS,
        *(f"{own} {neighbours}" for own in ("word", "likely") for neighbours in _NEIGHBOURS),
        *("tag@-2", "tag@2", "tag@-3", "word@-2", "word@2", "word@-3", "word word@-2", "word word@2", "word tag@2"),
        *("word@-2 tag@-1", "tag@-2 word@-1", "word@-1 tag@1", "tag@-1 word@1", "word@1 tag@2", "word@-2 word@-1"),
        *("tag@-3 tag@-2 tag@-1", "tag@-2 tag@-1 tag@1", "tag@-1 tag@1 tag@2", "tag@1 tag@2 tag@3"),
        *("odds tag@-1", "odds tag@1", "likely@1", "likely@-1", "tag@-1 likely@1", "case@-1 case place case@1"),
    ]
)


class BrillTagger(Annotator):
    """Gives each word its likeliest tag, and then mends the tags by an ordered list of learned transformations."""

    writes = POS_BRILL
    reads = (TOKENS,)

    def annotate(self, shard: Shard) -> Layer:
        return shard.layer(POS_BRILL, tag=tag_names(transform(shipped_guess(shard), _rules())))


@cache
def _rules() -> Integers:
    return load_arrays(MODEL)["rules"]


def transform(context: Context, rules: Integers) -> Integers:
    """Revises the context's first guess in place, and gives each token's tag."""
    _apply_rules(context.types, context.tags, context.columns, *slots_by_change(context), TEMPLATES, rules)
    return context.tags[context.slots]


def slots_by_change(context: Context) -> tuple[Integers, Integers]:
    """The slots that can have both of two tags, pair after pair, and the bounds of each pair among them."""
    slots = open_slots(context)
    return _group_by_pair(slots, context.columns[:, CANDIDATES][context.types[slots]])


@compiled
def _pair(one: int, other: int) -> int:
    return min(one, other) * NO_TAG + max(one, other)


@compiled
def _group_by_pair(slots: Integers, candidates: Integers) -> tuple[Integers, Integers]:
    """A counting sort: the first pass counts, and the second fills each pair's stretch from its end."""
    bounds, grouped, tags = np.zeros(NO_TAG * NO_TAG + 1, np.int64), slots, np.empty(NO_TAG, np.int64)
    for filling in range(2):
        for index in range(len(slots)):
            count = 0
            for tag in range(NO_TAG):
                tags[count] = tag
                count += candidates[index] >> tag & 1
            for one in range(count):
                for other in range(one):
                    pair = _pair(tags[one], tags[other])
                    bounds[pair] += -1 if filling else 1
                    if filling:
                        grouped[bounds[pair]] = slots[index]
        if not filling:
            for pair in range(1, len(bounds)):  # numba's `cumsum` would import scipy.linalg at every start
                bounds[pair] += bounds[pair - 1]
            grouped = np.empty(bounds[-1], np.int64)
    return grouped, bounds


@compiled
def matches(
    types: Integers,
    tags: Integers,
    columns: Hashes,
    slots: Integers,
    bounds: Integers,
    templates: Templates,
    rule: Integers,
) -> Integers:
    """The slots whose tag the rule would change."""
    pair = _pair(rule[OLD], rule[NEW])
    found, count = np.empty(bounds[pair + 1] - bounds[pair], np.int64), 0
    for slot in slots[bounds[pair] : bounds[pair + 1]]:
        if tags[slot] == rule[OLD] and feature(types, tags, columns, slot, templates, rule[TEMPLATE]) == rule[VALUE]:
            found[count] = slot
            count += 1
    return found[:count]


@compiled
def _apply_rules(
    types: Integers,
    tags: Integers,
    columns: Hashes,
    slots: Integers,
    bounds: Integers,
    templates: Templates,
    rules: Integers,
) -> None:
    for rule in rules:
        for slot in matches(types, tags, columns, slots, bounds, templates, rule):
            tags[slot] = rule[NEW]

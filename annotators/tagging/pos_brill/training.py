"""Learns Brill's transformations, many in a round.

A round scores every rule that would mend an error. It then goes through the best, scores each again on the tags as
they are by then, and takes those that have kept most of their worth.
"""

from collections.abc import Iterator
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from ...common.columns import Integers
from ...common.hashing import find_all, hash_table
from ..common.context import CANDIDATES, Context, features
from ..common.first_guess import open_slots
from ..common.training import TaggedWords, jackknifed_guess
from .annotator import NEW, TEMPLATES, matches, slots_by_change

Weights = NDArray[np.float64]

MIN_GAIN = 3.5
ROUND_SPAN = 0.6
"""A round takes rules that are worth at least this share of its best."""
HARM = 1.5
"""How much a spoilt tag counts against a mended one. Above 1, it favours the safer of two like rules."""


def learn_rules(text: TaggedWords) -> Integers:
    context = jackknifed_guess(text)
    gold, weights = np.zeros_like(context.tags), np.zeros(len(context.tags))
    gold[context.slots], weights[context.slots] = text.tags, text.weights
    state = context.types, context.tags, context.columns, *slots_by_change(context), TEMPLATES
    learned: list[Integers] = []
    while True:
        rules, gains = _scored_rules(context, gold, weights)
        bar = max(gains.max(initial=0) * ROUND_SPAN, MIN_GAIN)
        before = len(learned)
        for index in np.argsort(-gains, kind="stable")[: np.count_nonzero(gains >= bar)]:
            rule = rules[index]
            slots = matches(*state, rule)
            mended, spoilt = gold[slots] == rule[NEW], gold[slots] == context.tags[slots]
            if weights[slots] @ (mended - HARM * spoilt) >= max(bar, 0.9 * gains[index]):
                context.tags[slots] = rule[NEW]
                learned.append(rule.copy())
        if len(learned) == before:
            return np.array(learned, np.int64).reshape(-1, 4)


def _scored_rules(context: Context, gold: Integers, weights: Weights) -> tuple[Integers, Weights]:
    """The rules that mend enough errors, and what each gains."""
    slots = open_slots(context)
    tags, candidates = context.tags[slots], context.columns[context.types[slots], CANDIDATES]
    scored = [
        _scored_changes(context, slots[tags == old], candidates[tags == old], gold, weights) for old in np.unique(tags)
    ]
    rules, gains = zip(*chain.from_iterable(scored), (np.empty((0, 4), np.int64), np.empty(0)), strict=True)
    return np.vstack(rules), np.concatenate(gains)


def _scored_changes(
    context: Context, slots: Integers, candidates: Integers, gold: Integers, weights: Weights
) -> Iterator[tuple[Integers, Weights]]:
    """The same for slots that all have one tag, by the tag that they would get."""
    old, gold, weights = context.tags[slots[0]], gold[slots], weights[slots]
    values = features(context.types, context.tags, context.columns, slots, TEMPLATES)
    for new in np.unique(gold[gold != old]):
        possible = candidates >> new & 1 == 1
        mended, spoilt = possible & (gold == new), possible & (gold == old)
        keys, firsts, key_of_value = np.unique(values[mended], return_index=True, return_inverse=True)
        good = np.bincount(key_of_value.ravel(), np.repeat(weights[mended], len(TEMPLATES)))
        keys, templates, good = (each[good >= MIN_GAIN] for each in (keys, firsts % len(TEMPLATES), good))
        hits = find_all(hash_table(keys), values[spoilt].ravel())
        bad = np.bincount(hits + 1, np.repeat(weights[spoilt], len(TEMPLATES)), len(keys) + 1)[1:]
        yield np.column_stack(np.broadcast_arrays(old, new, templates, keys)), good - HARM * bad

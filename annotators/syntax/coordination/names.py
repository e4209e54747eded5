"""Conjunctions inside names, which coordinate nothing."""

import re

import numpy as np
from numpy.typing import NDArray

from ....pipeline.layers import TOKENS, Shard
from ....resources import resource
from ...common.schemas.entities import ENTITIES
from ...common.vocabulary.gazetteers import designators
from ...common.vocabulary.word_lists import lookup_form, word_set

JOINT_NAMES = resource("lexicons/joint_names.txt")


def name_rows(shard: Shard) -> NDArray[np.int64]:
    """For each token, the row in `entities` that holds it, or -1."""
    steps = np.zeros(len(shard[TOKENS]) + 1, np.int64)
    if ENTITIES in shard:
        numbers = np.arange(len(shard[ENTITIES])) + 1
        steps[shard.array(ENTITIES, "start")] += numbers
        steps[shard.array(ENTITIES, "end")] -= numbers
    return steps.cumsum()[:-1] - 1


def is_one_name(first: str, second: str, shared: str) -> bool:
    """Whether two conjuncts are a well-known name, or share a designator, as `Harlow and Finch Inc.` do."""
    if not (first[0].isupper() and second[0].isupper()):
        return False
    before, after = first.lower().split()[-1], re.split(r"[\s'’]", second.lower())[0]
    has_designator = any(word[0].isupper() and lookup_form(word) in designators() for word in shared.split()[:1])
    return has_designator or f"{before} {after}" in word_set(JOINT_NAMES)

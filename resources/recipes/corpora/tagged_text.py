"""The text that the taggers learn from."""

import zlib
from collections.abc import Sequence
from functools import cache

import numpy as np

from ....annotators.common.schemas.tags import POS
from ....annotators.common.tagging.tag_set import NO_TAG, Numbers, tag_numbers
from ....annotators.common.tagging.training import FOLDS, TaggedWords
from ....annotators.common.tagging.words import Words
from .gold import gold_shard
from .tag_conventions import in_gum_conventions
from .treebanks import Document, ewt, gum, masc

GUM_WEIGHT = 2.0


@cache
def training_text() -> TaggedWords:
    documents = [*gum("train"), *map(in_gum_conventions, [*ewt("train"), *masc("train")])]
    shard = gold_shard(documents)
    tags, sizes = tag_numbers(shard.strings(POS, "tag")), shard[POS].counts
    weights = np.repeat([GUM_WEIGHT if each.name.startswith("GUM_") else 1.0 for each in documents], sizes)
    return TaggedWords(Words.of(shard), tags, weights * (tags != NO_TAG), np.repeat(folds_of(documents), sizes))


def folds_of(documents: Sequence[Document]) -> Numbers:
    return np.array([zlib.crc32(each.name.encode()) // 10 % FOLDS for each in documents])

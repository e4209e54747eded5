"""The text that the taggers learn from."""

import zlib
from collections.abc import Sequence
from functools import cache

import numpy as np

from ....annotators.common.columns import Integers
from ....annotators.common.schemas.tags import NO_TAG, POS, tag_numbers
from ....annotators.tagging.common.training import FOLDS, TaggedWords
from ....annotators.tagging.common.word_types import WordTypes
from ..corpora.treebanks import Document, ewt, gum, masc
from .gold import gold_shard
from .tag_conventions import in_gum_conventions

GUM_WEIGHT, EWT_WEIGHT, MASC_WEIGHT = 2.0, 1.0, 0.5
"""GUM sets the conventions, and MASC has the most slips."""


@cache
def training_text() -> TaggedWords:
    corpora = gum("train"), [*map(in_gum_conventions, ewt("train"))], [*map(in_gum_conventions, masc("train"))]
    documents = [document for corpus in corpora for document in corpus]
    shard = gold_shard(documents)
    tags, sizes = tag_numbers(shard.strings(POS, "tag")), shard[POS].counts
    weights = np.repeat(np.repeat([GUM_WEIGHT, EWT_WEIGHT, MASC_WEIGHT], list(map(len, corpora))), sizes)
    return TaggedWords(WordTypes.of(shard), tags, weights * (tags != NO_TAG), np.repeat(folds_of(documents), sizes))


def folds_of(documents: Sequence[Document]) -> Integers:
    return np.array([zlib.crc32(each.name.encode()) // 10 % FOLDS for each in documents])

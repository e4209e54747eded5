"""Tags with realistic errors, for training the annotators that read tags."""

from collections.abc import Sequence

import numpy as np

from ....annotators.common.schemas.tags import POS, tag_names
from ....annotators.tagging.common.training import count_dictionary
from ....annotators.tagging.common.word_types import WordTypes
from ....annotators.tagging.pos_hmm.training import count_hmm
from ....pipeline.layers import Layer
from ..corpora.treebanks import Document
from .gold import gold_shard
from .tagged_text import folds_of, training_text


def jackknifed_tags(documents: Sequence[Document]) -> Layer:
    """A `pos` layer for `gold_shard(documents)`. Each document is tagged by an HMM that never saw one of its name."""
    shard, folds = gold_shard(documents), folds_of(documents)
    tags = np.empty(len(shard[POS]), np.int64)
    for fold in np.unique(folds):
        rest = training_text().without(fold)
        words = WordTypes.of(shard.select(np.flatnonzero(folds == fold).tolist()))
        tags[np.repeat(folds == fold, shard[POS].counts)] = count_hmm(rest).tag(words, count_dictionary(rest))
    return shard.layer(POS, tag=tag_names(tags))

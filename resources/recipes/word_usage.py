"""Counts collocations and word contexts for the coordination resolver."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from ...annotators.common.arrays import save_arrays
from ...annotators.common.hashing import Hashes, mix
from ...annotators.common.schemas.tags import POS
from ...annotators.coordination.phrases import is_among
from ...annotators.coordination.usage import USAGE, VECTOR_LENGTH, short_keys, stem_keys
from ...pipeline.engine.memory import annotate
from ...pipeline.formats.plain import plain_article
from ...pipeline.layers import TOKENS, Shard
from .corpora.biomedical import craft, genia
from .corpora.gold import gold_shard
from .corpora.prose import news_stories
from .corpora.treebanks import Document, ewt, gum, masc

NOUN_TAGS = frozenset({"NN", "NNS", "NNP", "NNPS"})
MODIFIER_TAGS = NOUN_TAGS | {"JJ", "JJR", "JJS", "VBN", "VBG"}
LEAST_USES, CONTEXT_WORDS, WIDTH = 4, 4000, 48
CONTEXT_OFFSETS = (-2, -1, 1, 2)


def build() -> None:
    count_usage([*craft("train"), *genia("train"), *masc("train"), *gum("train"), *ewt("train")])


def count_usage(treebanks: Sequence[Document]) -> None:
    news = Shard([plain_article(story["text"]["raw_text"]) for story in news_stories("train")])
    shards = [gold_shard(treebanks), annotate(news, "pos")]
    stems = np.concatenate([stem_keys(each.strings(TOKENS, "form")) for each in shards])
    is_noun, is_modifier = (
        np.concatenate([is_among(each.strings(POS, "tag"), tags) for each in shards])
        for tags in (NOUN_TAGS, MODIFIER_TAGS)
    )
    sizes = np.concatenate([each[TOKENS].counts for each in shards])
    documents = np.repeat(np.arange(len(sizes)), sizes)
    save_arrays(
        USAGE, **_collocations(stems, documents, is_modifier[:-1] & is_noun[1:]), **_vectors(stems, is_modifier)
    )


def _collocations(stems: Hashes, documents: NDArray[Any], chosen: NDArray[np.bool_]) -> dict[str, NDArray[Any]]:
    in_documents = np.unique((documents[1:] << 32 | short_keys(mix(stems[:-1], stems[1:])))[chosen])
    pairs, counts = np.unique(in_documents.astype(np.uint32), return_counts=True)
    return {"pair_steps": np.diff(pairs, prepend=np.uint32(0)), "pair_counts": counts.clip(max=255).astype(np.uint8)}


def _vectors(stems: Hashes, is_modifier: NDArray[np.bool_]) -> dict[str, NDArray[Any]]:
    """Positive pointwise mutual information with the neighbouring words, reduced by SVD."""
    keys, words, uses = np.unique(short_keys(stems), return_inverse=True, return_counts=True)
    wanted = np.flatnonzero((uses >= LEAST_USES) & (np.bincount(words, is_modifier) > 0))
    contexts = np.argsort(-uses, kind="stable")[:CONTEXT_WORDS]
    ones, shape = np.ones(len(words), np.float32), (len(keys), len(keys))
    beside = (sparse.csr_array((ones, (words, np.roll(words, -offset))), shape) for offset in CONTEXT_OFFSETS)
    counts = sparse.hstack([each[wanted][:, contexts] for each in beside]).tocoo()
    smoothed = counts.sum(axis=0) ** 0.75
    expected = counts.sum(axis=1)[counts.row] * smoothed[counts.col] / smoothed.sum()
    counts.data = np.log(counts.data / expected).clip(min=0).astype(np.float32)
    axes, strengths, _ = randomized_svd(normalize(counts.tocsr()), WIDTH + 1, random_state=0)
    vectors = normalize((axes * np.sqrt(strengths))[:, 1:])  # the first axis is mostly frequency
    return {"stems": keys[wanted], "vectors": np.round(vectors * VECTOR_LENGTH).astype(np.int8)}


if __name__ == "__main__":
    build()

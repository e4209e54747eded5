"""Counts collocations and word contexts for the coordination resolver."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from ...annotators.common.columns import Integers
from ...annotators.common.hashing import Hashes, mixes, short_keys
from ...annotators.common.learning.arrays import save_arrays
from ...annotators.common.schemas.tags import NOUN_TAGS, POS
from ...annotators.syntax.coordination.usage import USAGE, VECTOR_LENGTH, stem_keys
from ...pipeline.engine.memory import annotate
from ...pipeline.formats.plain import plain_article
from ...pipeline.layers import TOKENS, Shard
from .corpora.biomedical import craft, genia
from .corpora.tne import news_stories
from .corpora.treebanks import ewt, gum, masc
from .examples.gold import gold_shard

MODIFIER_TAGS = NOUN_TAGS | {"JJ", "JJR", "JJS", "VBN", "VBG"}
LEAST_USES, CONTEXT_WORDS, WIDTH = 4, 4000, 48
HABIT_STEPS = (0.07, 0.2, 0.4, 0.65, 0.85)
CONTEXT_OFFSETS = (-2, -1, 1, 2)


def build() -> None:
    treebanks = [*craft("train"), *genia("train"), *masc("train"), *gum("train"), *ewt("train")]
    news = Shard([plain_article(story["text"]["raw_text"]) for story in news_stories("train")])
    shards = [gold_shard(treebanks), annotate(news, "pos")]
    stems = np.concatenate([stem_keys(each.strings(TOKENS, "form")) for each in shards])
    is_noun, is_modifier = (
        np.concatenate([each.strings(POS, "tag").among(*tags) for each in shards])
        for tags in (NOUN_TAGS, MODIFIER_TAGS)
    )
    sizes = np.concatenate([each[TOKENS].counts for each in shards])
    documents = np.repeat(np.arange(len(sizes)), sizes)
    is_pair = is_modifier[:-1] & is_noun[1:]
    keys, words, uses = np.unique(short_keys(stems), return_inverse=True, return_counts=True)
    wanted = np.flatnonzero((uses >= LEAST_USES) & (np.bincount(words, is_modifier) > 0))
    in_pairs = [np.bincount(each[is_pair], minlength=len(keys)) / uses for each in (words[:-1], words[1:])]
    save_arrays(
        USAGE,
        stems=keys[wanted],
        vectors=_vectors(words, uses, wanted),
        habits=1 + np.digitize(np.column_stack(in_pairs)[wanted], HABIT_STEPS).astype(np.uint8),
        **_collocations(stems, documents, is_pair),
    )


def _collocations(stems: Hashes, documents: NDArray[Any], chosen: NDArray[np.bool_]) -> dict[str, NDArray[Any]]:
    in_documents = np.unique((documents[1:] << 32 | short_keys(mixes(stems[:-1], stems[1:])))[chosen])
    pairs, counts = np.unique(in_documents.astype(np.uint32), return_counts=True)
    return {"pair_steps": np.diff(pairs, prepend=np.uint32(0)), "pair_counts": counts.clip(max=255).astype(np.uint8)}


def _vectors(words: Integers, uses: Integers, wanted: Integers) -> NDArray[np.int8]:
    """Positive pointwise mutual information with the neighbouring words, reduced by SVD."""
    contexts = np.argsort(-uses, kind="stable")[:CONTEXT_WORDS]
    ones, shape = np.ones(len(words), np.float32), (len(uses), len(uses))
    beside = (sparse.csr_array((ones, (words, np.roll(words, -offset))), shape) for offset in CONTEXT_OFFSETS)
    counts = sparse.hstack([each[wanted][:, contexts] for each in beside]).tocoo()
    smoothed = counts.sum(axis=0) ** 0.75
    expected = counts.sum(axis=1)[counts.row] * smoothed[counts.col] / smoothed.sum()
    counts.data = np.log(counts.data / expected).clip(min=0).astype(np.float32)
    axes, strengths, _ = randomized_svd(normalize(counts.tocsr()), WIDTH + 1, random_state=0)
    vectors = normalize((axes * np.sqrt(strengths))[:, 1:])  # the first axis is mostly frequency
    return np.round(vectors * VECTOR_LENGTH).astype(np.int8)


if __name__ == "__main__":
    build()

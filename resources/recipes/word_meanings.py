"""Compiles short word vectors, and clusters of like words, for the linker."""

import numpy as np
from sklearn.cluster import KMeans

from ...annotators.common.learning.arrays import save_arrays
from ...annotators.linking.linker.meanings import LENGTH, WORD_MEANINGS
from .corpora.word_vectors import word_vectors

WIDTH, CLUSTERS = 64, 400


def build() -> None:
    found = {word: each for word, each in word_vectors(WIDTH).items() if word.isascii() and word[1:].isalpha()}
    vectors = np.array(list(found.values()))
    vectors /= vectors.std(axis=0)  # or the first few, which say how common a word is, would drown its meaning
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    clusters = KMeans(CLUSTERS, n_init=1, random_state=0).fit_predict(vectors)
    save_arrays(
        WORD_MEANINGS,
        words=np.frombuffer("\n".join(["", *found]).encode(), np.uint8),
        vectors=np.vstack([np.zeros(WIDTH), np.round(LENGTH * vectors)]).astype(np.int8),
        clusters=np.append(0, clusters + 1).astype(np.int16),
    )


if __name__ == "__main__":
    build()

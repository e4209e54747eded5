"""Static word vectors, from the input embeddings of BERT (Apache 2.0)."""

from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from safetensors import safe_open

REPOSITORY = "google-bert/bert-base-uncased"


def word_vectors(width: int) -> dict[str, NDArray[np.float32]]:
    """The leading principal components of each whole word in BERT's vocabulary, scaled to unit variance overall."""
    pieces = Path(hf_hub_download(REPOSITORY, "vocab.txt")).read_text("utf-8").removesuffix("\n").split("\n")
    with safe_open(hf_hub_download(REPOSITORY, "model.safetensors"), "numpy") as weights:
        embeddings = weights.get_tensor("bert.embeddings.word_embeddings.weight")
    whole = [row for row, piece in enumerate(pieces) if len(piece) == 1 or not piece.startswith(("##", "["))]
    centred = embeddings[whole] - embeddings[whole].mean(axis=0)
    reduced = centred @ np.linalg.eigh(centred.T @ centred).eigenvectors[:, -width:]
    return {pieces[row]: vector for row, vector in zip(whole, reduced / reduced.std(), strict=True)}

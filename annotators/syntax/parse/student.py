"""Trains the shipped network, whose only pretrained input is one fixed vector for each word."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

import numpy as np
import torch

from ...common.columns import Integers
from ...common.hashing import Hashes, find_all, hash_table
from .features import WORD, normal_form, word_keys
from .network import Floats
from .trainable import Size
from .training import Examples, Trainer

SIZE = Size()


class Student(Trainer):
    def __init__(self, examples: Examples, word_vectors: Mapping[str, Floats], size: Size = SIZE) -> None:
        spellings = defaultdict(list)
        for word, vector in word_vectors.items():
            spellings[normal_form(word)].append(vector)
        self._words = word_keys(list(spellings))
        vectors = torch.from_numpy(np.array([np.mean(each, axis=0) for each in spellings.values()]))
        padded = torch.vstack([torch.zeros_like(vectors[0]), vectors]).bfloat16()
        super().__init__(examples, padded, self._vector_rows(examples.sentences.features[:, WORD]), size)

    def arrays(self) -> dict[str, Any]:
        """The content of a model file. Each word's projected vector is folded into its embedding."""
        keys = np.append(self.keys, np.setdiff1d(self._words, self.keys))
        vectors = self.vectors[np.append(0, self._vector_rows(keys))].float()
        return {"keys": keys, "relations": np.array(self.relations), **self.network.arrays(vectors)}

    def _vector_rows(self, keys: Hashes) -> Integers:
        return find_all(hash_table(self._words), np.ascontiguousarray(keys)) + 1

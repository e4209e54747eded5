"""The network in PyTorch, and its export to the arrays that `network.py` runs."""

from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from .network import DIRECTIONS, DISTANCE_CLASSES, LIMIT, ONE, distance_classes


class Size(NamedTuple):
    embedding: int = 96
    lstm: int = 80
    depth: int = 3
    arc: int = 64
    pair: int = 96
    dropout: float = 0.1


class TrainableNetwork(nn.Module):
    """Tensors are laid out by position, then sentence."""

    def __init__(self, size: Size, features: int, vector_width: int, relations: int, tags: int) -> None:
        super().__init__()
        self.size = size
        state = 2 * size.lstm
        self.embeddings = nn.EmbeddingBag(features + 1, size.embedding, mode="sum", padding_idx=0)
        self.projection = nn.Linear(vector_width, size.embedding, bias=False)
        self.lstms = nn.ModuleList(
            nn.LSTM(state if layer else size.embedding, size.lstm, bidirectional=True) for layer in range(size.depth)
        )
        widths = {"dependent": size.arc, "head": size.arc, "distance": DISTANCE_CLASSES}
        widths |= {"pair_dependent": size.pair, "pair_head": size.pair}
        self.readers = nn.ModuleDict({name: nn.Linear(state, width) for name, width in widths.items()})
        self.relation = nn.Linear(size.pair, relations)
        self.tag = nn.Linear(state, tags)
        """Training only: guessing the true tag teaches the network to see past the tagger's mistakes."""
        with torch.no_grad():
            self.embeddings.weight *= 0.05

    def encode(self, rows: Tensor, vectors: Tensor) -> Tensor:
        """`rows` holds each token's rows in `embeddings`, 0 for none; `vectors` holds its pretrained vector."""
        learned = self.embeddings(rows.flatten(0, 1)).unflatten(0, rows.shape[:2])
        projected = self.projection(vectors)
        states = nn.functional.hardtanh(learned.to(projected.dtype) + projected, -LIMIT, LIMIT)
        for layer, lstm in enumerate(self.lstms):
            output = lstm(self._dropped(states))[0]
            states = states + output if layer else output
        return self._dropped(states)

    def arc_scores(self, states: Tensor, lengths: Tensor) -> Tensor:
        """By position, sentence and candidate head."""
        length, count = states.shape[:2]
        dependents, heads = (
            nn.functional.hardtanh(self.readers[name](states), -LIMIT, LIMIT).transpose(0, 1)
            for name in ("dependent", "head")
        )
        matches = (dependents @ heads.mT).transpose(0, 1).float() / self.size.arc**0.5
        classes = torch.from_numpy(distance_classes(length))[:, None].expand(-1, count, -1)
        padding = torch.where(torch.arange(length) < lengths[:, None], 0.0, -1e4)
        return matches + self.readers["distance"](states).float().gather(2, classes) + padding

    def relation_scores(self, states: Tensor, heads: Tensor) -> Tensor:
        as_head = self.readers["pair_head"](states).flatten(0, 1)
        chosen = as_head.index_select(0, (heads * heads.shape[1] + torch.arange(heads.shape[1])).flatten())
        hidden = self.readers["pair_dependent"](states) + chosen.unflatten(0, heads.shape)
        return self.relation(nn.functional.hardtanh(hidden, 0, LIMIT))

    def _dropped(self, states: Tensor) -> Tensor:
        """Dropout with one mask for a whole sentence, which is much cheaper to draw."""
        if not self.training:
            return states
        return states * nn.functional.dropout(torch.ones_like(states[0]), self.size.dropout)

    @torch.no_grad()
    def arrays(self, vectors: Tensor) -> dict[str, Any]:
        """The weights in 8 bits. `vectors` has a row for each feature, and the learned features come first."""
        table = self.projection(vectors)
        table[: self.embeddings.num_embeddings] += self.embeddings.weight
        embeddings, scales = _quantized(table[1:])
        arrays = {"depth": self.size.depth, "embeddings": embeddings, "embedding_scales": scales}
        for name, linear in (*self.readers.items(), ("relation", self.relation)):
            arrays |= _dense_arrays(name, linear.weight, linear.bias)
        for layer, lstm in enumerate(self.lstms):
            for direction, weights in zip(DIRECTIONS, lstm.all_weights, strict=True):
                from_input, from_state, input_bias, state_bias = weights
                joined = torch.hstack([from_state, from_input])
                arrays |= _dense_arrays(f"{direction}{layer}", joined, input_bias + state_bias)
        return arrays


def _quantized(matrix: Tensor) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    scales = matrix.abs().amax(dim=1).clamp(min=1e-8) / 127
    return (matrix / scales[:, None]).round().to(torch.int8).numpy(), scales.numpy()


def _dense_arrays(name: str, weight: Tensor, bias: Tensor) -> dict[str, Any]:
    weights, scales = _quantized(weight)
    return {
        f"{name}.weights": weights.T.copy(),
        f"{name}.scales": scales / ONE,
        f"{name}.bias": bias.detach().numpy().copy(),
    }

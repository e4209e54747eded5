"""Transformer layers as PyTorch modules, for training and export only."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from .pretrained import EncoderConfig

_DROPOUT = 0.1

Windows = Sequence[int] | None
"""The sizes of windows that lie end to end, so that no work is spent on padding; None for a single window."""


class Block(nn.Module):
    """One layer of BERT. A new layer normalizes its inputs instead of its sums, and so starts as the identity."""

    def __init__(self, width: int, heads: int, epsilon: float = 1e-5, dropout: float = 0, is_new: bool = False) -> None:
        super().__init__()
        self.width, self.heads, self.is_new = width, heads, is_new
        inner = width * (2 if is_new else 4)
        self.attend, self.mix = nn.Linear(width, 3 * width), nn.Linear(width, width)
        self.widen, self.narrow = nn.Linear(width, inner), nn.Linear(inner, width)
        self.mix_norm, self.narrow_norm = nn.LayerNorm(width, epsilon), nn.LayerNorm(width, epsilon)
        self.drop = nn.Dropout(dropout)

    def forward(self, states: Tensor, windows: Windows) -> Tensor:
        for layer, norm in ((self._attention, self.mix_norm), (self._feed_forward, self.narrow_norm)):
            if self.is_new:
                states = states + self.drop(layer(norm(states), windows))
            else:
                states = norm(states + self.drop(layer(states, windows)))
        return states

    def _attention(self, states: Tensor, windows: Windows) -> Tensor:
        parts = self.attend(states)
        return self.mix(
            torch.cat(list(map(self._attended, parts.split(windows)))) if windows else self._attended(parts)
        )

    def _attended(self, parts: Tensor) -> Tensor:
        # On a CPU these plain products train several times faster than PyTorch's fused attention.
        size = self.width // self.heads
        query, key, value = (part.reshape(-1, self.heads, size).transpose(0, 1) for part in parts.split(self.width, 1))
        attended = ((query * size**-0.5) @ key.transpose(1, 2)).softmax(-1) @ value
        return attended.transpose(0, 1).reshape(-1, self.width)

    def _feed_forward(self, states: Tensor, windows: Windows) -> Tensor:
        return self.narrow(functional.gelu(self.widen(states)))


class Encoder(nn.Module):
    """Gives each word the mean state of its first and last piece, in each of the output layers."""

    def __init__(self, config: EncoderConfig) -> None:
        super().__init__()
        self.outputs = config.outputs
        self.pieces = nn.Embedding(config.pieces, config.width)
        self.positions = nn.Embedding(config.window + 2, config.width)
        self.norm = nn.LayerNorm(config.width, config.epsilon)
        self.blocks = nn.ModuleList(
            Block(config.width, config.heads, config.epsilon, _DROPOUT * (layer >= config.frozen))
            for layer in range(config.outputs[-1])
        )
        self.requires_grad_(False)
        self.blocks[config.frozen :].requires_grad_(True)

    def forward(self, pieces: Tensor, edges: Tensor, windows: Windows = None) -> Tensor:
        positions = torch.cat([torch.arange(size) for size in windows or [pieces.shape[0]]])
        states, outputs = self.norm(self.pieces(pieces) + self.positions(positions)), []
        for layer, block in enumerate(self.blocks, 1):
            states = block(states, windows)
            if layer in self.outputs:
                outputs.append(functional.embedding(edges, states).mean(1))
        return torch.cat(outputs, 1)

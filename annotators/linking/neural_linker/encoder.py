"""The pretrained encoder as a PyTorch module, for training and export only."""

import re
from collections.abc import Mapping, Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from .passage import WINDOW

WIDTH = 384
DEPTH, FROZEN = 10, 3
"""The last two of the twelve pretrained layers serve sentence similarity, and know little of single words."""
_HEADS, _PIECES, _EPSILON, _DROPOUT = 12, 30522, 1e-12, 0.1
_PRETRAINED_NAMES = {
    "embeddings.word_embeddings": "pieces",
    "embeddings.LayerNorm": "norm",
    "encoder.layer": "blocks",
    "attention.self.": "",
    "attention.output.dense": "mix",
    "attention.output.LayerNorm": "mix_norm",
    "intermediate.dense": "widen",
    "output.dense": "narrow",
    "output.LayerNorm": "narrow_norm",
}

Windows = Sequence[int] | None
"""The sizes of windows that lie end to end, so that no work is spent on padding; None for a single window."""


class Block(nn.Module):
    """One layer of BERT."""

    def __init__(self, dropout: float) -> None:
        super().__init__()
        self.query, self.key, self.value, self.mix = (nn.Linear(WIDTH, WIDTH) for _ in range(4))
        self.widen, self.narrow = nn.Linear(WIDTH, 4 * WIDTH), nn.Linear(4 * WIDTH, WIDTH)
        self.mix_norm, self.narrow_norm = nn.LayerNorm(WIDTH, _EPSILON), nn.LayerNorm(WIDTH, _EPSILON)
        self.drop = nn.Dropout(dropout)

    def forward(self, states: Tensor, windows: Windows) -> Tensor:
        parts = self.query(states) * (WIDTH // _HEADS) ** -0.5, self.key(states), self.value(states)
        if windows is None:
            attended = _attend(*parts)
        else:
            attended = torch.cat(list(map(_attend, *(part.split(windows) for part in parts))))
        states = self.mix_norm(states + self.drop(self.mix(attended)))
        return self.narrow_norm(states + self.drop(self.narrow(functional.gelu(self.widen(states)))))


class Encoder(nn.Module):
    """BERT's lower layers stay as they are. What the other layers know of each word is added above them."""

    def __init__(self) -> None:
        super().__init__()
        self.pieces, self.positions = nn.Embedding(_PIECES, WIDTH), nn.Embedding(WINDOW + 2, WIDTH)
        self.norm = nn.LayerNorm(WIDTH, _EPSILON)
        self.blocks = nn.ModuleList(Block(_DROPOUT * (layer >= FROZEN)) for layer in range(DEPTH))
        self.requires_grad_(False)
        self.blocks[FROZEN:].requires_grad_(True)

    def forward(self, pieces: Tensor, hints: Tensor, windows: Windows) -> Tensor:
        positions = torch.cat([torch.arange(size) for size in windows or [pieces.shape[0]]])
        states = self.norm(self.pieces(pieces) + self.positions(positions))
        for layer, block in enumerate(self.blocks):
            states = block(states + hints if layer == FROZEN else states, windows)
        return states

    def load_pretrained(self, weights: Mapping[str, Tensor]) -> None:
        """From the weights of a BERT of this width, named as on the Hugging Face hub."""
        pattern = re.compile("|".join(map(re.escape, _PRETRAINED_NAMES)))
        own = {pattern.sub(lambda found: _PRETRAINED_NAMES[found[0]], name): each for name, each in weights.items()}
        first_segment = weights["embeddings.token_type_embeddings.weight"][0]
        own["positions.weight"] = weights["embeddings.position_embeddings.weight"][: WINDOW + 2] + first_segment
        self.load_state_dict({name: own[name] for name in self.state_dict()})


def _attend(*parts: Tensor) -> Tensor:
    # On a CPU these plain products train several times faster than PyTorch's fused attention.
    query, key, value = (part.view(-1, _HEADS, WIDTH // _HEADS).transpose(0, 1) for part in parts)
    return ((query @ key.transpose(1, 2)).softmax(-1) @ value).transpose(0, 1).reshape(-1, WIDTH)

"""The whole network as a PyTorch module, for training and export only."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from .comparisons import CLOSE_LOOK, FIRST_LOOK, KEYS
from .encoder import Block, Encoder, Windows
from .features import FEATURE_ROWS, WEIGHTS, feature
from .passage import PLACES, REACH_LEFT, REACH_RIGHT
from .pretrained import EncoderConfig

MEANING = 256
"""A mention's vector is so many learned numbers, followed by its agreement weights."""
NEVER = -1e4
SCHEMES = ("muc", "ontonotes")
"""Each has its own last layer, so that one reading of a text can teach both."""
_WIDTH, _FEATURE_WIDTH, _EDGE_WIDTH, _PAIR_WIDTH, _ROUGH_WIDTH = 384, 64, 64, 192, 96
_CANDIDATES, _DROPOUT = 24, 0.15
_DISTANCES = 20


class Edges(nn.Module):
    """Scores the words on one side of each head as the edge of its span."""

    def __init__(self, step: int, reach: int) -> None:
        super().__init__()
        self.step, self.reach = step, reach
        self.mention = nn.Linear(MEANING, _EDGE_WIDTH)
        self.inside, self.outside = nn.Linear(_WIDTH, _EDGE_WIDTH), nn.Linear(_WIDTH, _EDGE_WIDTH)
        self.distance = nn.Parameter(torch.zeros(reach, _EDGE_WIDTH))
        self.landmarks = nn.Linear(2 * len(PLACES), _EDGE_WIDTH)
        self.score = nn.Linear(_EDGE_WIDTH, 1)

    def forward(self, words: Tensor, vectors: Tensor, places: Tensor) -> Tensor:
        spots = places[:, :1] + self.step * torch.arange(self.reach)
        within = spots.clamp(places[:, -2:-1], places[:, -1:])
        beyond = torch.cat([words[1:], words[-1:]] if self.step > 0 else [words[:1], words[:-1]])
        gaps = (spots[..., None] - places[:, None]) * self.step
        landmarks = torch.cat([gaps == 0, gaps > 0], -1).float()
        hidden = _rows(self.inside(words) + self.outside(beyond), within) + self.mention(vectors[:, :MEANING])[:, None]
        hidden = functional.relu(hidden + self.landmarks(landmarks * 3) + self.distance.to(hidden.dtype))
        return self.score(hidden)[..., 0].float().masked_fill(spots != within, NEVER)


class Antecedents(nn.Module):
    """Ranks all earlier mentions roughly, then looks closely at the best."""

    def __init__(self) -> None:
        super().__init__()
        self.seeks, self.offers = nn.Linear(MEANING, _ROUGH_WIDTH), nn.Linear(MEANING, _ROUGH_WIDTH)
        self.rough_weights = nn.Linear(MEANING, len(FIRST_LOOK) + 2)
        self.anaphor, self.antecedent, self.product = (nn.Linear(MEANING, _PAIR_WIDTH) for _ in range(3))
        self.facts = nn.Linear(len(CLOSE_LOOK) + 2 * len(WEIGHTS) + 2 * _DISTANCES + 10, _PAIR_WIDTH)
        self.score = nn.Sequential(nn.ReLU(), nn.Linear(_PAIR_WIDTH, 64), nn.ReLU(), nn.Linear(64, len(SCHEMES)))

    def forward(
        self, own: Tensor, own_keys: Tensor, every: Tensor, keys: Tensor, barred: Tensor, given: Tensor | None = None
    ) -> list[Tensor]:
        """The best or the given candidates, their scores in each scheme against 0 for none, and all rough scores."""
        mine, theirs = own[:, :MEANING], every[:, :MEANING]
        rough = self._rough(mine, own_keys, theirs, keys).masked_fill(barred, NEVER)
        count = torch.ones_like(rough[0], dtype=torch.long).sum().clamp(max=_CANDIDATES)
        best, candidates = rough.topk(count, 1) if given is None else (rough.gather(1, given), given)
        chosen = _rows(every, candidates)
        facts = _facts(own_keys[:, None], _rows(keys, candidates), own[:, None, MEANING:], chosen[..., MEANING:])
        hidden = self.anaphor(mine)[:, None] + _rows(self.antecedent(theirs), candidates)
        hidden = hidden + self.product(mine[:, None] * chosen[..., :MEANING]) + self.facts(facts * 3)
        return [candidates, best[..., None] + self.score(hidden).float(), rough]

    def _rough(self, mine: Tensor, own_keys: Tensor, theirs: Tensor, keys: Tensor) -> Tensor:
        weights = self.rough_weights(mine).float()
        total = (self.seeks(mine) @ self.offers(theirs).T).float() * _ROUGH_WIDTH**-0.5 + weights[:, -1:] - 2
        total = total + (weights[:, -2:-1] * 0.3 - 0.7) * _gap(own_keys[:, None], keys, "row").log1p()
        for number, match in enumerate(_matches(own_keys[:, None], keys, FIRST_LOOK)):
            total = total + match * (weights[:, number : number + 1] + 1)
        return total


class Network(nn.Module):
    def __init__(self, config: EncoderConfig, with_encoder: bool = True) -> None:
        """A frozen encoder is needed only for export, since training has its states ready."""
        super().__init__()
        self.config, encoded = config, config.width * len(config.outputs)
        self.encoder = Encoder(config) if with_encoder else nn.Identity()
        self.register_buffer("centre", torch.zeros(encoded))
        self.register_buffer("spread", torch.ones(encoded))
        self.register_buffer("temperature", torch.full((len(SCHEMES),), 1.0))
        self.projection = nn.Linear(encoded, _WIDTH)
        self.features = nn.Embedding(FEATURE_ROWS, _FEATURE_WIDTH, padding_idx=0)
        nn.init.normal_(self.features.weight[1:], std=0.2)
        self.word_features = nn.Linear(_FEATURE_WIDTH, _WIDTH, bias=False)
        self.context = nn.ModuleList(Block(_WIDTH, 6, dropout=0.1, is_new=True) for _ in range(config.context_layers))
        self.norm, self.drop = nn.LayerNorm(_WIDTH), nn.Dropout(_DROPOUT)
        self.mention = nn.Linear(4 * _WIDTH + 2 * _FEATURE_WIDTH + len(WEIGHTS), 2 * MEANING)
        self.meaning = nn.Sequential(nn.GELU(), nn.Linear(2 * MEANING, MEANING), nn.LayerNorm(MEANING))
        self.in_chain = nn.Linear(MEANING, len(SCHEMES))
        self.starts, self.ends = Edges(-1, REACH_LEFT), Edges(1, REACH_RIGHT)
        self.antecedents = Antecedents()

    def forward(
        self,
        pieces: Tensor,
        edges: Tensor,
        word_features: Tensor,
        places: Tensor,
        features: Tensor,
        agreement: Tensor,
        keys: Tensor,
        scheme: Tensor,
        memory: Tensor,
        memory_keys: Tensor,
    ) -> tuple[Tensor, ...]:
        """One window's `Reading`, and its encoded words. `memory` has the vectors of mentions in earlier windows."""
        encoded = self.encoder(pieces, edges)
        words = self.word_states(encoded, word_features)
        return *self.read(words, word_features, places, features, agreement, keys, scheme, memory, memory_keys), encoded

    def read(
        self,
        words: Tensor,
        word_features: Tensor,
        places: Tensor,
        features: Tensor,
        agreement: Tensor,
        keys: Tensor,
        scheme: Tensor,
        memory: Tensor,
        memory_keys: Tensor,
    ) -> tuple[Tensor, ...]:
        vectors = self.mention_vectors(words, word_features, places, features, agreement)
        every = torch.cat([memory, vectors])
        numbers = torch.arange(every.shape[0])
        barred = numbers >= numbers[memory.shape[0] :, None]
        candidates, scores, _ = self.antecedents(vectors, keys, every, torch.cat([memory_keys, keys]), barred)
        is_wanted = scheme == torch.tensor([feature("scheme", name) for name in SCHEMES])
        scores = (scores / self.temperature * is_wanted).sum(-1)
        return vectors, self.starts(words, vectors, places), self.ends(words, vectors, places), candidates, scores

    def word_states(self, encoded: Tensor, word_features: Tensor, windows: Windows = None) -> Tensor:
        encoded = (encoded - self.centre) / self.spread
        if self.training and self.config.is_frozen:
            # Its states are the same in every pass, and would be learned by heart. One mask for all words is cheap.
            encoded = encoded * self.drop(torch.ones_like(self.centre))
        words = self.projection(encoded)
        words = self.drop((words + self.word_features(self.features(word_features).sum(1))).float())
        for block in self.context:
            words = block(words, windows)
        return self.norm(words)

    def mention_vectors(
        self, words: Tensor, word_features: Tensor, places: Tensor, features: Tensor, agreement: Tensor
    ) -> Tensor:
        words = self.drop(words)
        head, first, last, _, _, core_last = places[:, :6].unbind(1)
        sums = words.cumsum(0)
        core = (_rows(sums, core_last) - _rows(sums - words, first)) / (core_last - first + 1).clamp(min=1)[:, None]
        parts = [*(_rows(words, each) for each in (head, first, last)), core, self.features(word_features[head]).sum(1)]
        meanings = self.meaning(self.mention(torch.cat([*parts, self.features(features).sum(1), agreement], 1)))
        return torch.cat([meanings.float(), agreement], 1)


def _rows(table: Tensor, rows: Tensor) -> Tensor:
    """`table[rows]`, with a much faster gradient."""
    return functional.embedding(rows, table)


def _key(keys: Tensor, name: str) -> Tensor:
    return keys[..., KEYS.index(name)]


def _gap(mine: Tensor, theirs: Tensor, name: str) -> Tensor:
    return (_key(mine, name) - _key(theirs, name)).abs().float()


def _matches(mine: Tensor, theirs: Tensor, pairs: Sequence[tuple[str, str]]) -> list[Tensor]:
    mine = mine - (mine < 0).int()  # so that two missing keys differ
    return [(_key(mine, one) == _key(theirs, other)).float() for one, other in pairs]


def _distance(gap: Tensor) -> Tensor:
    """Whether the gap reaches each of a rising row of bounds, up to the longest that training shows."""
    bounds = torch.tensor([1, 2, 3, 4, 5, 6, 8, 10, 13, 16, 20, 25, 32, 40, 50, 64, 90, 128, 180, 256])
    return (gap[..., None] >= bounds.float()).float() * 0.3


def _facts(mine: Tensor, theirs: Tensor, my_weights: Tensor, their_weights: Tensor) -> Tensor:
    my_words, their_words = mine[..., len(KEYS) :], theirs[..., len(KEYS) :]
    shared = (my_words.masked_fill(my_words < 0, -2)[..., None] == their_words[..., None, :]).float()
    overlaps = []
    for words, found in ((my_words, shared.amax(-1)), (their_words, shared.amax(-2))):
        common = found.sum(-1)
        unshared = (words >= 0).float().sum(-1) - common
        overlaps += [found[..., 0], common * 0.5, unshared * 0.3, (unshared == 0).float()]
    inside = (_key(mine, "start") < _key(theirs, "end")).float()
    adjacent = ((_key(mine, "start") - _key(theirs, "end")).abs() <= 2).float()
    flags = torch.stack([*_matches(mine, theirs, CLOSE_LOOK), *overlaps, inside, adjacent], -1)
    agreement = my_weights * their_weights, (my_weights - their_weights).abs()
    return torch.cat([flags, *agreement, *(_distance(_gap(mine, theirs, name)) for name in ("row", "sentence"))], -1)

"""The whole network as a PyTorch module, for training and export only."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from .encoder import WIDTH, Encoder, Windows
from .marks import CLOSE_LOOK, FIRST_LOOK, MARKS
from .passage import PLACES, REACH_LEFT, REACH_RIGHT
from .traits import TRAITS, WEIGHTS

MEANING = 256
"""A mention's vector is so many learned numbers, followed by its agreement weights."""
NEVER = -1e4
_TRAIT_WIDTH, _EDGE_WIDTH, _PAIR_WIDTH, _ROUGH_WIDTH = 64, 64, 192, 96
_CANDIDATES, _DROPOUT = 24, 0.2
_DISTANCES = 20


class Scores(NamedTuple):
    """One row for each mention of the window."""

    vectors: Tensor
    starts: Tensor
    """For the head and each word before it, the score of beginning the span."""
    ends: Tensor
    candidates: Tensor
    """The best antecedents, which count the remembered mentions and then the window's own."""
    scores: Tensor
    """Each candidate's score, against 0 for having no antecedent."""
    heads: Tensor
    """The score of being in any chain."""
    rough: Tensor
    """The scores of all candidates at a first look."""


class Edges(nn.Module):
    """Scores the words on one side of each head as the edge of its span."""

    def __init__(self, step: int, reach: int) -> None:
        super().__init__()
        self.step, self.reach = step, reach
        self.mention = nn.Linear(MEANING, _EDGE_WIDTH)
        self.inside, self.outside = nn.Linear(WIDTH, _EDGE_WIDTH), nn.Linear(WIDTH, _EDGE_WIDTH)
        self.distance = nn.Parameter(torch.zeros(reach, _EDGE_WIDTH))
        self.hints = nn.Linear(2 * len(PLACES), _EDGE_WIDTH)
        self.score = nn.Linear(_EDGE_WIDTH, 1)

    def forward(self, words: Tensor, meanings: Tensor, places: Tensor) -> Tensor:
        spots = places[:, :1] + self.step * torch.arange(self.reach)
        within = spots.clamp(places[:, -2:-1], places[:, -1:])
        beyond = torch.cat([words[1:], words[-1:]] if self.step > 0 else [words[:1], words[:-1]])
        gaps = (spots[..., None] - places[:, None]) * self.step
        hints = torch.cat([gaps == 0, gaps > 0], -1).float()
        hidden = _rows(self.inside(words) + self.outside(beyond), within) + self.mention(meanings)[:, None]
        hidden = functional.relu(hidden + self.hints(hints * 3) + self.distance.to(hidden.dtype))
        return self.score(hidden)[..., 0].float().masked_fill(spots != within, NEVER)


class Antecedents(nn.Module):
    """Ranks all earlier mentions roughly, then looks closely at the best."""

    def __init__(self) -> None:
        super().__init__()
        self.seeks, self.offers = nn.Linear(MEANING, _ROUGH_WIDTH), nn.Linear(MEANING, _ROUGH_WIDTH)
        self.rough_weights = nn.Linear(MEANING, len(FIRST_LOOK) + 2)
        self.anaphor, self.antecedent, self.product = (nn.Linear(MEANING, _PAIR_WIDTH) for _ in range(3))
        self.facts = nn.Linear(len(CLOSE_LOOK) + 2 * len(WEIGHTS) + 2 * _DISTANCES + 10, _PAIR_WIDTH)
        self.score = nn.Sequential(nn.ReLU(), nn.Linear(_PAIR_WIDTH, 64), nn.ReLU(), nn.Linear(64, 1))

    def forward(self, own: Tensor, own_marks: Tensor, every: Tensor, marks: Tensor, barred: Tensor) -> list[Tensor]:
        mine, theirs = own[:, :MEANING], every[:, :MEANING]
        rough = self._rough(mine, own_marks, theirs, marks).masked_fill(barred, NEVER)
        count = torch.ones_like(rough[0], dtype=torch.long).sum().clamp(max=_CANDIDATES)
        best, candidates = rough.topk(count, 1)
        chosen = _rows(every, candidates)
        facts = _facts(own_marks[:, None], _rows(marks, candidates), own[:, None, MEANING:], chosen[..., MEANING:])
        hidden = self.anaphor(mine)[:, None] + _rows(self.antecedent(theirs), candidates)
        hidden = hidden + self.product(mine[:, None] * chosen[..., :MEANING]) + self.facts(facts * 3)
        return [candidates, best + self.score(hidden)[..., 0].float(), rough]

    def _rough(self, mine: Tensor, own_marks: Tensor, theirs: Tensor, marks: Tensor) -> Tensor:
        weights = self.rough_weights(mine).float()
        total = (self.seeks(mine) @ self.offers(theirs).T).float() * _ROUGH_WIDTH**-0.5 + weights[:, -1:] - 2
        total = total + (weights[:, -2:-1] * 0.3 - 0.7) * _gap(own_marks[:, None], marks, "row").log1p()
        for number, match in enumerate(_matches(own_marks[:, None], marks, FIRST_LOOK)):
            total = total + match * (weights[:, number : number + 1] + 1)
        return total


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.encoder = Encoder()
        self.traits = nn.Embedding(TRAITS, _TRAIT_WIDTH, padding_idx=0)
        self.hints = nn.Linear(_TRAIT_WIDTH, WIDTH, bias=False)
        nn.init.normal_(self.traits.weight[1:], std=0.2)
        nn.init.zeros_(self.hints.weight)
        self.mention = nn.Linear(4 * WIDTH + 2 * _TRAIT_WIDTH + len(WEIGHTS), 2 * MEANING)
        self.meaning = nn.Sequential(nn.GELU(), nn.Linear(2 * MEANING, MEANING), nn.LayerNorm(MEANING))
        self.drop = nn.Dropout(_DROPOUT)
        self.head = nn.Linear(MEANING, 1)
        self.starts, self.ends = Edges(-1, REACH_LEFT), Edges(1, REACH_RIGHT)
        self.antecedents = Antecedents()
        self.slant = nn.Linear(_TRAIT_WIDTH, MEANING, bias=False)
        """What each scheme makes of each part of a mention's meaning."""
        nn.init.zeros_(self.slant.weight)

    def forward(
        self,
        pieces: Tensor,
        owners: Tensor,
        edges: Tensor,
        word_traits: Tensor,
        places: Tensor,
        traits: Tensor,
        weights: Tensor,
        marks: Tensor,
        scheme: Tensor,
        memory: Tensor,
        memory_marks: Tensor,
        windows: Windows = None,
        known: Tensor | None = None,
    ) -> Scores:
        """The inputs are those of `Passage.inputs`, and the vectors and marks of mentions in earlier windows."""
        style = 3 * self.traits(scheme)
        hints = self.traits(word_traits).sum(1)
        states = self.encoder(pieces, _rows(self.hints(hints + 0.3 * style), owners), windows)
        words = self.drop(_rows(states, edges).mean(1))
        head, first, last, _, _, core_last = places[:, :6].unbind(1)
        sums = words.cumsum(0)
        core = (_rows(sums, core_last) - _rows(sums - words, first)) / (core_last - first + 1).clamp(min=1)[:, None]
        described = self.traits(traits).sum(1) + style
        parts = [*(_rows(words, each) for each in (head, first, last)), core, _rows(hints, head), described, weights]
        meanings = self.meaning(self.mention(torch.cat(parts, 1))).float() * (1 + self.slant(style).float().tanh())
        vectors = torch.cat([meanings, weights], 1)
        every, every_marks = torch.cat([memory, vectors]), torch.cat([memory_marks, marks])
        numbers = torch.arange(every.shape[0])
        barred = numbers >= numbers[memory.shape[0] :, None]
        if known is not None:
            barred = barred | ~known
        candidates, scores, rough = self.antecedents(vectors, marks, every, every_marks, barred)
        spans = self.starts(words, meanings, places), self.ends(words, meanings, places)
        return Scores(vectors, *spans, candidates, scores, self.head(meanings)[:, 0].float(), rough)


def _rows(table: Tensor, rows: Tensor) -> Tensor:
    """`table[rows]`, with a much faster gradient."""
    return functional.embedding(rows, table)


def _mark(marks: Tensor, name: str) -> Tensor:
    return marks[..., MARKS.index(name)]


def _gap(mine: Tensor, theirs: Tensor, name: str) -> Tensor:
    return (_mark(mine, name) - _mark(theirs, name)).abs().float()


def _matches(mine: Tensor, theirs: Tensor, pairs: Sequence[tuple[str, str]]) -> list[Tensor]:
    mine = mine - (mine < 0).int()  # so that two missing marks differ
    return [(_mark(mine, one) == _mark(theirs, other)).float() for one, other in pairs]


def _distance(gap: Tensor) -> Tensor:
    """Whether the gap reaches each of a rising row of bounds, up to the longest that training shows."""
    bounds = torch.tensor([1, 2, 3, 4, 5, 6, 8, 10, 13, 16, 20, 25, 32, 40, 50, 64, 90, 128, 180, 256])
    return (gap[..., None] >= bounds.float()).float() * 0.3


def _facts(mine: Tensor, theirs: Tensor, my_weights: Tensor, their_weights: Tensor) -> Tensor:
    my_words, their_words = mine[..., len(MARKS) :], theirs[..., len(MARKS) :]
    shared = (my_words.masked_fill(my_words < 0, -2)[..., None] == their_words[..., None, :]).float()
    overlaps = []
    for words, found in ((my_words, shared.amax(-1)), (their_words, shared.amax(-2))):
        common = found.sum(-1)
        unshared = (words >= 0).float().sum(-1) - common
        overlaps += [found[..., 0], common * 0.5, unshared * 0.3, (unshared == 0).float()]
    inside = (_mark(mine, "start") < _mark(theirs, "end")).float()
    adjacent = ((_mark(mine, "start") - _mark(theirs, "end")).abs() <= 2).float()
    flags = torch.stack([*_matches(mine, theirs, CLOSE_LOOK), *overlaps, inside, adjacent], -1)
    agreement = my_weights * their_weights, (my_weights - their_weights).abs()
    return torch.cat([flags, *agreement, *(_distance(_gap(mine, theirs, name)) for name in ("row", "sentence"))], -1)

"""What the network is asked to get right on a batch of examples, which it reads end to end."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from ....pipeline.layers.layer import Array
from ..common.candidates import RULE_LAYERS
from ..common.truth import UNKNOWN
from .comparisons import KEYS, RULE_KEYS
from .examples import Example, Lesson
from .network import MEANING, NEVER, Network

_WITHHELD_FEATURES, _WITHHELD_RULES = 0.1, 0.25
_ROUGH_WEIGHT, _CHAIN_WEIGHT, _SPAN_WEIGHT = 0.3, 0.2, 0.6
_TAUGHT_STATE_WEIGHT, _TAUGHT_LINK_WEIGHT = 0.6, 1.0


class Choices(NamedTuple):
    """A row for each mention and scheme: the scores of its best candidates, and which of them are right."""

    scores: Tensor
    is_right: Tensor
    is_new: Tensor
    weights: Tensor

    def loss(self, temperature: float = 1) -> Tensor:
        """Any true antecedent will do, and for a new entity only none."""
        scores = functional.pad(self.scores / temperature, (1, 0))
        is_right = torch.cat([self.is_new[..., None], self.is_right], -1)
        losses = -scores.log_softmax(-1).masked_fill(~is_right, NEVER).logsumexp(-1)
        return (losses * self.weights * is_right.any(-1)).sum()


def encoded_words(network: Network, batch: Sequence[Example]) -> Tensor:
    if network.config.is_frozen:
        return torch.from_numpy(np.concatenate([states for each in batch for states in each.encoded])).float()
    inputs = [each.passage.pieces.inputs(each.cuts) for each in batch]
    sizes = [size for each in batch for size in each.passage.pieces.window_sizes(each.cuts)]
    return network.encoder(_joined(inputs, "pieces"), _joined(inputs, "edges", counted_in="pieces"), sizes)


def losses_of(network: Network, batch: Sequence[Example], random: np.random.Generator | None) -> tuple[Tensor, Choices]:
    """The sum over all mentions, and the choices of antecedents. With `random`, the inputs are made harder."""
    if random and not network.config.is_frozen:
        batch = [_cut_afresh(each, network.config.window, random) for each in batch]
    inputs = [each.passage.inputs(each.cuts) for each in batch]
    inputs = [_with_noise(each, random) for each in inputs] if random else inputs
    places, keys = _joined(inputs, "places", counted_in="edges"), _joined(inputs, "marks")
    word_features, sizes = (
        _joined(inputs, "word_traits"),
        [size for each in batch for size in np.diff(each.cuts).tolist()],
    )
    words = network.word_states(encoded_words(network, batch), word_features, sizes)
    vectors = network.mention_vectors(
        words, word_features, places, _joined(inputs, "traits"), _joined(inputs, "weights")
    )
    truths = [each._asdict() for each in batch]
    chains, weights, is_complete = (_joined(truths, name).T for name in ("chains", "weights", "is_complete"))
    texts = torch.from_numpy(np.repeat(np.arange(len(batch)), [len(each.chains) for each in batch]))
    known = chains != UNKNOWN
    together = (texts[:, None] == texts) & known[:, None]
    same = together & (chains[..., None] == chains[:, None])
    is_antecedent = same.tril(-1)
    candidates, scores, rough = network.antecedents(vectors, keys, vectors, keys, ~together.any(0).tril(-1))
    each_scheme = candidates.expand(len(chains), -1, -1)
    scores = scores.permute(2, 0, 1).masked_fill(~together.gather(2, each_scheme), NEVER)
    choices = Choices(scores, is_antecedent.gather(2, each_scheme), ~is_antecedent.any(2), weights)
    either = is_antecedent.any(0)
    loss = choices.loss() + _ROUGH_WEIGHT * Choices(rough, either, ~either.any(1), weights.amax(0)).loss()
    loss += _CHAIN_WEIGHT * functional.binary_cross_entropy_with_logits(
        network.in_chain(vectors[:, :MEANING]).T.float(),
        (same.sum(2) > 1).float(),
        is_complete & known,
        reduction="sum",
    )
    spans = _joined(truths, "spans")
    spanned = spans[:, 0] != UNKNOWN
    for edges, distances in zip((network.starts, network.ends), spans[spanned].T, strict=True):
        loss += _SPAN_WEIGHT * _edge_loss(edges(words, vectors[spanned], places[spanned]), distances)
    lengths, counts = [each.cuts[-1] - each.cuts[0] for each in batch], [len(each.chains) for each in batch]
    for example, *own in zip(batch, words.split(lengths), vectors.split(counts), keys.split(counts), strict=True):
        if example.lesson:
            loss += _lesson_loss(network, example.lesson, *own)
    return loss, choices


def lesson_of(teacher: Network, example: Example, words: Tensor) -> Lesson:
    """`words` has the teacher's states for the example's words."""
    inputs = {name: torch.from_numpy(each) for name, each in example.passage.inputs(example.cuts).items()}
    word_features, keys = inputs["word_traits"], inputs["marks"]
    vectors = teacher.mention_vectors(words, word_features, inputs["places"], inputs["traits"], inputs["weights"])
    candidates, scores, _ = teacher.antecedents(vectors, keys, vectors, keys, _not_earlier(len(keys)))
    shares = _with_none(scores / teacher.temperature).softmax(-1)
    return Lesson(words.half().numpy(), candidates.numpy(), shares.half().numpy())


def _lesson_loss(network: Network, lesson: Lesson, words: Tensor, vectors: Tensor, keys: Tensor) -> Tensor:
    """The teacher speaks of every mention in both schemes, also where the key is silent."""
    states, candidates, shares = map(torch.from_numpy, lesson)
    _, scores, _ = network.antecedents(vectors, keys, vectors, keys, _not_earlier(len(keys)), candidates)
    links = -(shares * _with_none(scores).log_softmax(-1)).sum()
    return _TAUGHT_STATE_WEIGHT * (words - states).square().mean(1).sum() + _TAUGHT_LINK_WEIGHT * links


def _not_earlier(count: int) -> Tensor:
    return torch.ones(count, count, dtype=torch.bool).triu()


def _with_none(scores: Tensor) -> Tensor:
    return functional.pad(scores.transpose(1, 2), (1, 0))


def _joined(parts: Sequence[dict[str, Array]], name: str, counted_in: str = "") -> Tensor:
    """`counted_in` names the array whose rows the values point to."""
    arrays = [part[name] for part in parts]
    if counted_in:
        shifts = np.cumsum([0, *(len(part[counted_in]) for part in parts)])
        arrays = [array + shift for array, shift in zip(arrays, shifts, strict=False)]
    return torch.from_numpy(np.concatenate(arrays))


def _cut_afresh(example: Example, window: int, random: np.random.Generator) -> Example:
    size = int(random.integers(window * 2 // 3, window + 1))
    return example._replace(cuts=example.passage.pieces.cuts(size, example.cuts[0], example.cuts[-1]))


def _with_noise(inputs: dict[str, Array], random: np.random.Generator) -> dict[str, Array]:
    """Withholds some of what the other layers say, so that the network learns to do without it."""
    word_features, features, keys = inputs["word_traits"], inputs["traits"].copy(), inputs["marks"].copy()
    if random.random() < _WITHHELD_RULES:
        features[:, -len(RULE_LAYERS) :] = 0
        keys[:, [KEYS.index(name) for name in RULE_KEYS]] = -1
    word_features = word_features * (random.random(word_features.shape) >= _WITHHELD_FEATURES)
    return inputs | {"word_traits": word_features, "traits": features, "marks": keys}


def _edge_loss(scores: Tensor, distances: Tensor) -> Tensor:
    """Edges out of reach, as in a sentence that was wrongly cut, teach nothing."""
    losses = functional.cross_entropy(scores, distances.clamp(0, scores.shape[1] - 1), reduction="none")
    return losses[(distances < scores.shape[1]) & (losses < -NEVER / 2)].sum()

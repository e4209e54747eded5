"""What the network is asked to get right on one example."""

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from ....pipeline.layers.layer import Array
from .examples import UNKNOWN, Example
from .marks import MARKS, RULE_MARKS
from .network import MEANING, NEVER, Network, Scores
from .passage import CLOSING, MASKED, WINDOW
from .traits import RULE_LAYERS, WEIGHTS, trait

_MASKED_PIECES, _WITHHELD_TRAITS, _WITHHELD_RULES = 0.03, 0.1, 0.3
_ROUGH_WEIGHT, _HEAD_WEIGHT, _SPAN_WEIGHT = 0.3, 0.3, 0.5
_PRONOUN_WEIGHT = 4.0
"""An example with one marked pronoun costs as many words as a dozen marked mentions elsewhere."""


def loss_of(network: Network, example: Example, random: np.random.Generator) -> Tensor:
    """Summed over the example's mentions. The windows are cut afresh each time."""
    passage, coverage = example.passage, example.coverage
    cuts = passage.cuts(int(random.integers(WINDOW // 2, WINDOW + 1)), example.start, example.end)
    rows = passage.mentions_in(example.start, example.end)
    inputs = {name: torch.from_numpy(each) for name, each in _with_noise(passage.inputs(cuts), random).items()}
    chains = torch.from_numpy(example.chains[rows])
    known = chains != UNKNOWN
    scores = network(
        **inputs,
        scheme=torch.tensor([trait("scheme", example.scheme)]),
        memory=torch.zeros(0, MEANING + len(WEIGHTS)),
        memory_marks=inputs["marks"][:0],
        windows=passage.window_sizes(cuts),
        known=known,
    )
    same = (chains[:, None] == chains) & known
    loss = _link_loss(scores, same.tril(-1), known)
    if coverage.links_only_pronouns:
        return _PRONOUN_WEIGHT * loss
    if coverage.is_complete:
        in_chain = (same.sum(1) > 1).float()
        loss = loss + _HEAD_WEIGHT * functional.binary_cross_entropy_with_logits(
            scores.heads, in_chain, reduction="sum"
        )
    first, last = torch.from_numpy(example.spans[rows]).T
    heads, has_span = torch.from_numpy(passage.places[rows, 0]), first != UNKNOWN
    spans = _edge_loss(scores.starts, heads - first, has_span) + _edge_loss(scores.ends, last - heads, has_span)
    return loss + _SPAN_WEIGHT * spans


def _with_noise(inputs: dict[str, Array], random: np.random.Generator) -> dict[str, Array]:
    """Withholds some words and some of what the other layers say, so that the encoder leans on neither alone."""
    pieces, word_traits = inputs["pieces"], inputs["word_traits"]
    traits, marks = inputs["traits"].copy(), inputs["marks"].copy()
    if random.random() < _WITHHELD_RULES:
        traits[:, -len(RULE_LAYERS) :] = 0
        marks[:, [MARKS.index(name) for name in RULE_MARKS]] = -1
    return inputs | {
        "pieces": np.where((random.random(pieces.shape) < _MASKED_PIECES) & (pieces > CLOSING), MASKED, pieces),
        "word_traits": word_traits * (random.random(word_traits.shape) >= _WITHHELD_TRAITS),
        "traits": traits,
        "marks": marks,
    }


def _link_loss(scores: Scores, is_antecedent: Tensor, known: Tensor) -> Tensor:
    is_new, among_best = ~is_antecedent.any(1), is_antecedent.gather(1, scores.candidates)
    close = _choice_loss(scores.scores, among_best, is_new)[known & (is_new | among_best.any(1))]
    return close.sum() + _ROUGH_WEIGHT * _choice_loss(scores.rough, is_antecedent, is_new)[known].sum()


def _choice_loss(scores: Tensor, is_right: Tensor, is_new: Tensor) -> Tensor:
    """Any true antecedent will do, and for a new entity only none."""
    scores, is_right = functional.pad(scores, (1, 0)), torch.cat([is_new[:, None], is_right], 1)
    return -scores.log_softmax(1).masked_fill(~is_right, NEVER).logsumexp(1)


def _edge_loss(scores: Tensor, distances: Tensor, has_span: Tensor) -> Tensor:
    """Edges out of reach, as in a sentence that was wrongly cut, teach nothing."""
    losses = functional.cross_entropy(scores, distances.clamp(0, scores.shape[1] - 1), reduction="none")
    return losses[has_span & (distances < scores.shape[1]) & (losses < -NEVER / 2)].sum()

"""Trains the network, and takes up its work again from a checkpoint."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import numpy as np
import torch

from .examples import Example
from .losses import Choices, losses_of
from .network import Network

Batch = list[Example]

_BATCH_PIECES = 1000
_ENCODER_RATE, _SCORER_RATE = 1.5e-4, 6e-4
_WARM_UP, _COOL_DOWN = 0.03, 0.6
_CHECKPOINT_STEPS = 250
_TEMPERATURES = np.arange(0.8, 2.01, 0.05).tolist()
_log = logging.getLogger(__name__)


def batches(corpora: Iterable[tuple[Sequence[Example], float]], random: np.random.Generator) -> list[Batch]:
    """So many passes over each corpus, each pass spread evenly among those of the others."""
    timed: list[tuple[float, Example]] = []
    for examples, passes in corpora:
        order = np.concatenate([random.permutation(len(examples)) for _ in range(int(passes) + 1)])
        order = order[: round(passes * len(examples))]
        timed += [((turn + random.random()) / len(order), examples[each]) for turn, each in enumerate(order)]
    found: list[Batch] = []
    for _, example in sorted(timed, key=lambda each: each[0]):
        if not found or sum(each.size for each in found[-1]) >= _BATCH_PIECES:
            found.append([])
        found[-1].append(example)
    return found


def train(network: Network, plan: Sequence[Batch], checkpoint: Path | None = None, rate_scale: float = 1) -> None:
    """If the checkpoint exists, training goes on from there."""
    optimizer = _optimizer(network)
    done = _resume(checkpoint, network, optimizer) if checkpoint and checkpoint.exists() else 0
    losses = []
    network.train()
    for step, batch in enumerate(plan[done:], done + 1):
        for group, rate in zip(optimizer.param_groups, (_ENCODER_RATE, _SCORER_RATE), strict=True):
            group["lr"] = rate_scale * rate * _schedule((step - 0.5) / len(plan))
        losses.append(_learn(network, optimizer, batch, seed=step))
        if step % _CHECKPOINT_STEPS == 0 or step == len(plan):
            _log.info("Step %d of %d, loss %.1f.", step, len(plan), np.mean(losses[-_CHECKPOINT_STEPS:]))
            if checkpoint:
                _save(checkpoint, {"step": step, "network": network.state_dict(), "optimizer": optimizer.state_dict()})
    network.eval()


def calibrate(network: Network, examples: Sequence[Example]) -> float:
    """Sets each scheme's temperature to the one that best fits examples which training has not seen. Gives the loss."""
    with torch.no_grad(), quick_arithmetic():
        found = [
            losses_of(network.eval(), batch, None)[1] for batch in batches([(examples, 1)], np.random.default_rng(0))
        ]
    total = 0.0
    for scheme in range(len(network.temperature)):
        own = [Choices(*(part[scheme] for part in choices)) for choices in found]
        loss, network.temperature[scheme] = min((float(sum(each.loss(t) for each in own)), t) for t in _TEMPERATURES)
        total += loss
    return total / sum(float(choices.weights.sum()) for choices in found)


def quick_arithmetic() -> torch.autocast:
    return torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu.get_capabilities().get("avx512_bf16", False))


def _schedule(progress: float) -> float:
    return min(progress / _WARM_UP, 1, (1 - progress) / _COOL_DOWN)


def _optimizer(network: Network) -> torch.optim.Optimizer:
    encoder = [each for each in network.encoder.parameters() if each.requires_grad]
    scorers = [each for name, each in network.named_parameters() if not name.startswith("encoder.")]
    return torch.optim.AdamW(
        [{"params": encoder}, {"params": scorers}], betas=(0.9, 0.99), weight_decay=0.05, fused=True
    )


def _learn(network: Network, optimizer: torch.optim.Optimizer, batch: Batch, seed: int) -> float:
    """Each step has its own seed, so that a resumed training ends as an unbroken one does."""
    torch.manual_seed(seed)
    random = np.random.default_rng(seed)
    with quick_arithmetic():
        loss, _ = losses_of(network, batch, random)
    optimizer.zero_grad()
    loss.backward()
    torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0, foreach=True)
    optimizer.step()
    return float(loss.detach())


def _resume(checkpoint: Path, network: Network, optimizer: torch.optim.Optimizer) -> int:
    saved = torch.load(checkpoint, weights_only=True)
    network.load_state_dict(saved["network"])
    optimizer.load_state_dict(saved["optimizer"])
    return saved["step"]


def _save(checkpoint: Path, state: Mapping[str, object]) -> None:
    partial = checkpoint.with_suffix(".partial")
    torch.save(state, partial)
    partial.replace(checkpoint)

"""Trains the network, and takes up its work again from a checkpoint."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import numpy as np
import torch

from .examples import Example
from .losses import loss_of
from .network import Network

Batch = list[Example]

_BATCH_PIECES = 800
_ENCODER_RATE, _SCORER_RATE = 1.5e-4, 7e-4
_WARM_UP, _COOL_DOWN = 0.03, 0.6
_CHECKPOINT_STEPS = 100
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


def train(network: Network, plan: Sequence[Batch], checkpoint: Path | None = None, pace: float = 1) -> None:
    """If the checkpoint exists, training goes on from there. `pace` scales the learning rates."""
    optimizer = _optimizer(network)
    done = _resume(checkpoint, network, optimizer) if checkpoint and checkpoint.exists() else 0
    losses = []
    network.train()
    for step, batch in enumerate(plan[done:], done + 1):
        for group, rate in zip(optimizer.param_groups, (_ENCODER_RATE, _SCORER_RATE), strict=True):
            group["lr"] = pace * rate * _schedule((step - 0.5) / len(plan))
        losses.append(_learn(network, optimizer, batch, seed=step))
        if step % _CHECKPOINT_STEPS == 0 or step == len(plan):
            _log.info("Step %d of %d, loss %.1f.", step, len(plan), np.mean(losses[-_CHECKPOINT_STEPS:]))
            if checkpoint:
                _save(checkpoint, {"step": step, "network": network.state_dict(), "optimizer": optimizer.state_dict()})
    network.eval()


def _schedule(progress: float) -> float:
    return min(progress / _WARM_UP, 1, (1 - progress) / _COOL_DOWN)


def _optimizer(network: Network) -> torch.optim.Optimizer:
    encoder = [each for each in network.encoder.parameters() if each.requires_grad]
    scorers = [each for name, each in network.named_parameters() if not name.startswith("encoder.")]
    return torch.optim.AdamW([{"params": encoder}, {"params": scorers}], betas=(0.9, 0.99), fused=True)


def _learn(network: Network, optimizer: torch.optim.Optimizer, batch: Batch, seed: int) -> float:
    """Each step has its own seed, so that a resumed training ends as an unbroken one does."""
    torch.manual_seed(seed)
    random = np.random.default_rng(seed)
    with torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu.get_capabilities().get("avx512_bf16", False)):
        loss = torch.stack([loss_of(network, example, random) for example in batch]).sum()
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

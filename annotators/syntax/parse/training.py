"""Trains a network on trees. This needs PyTorch, and is never imported at run time."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from ....pipeline.layers import TOKENS, Shard, Strings
from ...common.columns import Integers
from ...common.hashing import Hashes, find_all, hash_table
from ...common.schemas.parse import PARSE
from ...common.schemas.tags import POS
from ...common.views.sentences import sentence_bounds
from .features import TAG, WORD, token_features
from .trainable import Size, TrainableNetwork

BATCH_TOKENS = 2500
WORD_DROPOUT, FEATURE_DROPOUT = 0.1, 0.1
TAG_LOSS_WEIGHT = 0.3
MIN_COUNT = 4
OTHER_STYLE = 1


class Trees(NamedTuple):
    heads: Integers
    """Counted within the sentence; a root is its own head."""
    relations: Strings
    tags: Strings

    @classmethod
    def of(cls, shard: Shard) -> "Trees":
        bounds, heads = sentence_bounds(shard), shard.array(PARSE, "head")
        heads = np.where(heads < 0, np.arange(len(heads)), heads) - np.repeat(bounds[:-1], np.diff(bounds))
        return cls(heads, shard.strings(PARSE, "relation"), shard.strings(POS, "tag"))


class Sentences(NamedTuple):
    words: list[str]
    features: Hashes
    lengths: Integers

    @classmethod
    def of(cls, shard: Shard, is_gum_style: bool = True) -> "Sentences":
        """One extra feature marks another treebank's style. It is absent at run time, so trees follow GUM's."""
        forms = shard.strings(TOKENS, "form")
        style = np.full(len(forms), 0 if is_gum_style else OTHER_STYLE)
        features = np.column_stack([token_features(forms, shard.strings(POS, "tag")), style])
        return cls(forms.tolist(), features, np.diff(sentence_bounds(shard)))

    def untagged(self) -> "Sentences":
        features = self.features.copy()
        features[:, TAG] = 0
        return self._replace(features=features)


class Examples(NamedTuple):
    sentences: Sentences
    trees: Trees

    @classmethod
    def join(cls, parts: Sequence["Examples"]) -> "Examples":
        words, features, lengths = zip(*(part.sentences for part in parts), strict=True)
        heads, relations, tags = zip(*(part.trees for part in parts), strict=True)
        return cls(
            Sentences(list(chain(*words)), np.concatenate(features), np.concatenate(lengths)),
            Trees(np.concatenate(heads), Strings.join(relations).canonical(), Strings.join(tags).canonical()),
        )


class Batch(NamedTuple):
    tokens: Tensor
    """By position and sentence. Short sentences are padded with their last token."""
    lengths: Tensor

    @property
    def real(self) -> Tensor:
        return torch.arange(len(self.tokens))[:, None] < self.lengths


def batches(lengths: Integers, random: np.random.Generator) -> list[Batch]:
    """Sentences of nearly one length together, in random order."""
    starts = np.cumsum(lengths) - lengths
    order = np.lexsort((random.random(len(lengths)), lengths))
    groups = np.split(order, np.flatnonzero(np.diff(np.cumsum(lengths[order]) // BATCH_TOKENS)) + 1)
    random.shuffle(groups)
    return [
        Batch(
            torch.from_numpy(starts[group] + np.minimum(np.arange(lengths[group[-1]])[:, None], lengths[group] - 1)),
            torch.from_numpy(lengths[group]),
        )
        for group in groups
    ]


class Schedule(NamedTuple):
    epochs: int
    rate: float = 0.006
    decay: float = 0.05


class Trainer:
    def __init__(self, examples: Examples, vectors: Tensor, vector_rows: Integers, size: Size) -> None:
        """Token `i` has the pretrained vector `vectors[vector_rows[i]]`. Row 0 holds zeros, for none."""
        sentences, trees = examples
        keys, counts = np.unique(sentences.features, return_counts=True)
        self.keys = keys[(counts >= MIN_COUNT) & (keys != 0)]
        self.rows, self.lengths = self.rows_of(sentences.features), sentences.lengths
        self.vectors, self.vector_rows = vectors, vector_rows
        self.relations, self.tags = trees.relations.values, trees.tags.values
        self.targets = torch.from_numpy(np.column_stack([trees.heads, trees.relations.codes, trees.tags.codes]))
        torch.manual_seed(0)
        self.network = TrainableNetwork(size, len(self.keys), vectors.shape[1], len(self.relations), len(self.tags))

    def rows_of(self, features: Hashes) -> Tensor:
        return torch.from_numpy(find_all(hash_table(self.keys), features.ravel()).reshape(features.shape) + 1)

    def epochs(self, schedule: Schedule) -> Iterator[float]:
        """Trains, and yields the mean loss after each pass."""
        random = np.random.default_rng(0)
        optimizers = self._optimizers(schedule)
        for epoch in range(schedule.epochs):
            self.network.train()
            losses = []
            for step, batch in enumerate(waiting := batches(self.lengths, random)):
                progress = (epoch + (step + 1) / len(waiting)) / schedule.epochs
                with torch.autocast("cpu", torch.bfloat16):
                    loss = self._loss(batch)
                self.network.zero_grad()
                loss.backward()
                torch.nn.utils.clip_grad_norm_(self.network.parameters(), 2.0)
                for optimizer in optimizers:
                    optimizer.param_groups[0]["lr"] = schedule.rate * min(progress * 50, 1 - progress)
                    optimizer.step()
                losses.append(loss.item())
            self.network.eval()
            yield float(np.mean(losses))

    def _optimizers(self, schedule: Schedule) -> list[Any]:
        """Muon for the LSTMs' matrices, where it needs far fewer passes than Adam."""
        matrices = [each for each in self.network.lstms.parameters() if each.ndim == 2]
        others = [each for each in self.network.parameters() if not any(each is matrix for matrix in matrices)]
        return [
            torch.optim.Muon(matrices, weight_decay=schedule.decay, momentum=0.9, adjust_lr_fn="match_rms_adamw"),
            torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=schedule.decay, fused=True),
        ]

    def _loss(self, batch: Batch) -> Tensor:
        real = batch.real
        rows = self.rows[batch.tokens]
        kept = (torch.rand(rows.shape) > FEATURE_DROPOUT) & real[..., None]
        kept[..., WORD] = (torch.rand(real.shape) > WORD_DROPOUT) & real
        vectors = self.vectors[self.vector_rows[batch.tokens] * kept[..., WORD].numpy()]
        states = self.network.encode(rows * kept, vectors)
        heads, relations, tags = self.targets[batch.tokens].unbind(-1)
        return (
            _summed_loss(self.network.arc_scores(states, batch.lengths), heads, real)
            + _summed_loss(self.network.relation_scores(states, heads), relations, real)
            + _summed_loss(self.network.tag(states), tags, real) * TAG_LOSS_WEIGHT
        ) / BATCH_TOKENS


def _summed_loss(scores: Tensor, targets: Tensor, real: Tensor) -> Tensor:
    return cross_entropy(
        scores.flatten(0, 1), targets.masked_fill(~real, -1).flatten(), ignore_index=-1, reduction="sum"
    )

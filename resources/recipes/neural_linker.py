"""Trains the neural linker. If it is stopped, running it again goes on from the last checkpoint."""

import logging
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
import torch
from huggingface_hub import hf_hub_download
from platformdirs import user_cache_path
from safetensors.torch import load_file

from ...annotators.linking.common.keys import Key
from ...annotators.linking.neural_linker.annotator import SHIPPED_MODEL
from ...annotators.linking.neural_linker.examples import Example, examples_of
from ...annotators.linking.neural_linker.export import save_network
from ...annotators.linking.neural_linker.marks import RULE_LAYERS
from ...annotators.linking.neural_linker.network import Network
from ...annotators.linking.neural_linker.spelling import speller
from ...annotators.linking.neural_linker.training import Batch, batches, train
from ...pipeline.engine.memory import annotate
from ...pipeline.layers import Shard
from .corpora.coreference import craft_keys, gap_keys, gum_keys, litbank_keys, masc_keys, spoken_ontogum_keys, tne_keys

ENCODER = "sentence-transformers/all-MiniLM-L12-v2"
PACES = (1, 0.8)
"""Of each round. A round has a broad stage, and then one that ends on the two schemes in use."""
CHECKPOINTS = [user_cache_path("mucoref") / f"neural_linker-{number}.checkpoint" for number in range(len(PACES))]

# Each corpus, with its passes in each stage of each round.
CORPORA: list[tuple[Callable[[], list[Key]], list[tuple[float, float]]]] = [
    (partial(gum_keys, "train", "muc"), [(2, 2), (1, 1.5)]),
    (partial(gum_keys, "train", "ontonotes"), [(2.8, 4), (1, 3)]),
    (spoken_ontogum_keys, [(1.6, 3), (1, 2.5)]),
    (partial(gap_keys, "train"), [(1.6, 1.5), (0.7, 1)]),
    (partial(litbank_keys, "train"), [(1.2, 0.5), (1.3, 0.5)]),
    (partial(tne_keys, "train"), [(0.6, 0.2), (1.4, 0.2)]),
    (partial(masc_keys, "train"), [(0.2, 0), (0.3, 0)]),
    (partial(craft_keys, "train"), [(0.1, 0), (0.2, 0)]),
]


def tokenizer_json() -> str:
    return Path(hf_hub_download(ENCODER, "tokenizer.json")).read_text("utf-8")


def examples(keys: list[Key]) -> list[Example]:
    shard = annotate(Shard([key.text for key in keys]), *RULE_LAYERS)
    return list(examples_of(keys, shard, speller(tokenizer_json())))


def plans() -> Iterator[list[Batch]]:
    corpora = [(examples(read()), passes) for read, passes in CORPORA]
    for number in range(len(PACES)):
        random = np.random.default_rng(number)
        stages = ([(each, passes[number][stage]) for each, passes in corpora] for stage in (0, 1))
        yield [batch for stage in stages for batch in batches(stage, random)]


def pretrained() -> Network:
    torch.manual_seed(0)
    network = Network()
    network.encoder.load_pretrained(load_file(hf_hub_download(ENCODER, "model.safetensors")))
    return network


def build() -> None:
    network = pretrained()
    for plan, checkpoint, pace in zip(plans(), CHECKPOINTS, PACES, strict=True):
        checkpoint.parent.mkdir(parents=True, exist_ok=True)
        train(network, plan, checkpoint, pace)
    save_network(network, tokenizer_json(), SHIPPED_MODEL)
    for checkpoint in CHECKPOINTS:
        checkpoint.unlink()


if __name__ == "__main__":
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("mucoref").setLevel(logging.INFO)
    build()

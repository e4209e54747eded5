"""What the recipes of the two neural models share. If one is stopped, running it again goes on from a checkpoint."""

import logging
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np
import torch

from ....annotators.linking.common.keys import Key
from ....annotators.linking.neural_linker.examples import Example, examples_of
from ....annotators.linking.neural_linker.export import pretrained_encoder, save_network
from ....annotators.linking.neural_linker.losses import encoded_words
from ....annotators.linking.neural_linker.model import Model
from ....annotators.linking.neural_linker.network import Network
from ....annotators.linking.neural_linker.pretrained import EncoderConfig, fetch
from ....annotators.linking.neural_linker.training import batches, calibrate, train
from ..corpora.coreference import gum_keys
from ..labels.store import labelled_keys
from .predicted_layers import predicted_candidates
from .teaching import ENCODED, WORK, Teacher

_log = logging.getLogger(__name__)


class Corpus(NamedTuple):
    keys: Callable[[], list[Key]]
    passes: Sequence[float]
    """In each stage of the training."""


def labels_in_both_schemes(split: Literal["train", "dev"]) -> list[Key]:
    return [key for scheme in ("muc", "ontonotes") for key in labelled_keys(split, scheme)]


def examples(keys: list[Key], model: Model, teacher: Teacher | None = None) -> list[Example]:
    """Keys of one text make one example."""
    by_text: dict[str, list[Key]] = {}
    for key in keys:
        by_text.setdefault(key.text.text, []).append(key)
    found: list[Example] = []
    for _, articles, batch in predicted_candidates([own[0] for own in by_text.values()], model.extra_kinds):
        for article, key in zip(articles, batch, strict=True):
            marked = [each for each in by_text[key.text.text] if each.mentions or each.coverage.is_complete]
            own = list(examples_of(article, marked, model, ENCODED))
            found += teacher.taught(article, own) if teacher and own else own
    return found


def untrained(config: EncoderConfig) -> tuple[Network, Model]:
    """The network, and the same as a model file, which runs a frozen encoder just as users will."""
    torch.manual_seed(0)
    network, path = Network(config, with_encoder=False), WORK / f"untrained-{config.checksum}.onnx"
    if not config.is_frozen:
        network.encoder = pretrained_encoder(config)
    WORK.mkdir(parents=True, exist_ok=True)
    save_network(network, fetch(config, "tokenizer.json").read_text("utf-8"), path)
    return network, Model(path, "cpu", None)


def build_network(config: EncoderConfig, corpora: Sequence[Corpus], out: Path, teacher: Teacher | None = None) -> None:
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("mucoref").setLevel(logging.INFO)
    torch.set_flush_denormal(True)  # softmax leaves many, and they are slow
    network, model = untrained(config.completed())
    read = [(examples(corpus.keys(), model, teacher), corpus.passes) for corpus in corpora]
    held_out = examples([*labels_in_both_schemes("dev"), *gum_keys("dev", "muc"), *gum_keys("dev", "ontonotes")], model)
    _log.info("Pieces in each corpus: %s.", [sum(each.size for each in own) for own, _ in read])
    random = np.random.default_rng(0)
    stages = ([(own, passes[stage]) for own, passes in read] for stage in range(len(corpora[0].passes)))
    plan = [batch for stage in stages for batch in batches(stage, random)]
    with torch.no_grad():
        sample = torch.cat([encoded_words(network, batch) for batch in plan[:10]])
        network.centre, network.spread = sample.mean(0), sample.std(0)
    if teacher:
        teacher.start(network)
    checkpoint = WORK / f"{out.stem}.checkpoint"
    train(network, plan, checkpoint)
    _log.info("Loss on the development sets: %.4f a mention.", calibrate(network, held_out))
    save_network(network, model.tokenizer.definition, out)
    checkpoint.unlink()

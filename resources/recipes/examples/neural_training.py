"""What the recipes of the two neural models share. If one is stopped, running it again goes on from a checkpoint."""

import logging
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np
import torch
from platformdirs import user_cache_path

from ....annotators.linking.common.candidates import Candidates
from ....annotators.linking.common.keys import Key
from ....annotators.linking.neural_linker.examples import Example, encoded_window, examples_of
from ....annotators.linking.neural_linker.export import load_network, pretrained_encoder, save_network
from ....annotators.linking.neural_linker.losses import encoded_words, lesson_of
from ....annotators.linking.neural_linker.model import Model
from ....annotators.linking.neural_linker.network import Network
from ....annotators.linking.neural_linker.passage import read_passage
from ....annotators.linking.neural_linker.pretrained import EncoderConfig, fetch
from ....annotators.linking.neural_linker.training import batches, calibrate, quick_arithmetic, train
from ..corpora.coreference import gum_keys
from ..labels.store import labelled_keys
from .predicted_layers import predicted_candidates

WORK = user_cache_path("mucoref")
_log = logging.getLogger(__name__)


class Corpus(NamedTuple):
    keys: Callable[[], list[Key]]
    passes: Sequence[float]
    """In each stage of the training."""


class Teacher:
    """A trained model with a frozen encoder. Its student starts from its upper layers, and learns to agree with it."""

    def __init__(self, path: Path) -> None:
        self._model = Model(path, "cpu", None)
        assert self._model.config
        self._network = load_network(path, self._model.config)

    def start(self, student: Network) -> None:
        own = ("encoder.", "projection.", "centre", "spread")
        shared = {name: each for name, each in self._network.state_dict().items() if not name.startswith(own)}
        student.load_state_dict(shared, strict=False)

    @torch.no_grad()
    def taught(self, article: Candidates, examples: list[Example]) -> Iterator[Example]:
        """The student's examples of one article, each with a lesson. The two cut the text into different windows."""
        passage, states = read_passage(article, self._model.tokenizer), []
        for start, end in pairwise(passage.pieces.cuts(self._model.window)):
            encoded = torch.from_numpy(encoded_window(passage, (start, end), self._model, WORK / "encoded")).float()
            with quick_arithmetic():
                states.append(self._network.word_states(encoded, torch.from_numpy(passage.word_features[start:end])))
        words = torch.cat(states)
        for example in examples:
            with quick_arithmetic():
                lesson = lesson_of(self._network, example, words[example.cuts[0] : example.cuts[-1]])
            yield example._replace(lesson=lesson)


def labels_in_both_schemes(split: Literal["train", "dev"]) -> list[Key]:
    return [key for scheme in ("muc", "ontonotes") for key in labelled_keys(split, scheme)]


def examples(keys: list[Key], model: Model, teacher: Teacher | None = None) -> list[Example]:
    """Keys of one text make one example."""
    by_text: dict[str, list[Key]] = {}
    for key in keys:
        by_text.setdefault(key.text.text, []).append(key)
    found = []
    for _, articles, batch in predicted_candidates([own[0] for own in by_text.values()], model.extra_kinds):
        for article, key in zip(articles, batch, strict=True):
            marked = [each for each in by_text[key.text.text] if each.mentions or each.coverage.is_complete]
            own = list(examples_of(article, marked, model, WORK / "encoded"))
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

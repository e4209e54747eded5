"""The large model as a teacher of the two small ones. It keeps its encoder's states, and so encodes each text once."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise

import numpy as np
import torch
from platformdirs import user_cache_path

from ....annotators.common.schemas.linker import NEURAL_LINKER
from ....annotators.linking.common.candidates import RULE_LAYERS, Candidates
from ....annotators.linking.common.keys import Key, KeyMention
from ....annotators.linking.neural_linker.annotator import LARGE_MODEL, NeuralLinker
from ....annotators.linking.neural_linker.examples import Example, encoded_window
from ....annotators.linking.neural_linker.export import load_network
from ....annotators.linking.neural_linker.features import feature
from ....annotators.linking.neural_linker.losses import lesson_of
from ....annotators.linking.neural_linker.model import Model, Reading
from ....annotators.linking.neural_linker.network import Network
from ....annotators.linking.neural_linker.passage import read_passage
from ....annotators.linking.neural_linker.training import quick_arithmetic
from ....pipeline.layers import TOKENS, Article, links
from ....pipeline.layers.layer import Array
from ....pipeline.partition import Partition
from .predicted_layers import LINKERS_INPUTS, predicted

WORK = user_cache_path("mucoref")
ENCODED = WORK / "encoded"


class Teacher(Model):
    def __init__(self) -> None:
        super().__init__(LARGE_MODEL, "cpu", None)
        assert self.config
        self._network = load_network(LARGE_MODEL, self.config).requires_grad_(False)

    def start(self, student: Network) -> None:
        """Gives the student the layers above the encoder."""
        own = ("encoder.", "projection.", "centre", "spread")
        shared = {name: each for name, each in self._network.state_dict().items() if not name.startswith(own)}
        student.load_state_dict(shared, strict=False)

    def taught(self, article: Candidates, examples: Sequence[Example]) -> Iterator[Example]:
        """A student's examples of one article, each with a lesson. The two cut the text into different windows."""
        passage = read_passage(article, self.tokenizer)
        words = torch.cat([self._words(passage.inputs(cuts)) for cuts in pairwise(passage.pieces.cuts(self.window))])
        for example in examples:
            with quick_arithmetic():
                lesson = lesson_of(self._network, example, words[example.cuts[0] : example.cuts[-1]])
            yield example._replace(lesson=lesson)

    def read(self, window: dict[str, Array], scheme: str, memory: Array, memory_keys: Array) -> Reading:
        inputs = [window[name] for name in ("word_traits", "places", "traits", "weights", "marks")]
        inputs += [np.array([feature("scheme", scheme)]), memory, memory_keys]
        with quick_arithmetic():
            reading = self._network.read(self._words(window), *map(torch.from_numpy, inputs))
        return Reading(*(each.numpy() for each in reading))

    def _words(self, window: dict[str, Array]) -> torch.Tensor:
        encoded = torch.from_numpy(encoded_window(window, self, ENCODED)).float()
        with quick_arithmetic():
            return self._network.word_states(encoded, torch.from_numpy(window["word_traits"]))


teacher = cache(Teacher)


class _TeachingLinker(NeuralLinker):
    @property
    def _model(self) -> Model:
        return teacher()


def taught_keys(keys: Sequence[Key]) -> tuple[list[Key], list[Key]]:
    """The texts with the teacher's chains, under `muc7` and under `ontonotes`. The linear linker has no say in them."""
    taught: tuple[list[Key], list[Key]] = [], []
    linkers = [
        _TeachingLinker.model_validate({"scheme": scheme}).with_layers(map(links, RULE_LAYERS))
        for scheme in ("muc7", "ontonotes")
    ]
    for shard, batch in predicted(keys, *LINKERS_INPUTS, pipeline="default"):
        for linker, own in zip(linkers, taught, strict=True):
            for article, key in zip(shard.plus(NEURAL_LINKER.name, linker.annotate(shard)), batch, strict=True):
                own.append(replace(key, mentions=_linked_mentions(article), coverage=linker.coverage))
    return taught


def _linked_mentions(article: Article) -> list[KeyMention]:
    starts, ends = article.column(TOKENS, "start"), article.column(TOKENS, "end")
    numbers, chains = dict[tuple[int, int], int](), Partition()
    for link in article.rows(NEURAL_LINKER):
        if link.verdict == "link":
            spans = (link.start, link.end), (link.antecedent_start, link.antecedent_end)
            chains.join(*(numbers.setdefault(span, len(numbers)) for span in spans))
    return [KeyMention(starts[start], ends[end - 1], chains.find(number)) for (start, end), number in numbers.items()]

"""Fine-tunes a model on a user's keys."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from ....pipeline.errors import InputError
from ....pipeline.layers import Shard
from ...common.keys import Key
from .examples import examples_of
from .export import load_network, save_network
from .model import load_model
from .training import batches, train

_PASSES = 4
_PACE = 0.3
"""A fraction of the recipe's learning rate, so that a few keys do not undo what the corpora taught."""


def fine_tune(start: Path, shard: Shard, keys: Sequence[Key], out: Path) -> None:
    model = load_model(start)
    examples = list(examples_of(keys, shard, model.spell))
    if not examples:
        raise InputError("empty-key", "The keys hold too little text to learn from.", "Give it whole articles.")
    network = load_network(start)
    train(network, batches([(examples, _PASSES)], np.random.default_rng(0)), pace=_PACE)
    save_network(network, model.tokenizer_json, out)

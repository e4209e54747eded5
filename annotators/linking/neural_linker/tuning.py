"""Fine-tunes a model on a user's keys."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from ....pipeline.errors import InputError
from ..common.candidates import Candidates
from ..common.keys import Key
from .examples import examples_of
from .export import load_network, save_network
from .model import load_model
from .training import batches, train

_PASSES = 4
_RATE_SCALE = 0.2
"""A fraction of the recipe's learning rate, so that a few keys do not undo what the corpora taught."""


def fine_tune(
    start: Path, encoder_folder: Path | None, articles: Sequence[Candidates], keys: Sequence[Key], out: Path
) -> None:
    model = load_model(start, "cpu", encoder_folder)
    assert model.config
    examples = [
        each for article, key in zip(articles, keys, strict=True) for each in examples_of(article, [key], model)
    ]
    if not examples:
        raise InputError("empty-key", "The keys hold too little text to learn from.", "Give it whole articles.")
    network = load_network(start, model.config)
    train(network, batches([(examples, _PASSES)], np.random.default_rng(0)), rate_scale=_RATE_SCALE)
    save_network(network, model.tokenizer.definition, out, encoder_folder)

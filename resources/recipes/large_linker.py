"""Trains the large model: new layers on a frozen encoder, whose states are computed once and kept in the cache."""

from functools import partial

from ...annotators.linking.neural_linker.annotator import LARGE_MODEL
from ...annotators.linking.neural_linker.pretrained import EncoderConfig
from .corpora.coreference import all_gum_keys, gap_keys, litbank_keys
from .examples.neural_training import Corpus, build_network, labels_in_both_schemes

ENCODER = EncoderConfig(
    "FacebookAI/roberta-large",
    "722cf37b1afa9454edce342e7895e588b6ff1d59",
    outputs=(12, 16, 20),
    frozen=20,
    context_layers=2,
    window=510,
)
CORPORA = [
    Corpus(partial(labels_in_both_schemes, "train"), (3, 1.5)),
    Corpus(partial(all_gum_keys, "muc"), (3, 3)),
    Corpus(partial(all_gum_keys, "ontonotes"), (3, 3)),
    Corpus(partial(gap_keys, "train"), (2, 1.5)),
    Corpus(partial(litbank_keys, "train"), (1, 0.3)),
]

if __name__ == "__main__":
    build_network(ENCODER, CORPORA, LARGE_MODEL)

"""Trains the small model, as the large one's student. It needs the recipe `large_linker` to have run."""

from functools import partial

from ...annotators.linking.neural_linker.annotator import SMALL_MODEL
from ...annotators.linking.neural_linker.pretrained import EncoderConfig
from .corpora.coreference import all_gum_keys, gap_keys, litbank_keys
from .examples.neural_training import Corpus, build_network, labels_in_both_schemes
from .examples.raw_text import blank_keys
from .examples.teaching import teacher

# The last of its twelve layers serve sentence similarity, and know little of single words.
ENCODER = EncoderConfig(
    "sentence-transformers/all-MiniLM-L12-v2",
    "a50ef00143b4d5391434df20ae11632588ac25be",
    outputs=(5, 7, 9),
    frozen=3,
    context_layers=2,
    window=400,
)
CORPORA = [
    Corpus(partial(labels_in_both_schemes, "train"), (1.7, 1.3)),
    Corpus(partial(all_gum_keys, "muc"), (1.5, 2)),
    Corpus(partial(all_gum_keys, "ontonotes"), (1.5, 2)),
    Corpus(partial(gap_keys, "train"), (0.7, 1)),
    Corpus(partial(litbank_keys, "train"), (0.7, 0)),
    Corpus(blank_keys, (1.3, 0.7)),
]

if __name__ == "__main__":
    build_network(ENCODER, CORPORA, SMALL_MODEL, teacher())

"""Trains the small model, as the large one's student. It needs the recipes `large_linker` and `teacher` to have run."""

from functools import partial

from ...annotators.linking.neural_linker.annotator import LARGE_MODEL, SMALL_MODEL
from ...annotators.linking.neural_linker.pretrained import EncoderConfig
from .corpora.coreference import gap_keys, gum_keys, litbank_keys, spoken_ontogum_keys
from .examples.neural_training import Corpus, Teacher, build_network, labels_in_both_schemes
from .teacher import taught_keys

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
    Corpus(partial(labels_in_both_schemes, "train"), (2, 1.5)),
    Corpus(partial(gum_keys, "train", "muc"), (1.5, 2)),
    Corpus(lambda: [*gum_keys("train", "ontonotes"), *spoken_ontogum_keys()], (1.5, 2)),
    Corpus(partial(gap_keys, "train"), (0.5, 1)),
    Corpus(partial(litbank_keys, "train"), (1, 0)),
    Corpus(taught_keys, (1, 0), with_states=False),
]

if __name__ == "__main__":
    build_network(ENCODER, CORPORA, SMALL_MODEL, Teacher(LARGE_MODEL))

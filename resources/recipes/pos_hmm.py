"""Counts the transitions of the hidden Markov tagger."""

from ...annotators.common.learning.arrays import save_arrays
from ...annotators.tagging.pos_hmm.annotator import MODEL
from ...annotators.tagging.pos_hmm.training import count_hmm
from .examples.tagged_text import training_text


def build() -> None:
    save_arrays(MODEL, **vars(count_hmm(training_text())))


if __name__ == "__main__":
    build()

"""Trains the maximum-entropy tagger. It needs `word_classes`."""

from ...annotators.tagging.pos_maxent.annotator import MODEL
from ...annotators.tagging.pos_maxent.training import train_tagger
from .examples.tagged_text import training_text


def build() -> None:
    train_tagger(training_text()).save(MODEL)


if __name__ == "__main__":
    build()

"""Learns Brill's transformations. It needs `word_classes`."""

from ...annotators.common.learning.arrays import save_arrays
from ...annotators.tagging.pos_brill.annotator import MODEL
from ...annotators.tagging.pos_brill.training import learn_rules
from .examples.tagged_text import training_text


def build() -> None:
    save_arrays(MODEL, rules=learn_rules(training_text()))


if __name__ == "__main__":
    build()

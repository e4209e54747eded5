"""Counts the tag dictionary that the three taggers share. It needs `word_classes`."""

from ...annotators.common.tagging.dictionary import TAG_DICTIONARY
from ...annotators.common.tagging.training import count_dictionary
from .examples.tagged_text import training_text


def build() -> None:
    count_dictionary(training_text()).save(TAG_DICTIONARY)


if __name__ == "__main__":
    build()

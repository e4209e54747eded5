"""Counts the tag dictionary that the three taggers share. It needs `word_classes`."""

from ...annotators.tagging.common.dictionary import TAG_DICTIONARY
from ...annotators.tagging.common.training import count_dictionary
from .examples.tagged_text import training_text


def build() -> None:
    count_dictionary(training_text()).save(TAG_DICTIONARY)


if __name__ == "__main__":
    build()

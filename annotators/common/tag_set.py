"""The tags, and their numbers in the models."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...pipeline.layers import Strings
from .columns import Integers

TAGS = (
    *("NN", "NNS", "NNP", "NNPS", "PRP", "PRP$", "WP", "WP$", "EX", "CD", "DT", "PDT", "WDT", "POS"),
    *("VB", "VBP", "VBZ", "VBD", "VBN", "VBG", "MD", "TO", "JJ", "JJR", "JJS", "RB", "RBR", "RBS", "WRB", "RP"),
    *("IN", "CC", "UH", "FW", "LS", "SYM", "$", ".", ",", ":", "``", "''", "-LRB-", "-RRB-", "HYPH", "NFP"),
)
NO_TAG = len(TAGS)
"""Stands beyond the ends of a sentence, and for a tag that the models do not know."""
TAG_NUMBERS = {tag: number for number, tag in enumerate(TAGS)}


def tag_numbers(tags: Strings) -> Integers:
    return tags.map(lambda tag: TAG_NUMBERS.get(tag, NO_TAG), np.int64)


def tag_names(numbers: NDArray[Any]) -> Strings:
    return Strings(numbers, TAGS)

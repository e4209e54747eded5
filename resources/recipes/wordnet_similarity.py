"""Compiles WordNet's noun taxonomy, information content and glosses for the similarity measures."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from ...annotators.common.learning.arrays import save_arrays
from ...annotators.syntax.coordination.similarity import GLOSSES, TAXONOMY
from .corpora.wordnet import sense_counts, wordnet

MOST_RELATIVES = 10
"""A general sense has hundreds of hyponyms, whose glosses would overlap with anything."""


def build() -> None:
    senses = list(wordnet().all_synsets("n"))
    rows = {sense: row for row, sense in enumerate(senses)}
    # nltk gives related senses in an order that depends on the hash seed.
    parents = [sorted(rows[each] for each in (*sense.hypernyms(), *sense.instance_hypernyms())) for sense in senses]
    nouns: dict[str, set[int]] = {}
    for row, sense in enumerate(senses):
        for name in sense.lemma_names():
            if "_" not in name:
                nouns.setdefault(name.lower(), set()).add(row)
    save_arrays(
        TAXONOMY,
        words=np.frombuffer(" ".join(nouns).encode(), np.uint8),
        information=_information_content(senses, parents),
        **_lists("senses", [sorted(each) for each in nouns.values()], np.int32),
        **_lists("parents", parents, np.int32),
        **_lists(
            "relatives", [sorted(map(rows.__getitem__, _relatives(each)))[:MOST_RELATIVES] for each in senses], np.int32
        ),
    )
    save_arrays(GLOSSES, **_lists("glosses", _glosses(senses), np.uint16))


def _lists(name: str, lists: Sequence[Sequence[int]], dtype: type) -> dict[str, NDArray[Any]]:
    members: NDArray[Any] = np.array([member for each in lists for member in each], dtype)
    return {name: members, f"{name}_sizes": np.array(list(map(len, lists)), np.uint8)}


def _relatives(sense: Any) -> list[Any]:
    parts = [*sense.part_meronyms(), *sense.member_meronyms(), *sense.substance_meronyms()]
    return [*sense.hyponyms(), *parts, *sense.part_holonyms(), *sense.member_holonyms(), *sense.substance_holonyms()]


def _information_content(senses: Sequence[Any], parents: Sequence[Sequence[int]]) -> NDArray[np.float16]:
    """From WordNet's own sense counts, plus one. A use of a sense is a use of all above it."""

    @cache
    def with_ancestors(row: int) -> frozenset[int]:
        return frozenset({row}).union(*map(with_ancestors, parents[row]))

    uses = np.zeros(len(senses))
    for row, sense in enumerate(senses):
        uses[list(with_ancestors(row))] += 1 + sum(sense_counts().get(lemma.key(), 0) for lemma in sense.lemmas())
    return np.log(uses.max() / uses).astype(np.float16)


def _glosses(senses: Sequence[Any]) -> list[list[int]]:
    """The content words of each definition, as numbers. A word of one definition alone can match nothing."""
    definitions = (re.findall(r"[a-z]{2,}", sense.definition().lower()) for sense in senses)
    glosses = [[word.removesuffix("s") for word in words if word not in ENGLISH_STOP_WORDS] for words in definitions]
    uses = Counter(word for gloss in glosses for word in gloss)
    numbers = {word: number for number, (word, count) in enumerate(uses.most_common()) if count > 1}
    return [[numbers[word] for word in gloss if word in numbers] for gloss in glosses]


if __name__ == "__main__":
    build()

"""Compiles WordNet's nouns for agreement and description matching."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...annotators.common.learning.arrays import save_arrays
from ...annotators.common.vocabulary.nouns import NOUNS, WEIGHT_STEPS, regular_singulars
from ...annotators.mentions.agreement.queries import Synset, word_weights
from .corpora.wordnet import (
    irregular_forms,
    lexicographer_files,
    own_senses,
    sense_uses,
    word_uses,
    wordnet,
)

Senses = dict[Synset, float]
FREQUENT_SENSES, FREQUENT_SHARE = 3, 0.1
MOST_PARENTS = 2
GENERAL_DEPTH = 3
"""Senses this near the root, such as `object` and `attribute`, are hypernyms of too much to be evidence."""
UNCHANGING = "news series species means headquarters crossroads barracks chassis politics economics physics data media"
IRREGULAR = {"people": "people", "men": "man", "bases": "base", "leaves": "leaf", "lives": "life"}


def build() -> None:
    words = sorted(word for word in wordnet().all_lemma_names("n") if word.isalpha())
    nouns = {word: senses for word in words if (senses := _sense_shares(word))}
    weights = [word_weights(word, senses) for word, senses in nouns.items()]
    class_names, classes = np.unique([_likeliest_class(senses) for senses in nouns.values()], return_inverse=True)
    numbers = {sense: number for number, sense in enumerate(wordnet().all_synsets("n"))}
    parents = (sorted(each for each in sense.hypernyms() if each.max_depth() > GENERAL_DEPTH) for sense in numbers)
    singulars = _singulars(nouns)
    save_arrays(
        NOUNS,
        words=_text(nouns),
        plurals=_text(singulars),
        singulars=_text(singulars.values()),
        weights=np.round(np.array(weights) * WEIGHT_STEPS).astype(np.uint8),
        classes=classes.astype(np.uint8),
        class_names=_text(class_names),
        senses=_padded(map(_frequent, nouns.values()), numbers, FREQUENT_SENSES),
        parents=_padded(parents, numbers, MOST_PARENTS),
    )


def _sense_shares(word: str) -> Senses:
    """Counts smoothed by rank, or the uniform distribution where there are none. Names of individuals are left out."""
    counts = {sense: sense_uses(word, sense) for sense in own_senses(word, "n") if not sense.instance_hypernyms()}
    counted = any(counts.values())
    smoothed = {sense: count + (1 / rank if counted else 1) for rank, (sense, count) in enumerate(counts.items(), 1)}
    return {sense: count / sum(smoothed.values()) for sense, count in smoothed.items()}


def _likeliest_class(senses: Senses) -> str:
    shares: Counter[Any] = Counter()
    for sense, share in senses.items():
        # The top senses have a class of their own in WordNet, though `person` is as much a person as any.
        name = sense.lexname().removeprefix("noun.")
        top = sense.name().partition(".")[0]
        shares.update({top if name == "Tops" and f"noun.{top}" in lexicographer_files() else name.lower(): share})
    return shares.most_common(1)[0][0]


def _frequent(senses: Senses) -> list[Synset]:
    first, *others = sorted(senses, key=lambda sense: -senses[sense])[:FREQUENT_SENSES]
    return [first, *(sense for sense in others if senses[sense] >= FREQUENT_SHARE)]


def _singulars(nouns: dict[str, Senses]) -> dict[str, str]:
    """Irregular plurals, and singulars that look like the plural of another noun, as `gas` and `boss` do."""
    listed = {form: lemma for form, lemma in irregular_forms("noun") if lemma in nouns}
    singulars = {
        form: lemma for form, lemma in listed.items() if form not in nouns or word_uses(form) <= word_uses(lemma)
    }
    for word in nouns:
        others = [other for other in regular_singulars(word) if other in nouns]
        if others and (
            word.endswith("ss") or len(word) < 4 or word_uses(word) > word_uses(others[0]) or _is_latin(word)
        ):
            singulars[word] = word
    for word in nouns:  # `cookies` is not the plural of `cooky`
        if word.endswith("ie") and word_uses(word) >= word_uses(f"{word[:-2]}y"):
            singulars[f"{word}s"] = word
    return singulars | {word: word for word in UNCHANGING.split()} | IRREGULAR


def _is_latin(word: str) -> bool:
    return word.endswith(("us", "is", "ics"))


def _text(words: Iterable[str]) -> NDArray[np.uint8]:
    return np.frombuffer(" ".join(words).encode(), np.uint8)


def _padded(rows: Iterable[Sequence[Synset]], numbers: dict[Synset, int], width: int) -> NDArray[np.int32]:
    return np.array([([numbers[sense] for sense in row] + [-1] * width)[:width] for row in rows], np.int32)


if __name__ == "__main__":
    build()

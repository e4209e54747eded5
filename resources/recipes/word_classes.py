"""Compiles, from WordNet, the classes that each word form can have, for taggers that meet a word they never saw."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np

from ...annotators.common.hashing import short_keys
from ...annotators.common.learning.arrays import save_arrays
from ...annotators.tagging.common.word_features import LOWER, WORD_CLASSES, spelling_features
from .corpora.wordnet import PARTS_OF_SPEECH, irregular_forms, lemma_names, sense_counts
from .examples.inflections import with_ending, with_s

CLASSES = ("noun", "plural", "name", "verb", "verb-s", "past", "verb-ing", "adj", "comparative", "superlative", "adv")
_PART_OF_SENSE_TYPE = {"1": "noun", "2": "verb", "3": "adj", "4": "adv", "5": "adj"}


def build() -> None:
    uses = _uses()
    classes: defaultdict[str, int] = defaultdict(int)
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for part in PARTS_OF_SPEECH:
        for form, lemma, word_class in _forms(part):
            classes[form] |= 1 << CLASSES.index(word_class)
            counts[form][part] = max(counts[form][part], uses[lemma, part])
    values = np.array([bits | _main_part(counts[form]) << len(CLASSES) for form, bits in classes.items()], np.uint16)
    keys, places = np.unique(short_keys(spelling_features(list(classes))[:, LOWER]), return_index=True)
    save_arrays(WORD_CLASSES, key_steps=np.diff(keys, prepend=np.uint32(0)), classes=values[places])


def _uses() -> Counter[tuple[str, str]]:
    """For each lemma and part of speech, its senses and their occurrences in tagged text."""
    uses: Counter[tuple[str, str]] = Counter()
    for key, count in sense_counts().items():
        lemma, _, sense = key.partition("%")
        uses[lemma, _PART_OF_SENSE_TYPE[sense[0]]] += count + 1
    return uses


def _main_part(counts: Counter[str]) -> int:
    """From 1 on, the part of speech that has three quarters of the uses; else 0."""
    part, count = counts.most_common(1)[0]
    return list(PARTS_OF_SPEECH).index(part) + 1 if count >= 0.75 * counts.total() else 0


def _forms(part: str) -> Iterator[tuple[str, str, str]]:
    """Each form with its lemma and class."""
    for lemma in sorted(filter(str.isalpha, set(lemma_names(part)))):
        if lemma.islower() or part != "noun":
            lemma = lemma.lower()
            yield lemma, lemma, part
            yield from ((form, lemma, _inflection(form, part)) for form in _regular_forms(lemma, part))
        else:
            yield lemma.lower(), lemma.lower(), "name"
    for form, lemma in irregular_forms(part):
        if form.isalpha() and form != lemma:
            yield form, lemma, _inflection(form, part)


def _regular_forms(lemma: str, part: str) -> list[str]:
    if part == "verb":
        return [with_s(lemma), with_ending(lemma, "ed"), re.sub(r"(?<=[^eoy])e$", "", lemma) + "ing"]
    if part == "adj":
        return [with_ending(lemma, "er"), with_ending(lemma, "est")] if len(lemma) <= 6 else []
    return [with_s(lemma)] if part == "noun" else []


def _inflection(form: str, part: str) -> str:
    if part == "verb":
        return "verb-ing" if form.endswith("ing") else "verb-s" if form.endswith("s") else "past"
    return "plural" if part == "noun" else "superlative" if form.endswith("st") else "comparative"


if __name__ == "__main__":
    build()

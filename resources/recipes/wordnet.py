"""Compiles WordNet's nouns for agreement and description matching, and widens the word lists for pleonastic `it`."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...annotators.agreement.queries import Synset, word_weights
from ...annotators.common.learning.arrays import save_arrays
from ...annotators.common.vocabulary.nouns import NOUNS, WEIGHT_STEPS, regular_singulars
from ...annotators.common.vocabulary.word_lists import word_rows
from ...annotators.pleonastic.classes import WIDENED_WORDS, WORDS
from .. import resource
from .corpora.files import data_path
from .corpora.wordnet import sense_counts, wordnet

Senses = dict[Synset, float]
FREQUENT_SENSES, FREQUENT_SHARE = 3, 0.1
MOST_PARENTS = 2
GENERAL_DEPTH = 3
"""Senses this near the root, such as `object` and `attribute`, are hypernyms of too much to be evidence."""
UNCHANGING = "news series species means headquarters crossroads barracks chassis politics economics physics data media"
THAT_CLAUSE_FRAME = 26
IRREGULAR = {"people": "people", "men": "man", "bases": "base", "leaves": "leaf", "lives": "life"}


def build() -> None:
    _compile_nouns()
    _widen_pleonastic_words()
    licence = data_path("corpora/lexicons/wordnet-3.0/LICENSE").read_bytes()
    resource("lexicons/licences/wordnet.txt").write_bytes(licence)


def _count(word: str, sense: Synset) -> int:
    return sum(sense_counts().get(lemma.key(), 0) for lemma in sense.lemmas() if lemma.name().lower() == word)


def _own_senses(word: str, part_of_speech: str) -> list[Synset]:
    """In order of frequency, less those of other words that this one could be an inflection of."""
    return list(dict.fromkeys(lemma.synset() for lemma in wordnet().lemmas(word, part_of_speech)))


def _sense_shares(word: str) -> Senses:
    """Counts smoothed by rank, or the uniform distribution where there are none. Names of individuals are left out."""
    counts = {sense: _count(word, sense) for sense in _own_senses(word, "n") if not sense.instance_hypernyms()}
    counted = any(counts.values())
    smoothed = {sense: count + (1 / rank if counted else 1) for rank, (sense, count) in enumerate(counts.items(), 1)}
    return {sense: count / sum(smoothed.values()) for sense, count in smoothed.items()}


def _likeliest_class(senses: Senses) -> str:
    shares: Counter[Any] = Counter()
    for sense, share in senses.items():
        # The top senses have a class of their own in WordNet, though `person` is as much a person as any.
        name = sense.lexname().removeprefix("noun.")
        top = sense.name().partition(".")[0]
        shares.update({top if name == "Tops" and f"noun.{top}" in wordnet()._lexnames else name.lower(): share})
    return shares.most_common(1)[0][0]


def _frequent(senses: Senses) -> list[Synset]:
    first, *others = sorted(senses, key=lambda sense: -senses[sense])[:FREQUENT_SENSES]
    return [first, *(sense for sense in others if senses[sense] >= FREQUENT_SHARE)]


def _exceptions(part_of_speech: str) -> list[tuple[str, str]]:
    """Each irregular form with its lemma."""
    with wordnet().open(f"{part_of_speech}.exc") as file:
        return [(form, lemma) for form, lemma, *_ in map(str.split, file.read().splitlines())]


def _singulars(nouns: dict[str, Senses]) -> dict[str, str]:
    """Irregular plurals, and singulars that look like the plural of another noun, as `gas` and `boss` do."""
    listed = {form: lemma for form, lemma in _exceptions("noun") if lemma in nouns}
    singulars = {form: lemma for form, lemma in listed.items() if form not in nouns or _uses(form) <= _uses(lemma)}
    for word in nouns:
        others = [other for other in regular_singulars(word) if other in nouns]
        if others and (word.endswith("ss") or len(word) < 4 or _uses(word) > _uses(others[0]) or _is_latin(word)):
            singulars[word] = word
    for word in nouns:  # `cookies` is not the plural of `cooky`
        if word.endswith("ie") and _uses(word) >= _uses(f"{word[:-2]}y"):
            singulars[f"{word}s"] = word
    return singulars | {word: word for word in UNCHANGING.split()} | IRREGULAR


def _is_latin(word: str) -> bool:
    return word.endswith(("us", "is", "ics"))


def _uses(word: str, part_of_speech: str = "n") -> int:
    return sum(_count(word, sense) for sense in _own_senses(word, part_of_speech))


def _text(words: Iterable[str]) -> NDArray[np.uint8]:
    return np.frombuffer(" ".join(words).encode(), np.uint8)


def _padded(rows: Iterable[Sequence[Synset]], numbers: dict[Synset, int], width: int) -> NDArray[np.int32]:
    return np.array([([numbers[sense] for sense in row] + [-1] * width)[:width] for row in rows], np.int32)


def _compile_nouns() -> None:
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


def _main_senses(word: str, part_of_speech: str) -> list[Synset]:
    return _own_senses(word, part_of_speech)[:2]


def _is_led_by(word: str, sense: Synset) -> bool:
    """Whether this is the first sense of a word that is no noun or participle too."""
    is_plain = word.isalpha() and word.islower() and not word.endswith(("ed", "ing")) and not _own_senses(word, "n")
    return is_plain and _own_senses(word, "a")[:1] == [sense]


def _like_adjectives(seed: str) -> set[str]:
    senses = _main_senses(seed, "a")
    senses += [opposite.synset() for sense in senses for lemma in sense.lemmas() for opposite in lemma.antonyms()]
    senses += [similar for sense in senses if sense.pos() == "a" for similar in sense.similar_tos()]
    return {word for sense in senses for word in sense.lemma_names() if _is_led_by(word, sense)}


def _clause_participles() -> set[str]:
    """The regular past forms of the verbs of thought and speech that take a `that` clause in a main sense."""
    senses = (each for each in wordnet().all_synsets("v") if each.lexname() in ("verb.cognition", "verb.communication"))
    lemmas = (lemma for sense in senses for lemma in sense.lemmas() if THAT_CLAUSE_FRAME in lemma.frame_ids())
    verbs = {
        each.name() for each in lemmas if each.name().isalpha() and each.synset() in _main_senses(each.name(), "v")
    }
    exceptions = [(form, verb) for form, verb in _exceptions("verb") if not form.endswith("ing")]
    respelled = {verb: form for form, verb in exceptions if form.endswith("ed")}
    verbs -= {verb for form, verb in exceptions if not form.endswith("ed")}
    past = {respelled.get(verb, f"{verb.removesuffix('e')}ed") for verb in verbs if _uses(verb, "v")}
    return {form for form in past if not _own_senses(form, "n")}


def _widen_pleonastic_words() -> None:
    seeds = next(words.split() for name, words in word_rows(WORDS) if name == "modal")
    classes = {"modal": set().union(*map(_like_adjectives, seeds)), "cognitive": _clause_participles()}
    lines = [f"{name}\t{word}" for name, words in classes.items() for word in sorted(words)]
    header = '# Word classes for pleonastic "it", compiled from WordNet 3.0 by resources/recipes/wordnet.py.'
    WIDENED_WORDS.write_text("\n".join([header, *lines, ""]), "utf-8")


if __name__ == "__main__":
    build()

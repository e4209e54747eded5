"""Widens the word lists for pleonastic `it` with WordNet."""

from ...annotators.common.vocabulary.word_lists import word_rows
from ...annotators.mentions.agreement.queries import Synset
from ...annotators.mentions.pleonastic.classes import WIDENED_WORDS, WORDS
from .corpora.wordnet import irregular_forms, own_senses, word_uses, wordnet

THAT_CLAUSE_FRAME = 26


def build() -> None:
    seeds = next(words.split() for name, words in word_rows(WORDS) if name == "modal")
    classes = {"modal": set().union(*map(_like_adjectives, seeds)), "cognitive": _clause_participles()}
    lines = [f"{name}\t{word}" for name, words in classes.items() for word in sorted(words)]
    header = '# Word classes for pleonastic "it", compiled from WordNet 3.0 by resources/recipes/pleonastic_words.py.'
    WIDENED_WORDS.write_text("\n".join([header, *lines, ""]), "utf-8")


def _main_senses(word: str, part_of_speech: str) -> list[Synset]:
    return own_senses(word, part_of_speech)[:2]


def _is_led_by(word: str, sense: Synset) -> bool:
    """Whether this is the first sense of a word that is no noun or participle too."""
    is_plain = word.isalpha() and word.islower() and not word.endswith(("ed", "ing")) and not own_senses(word, "n")
    return is_plain and own_senses(word, "a")[:1] == [sense]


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
    exceptions = [(form, verb) for form, verb in irregular_forms("verb") if not form.endswith("ing")]
    respelled = {verb: form for form, verb in exceptions if form.endswith("ed")}
    verbs -= {verb for form, verb in exceptions if not form.endswith("ed")}
    past = {respelled.get(verb, f"{verb.removesuffix('e')}ed") for verb in verbs if word_uses(verb, "v")}
    return {form for form in past if not own_senses(form, "n")}


if __name__ == "__main__":
    build()

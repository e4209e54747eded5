"""Builds the lexicon of letter case, and trains the model that restores case. It reads the lists of `name_lists`."""

from collections.abc import Iterable
from itertools import pairwise

from ...annotators.common.learning.arrays import save_arrays
from ...annotators.common.vocabulary import gazetteers
from ...annotators.common.vocabulary.word_lists import word_map, word_set
from ...annotators.segmentation.common.word_cases import WORD_CASES, Listed
from ...annotators.segmentation.tokens.case_counts import Dictionary, compile_cases, count_spellings, opener_shares
from ...annotators.segmentation.tokens.case_model import MODEL
from ...annotators.segmentation.tokens.training import train_case_model
from ...pipeline.shipped import resource
from .corpora.tne import news_stories
from .corpora.treebanks import ewt, gum, masc
from .corpora.wordnet import PARTS_OF_SPEECH, irregular_forms, lemma_names
from .examples.inflections import with_ending, with_s
from .examples.prose import news_words, ordinary_prose, treebank_words

NEWSWIRE_SPELLINGS = resource("lexicons/newswire_spellings.txt")


def build() -> None:
    treebanks = [*gum("train"), *ewt("train"), *masc("train")]
    documents = list(map(ordinary_prose, [*map(treebank_words, treebanks), *map(news_words, news_stories("train"))]))
    dictionary = _dictionary()
    save_arrays(WORD_CASES, **vars(compile_cases(count_spellings(documents), opener_shares(documents), dictionary)))
    train_case_model(documents, dictionary).save(MODEL)


def _dictionary() -> Dictionary:
    dictionary = Dictionary(certain={word.lower(): word for word in word_set(NEWSWIRE_SPELLINGS)})
    _add_wordnet(dictionary)
    lists: dict[Listed, Iterable[str]] = {
        Listed.FIRST_NAME: word_map(gazetteers.FIRST_NAMES),
        Listed.SURNAME: word_set(gazetteers.SURNAMES),
        Listed.PLACE: gazetteers.places(),
        Listed.PROPER: gazetteers.nationalities(),
        Listed.TITLE: word_map(gazetteers.TITLES),
        Listed.DESIGNATOR: gazetteers.designators(),
    }
    for flag, names in lists.items():
        for name in names:
            for entry in _entries(name.split()):
                dictionary.listed[entry] |= flag.value
    return dictionary


def _entries(words: list[str]) -> list[str]:
    """A name of several words is listed as its pairs."""
    return [" ".join(pair) for pair in pairwise(words)] or words


def _add_wordnet(dictionary: Dictionary) -> None:
    for part in PARTS_OF_SPEECH:
        flags = (Listed.COMMON | Listed.VERB if part == "verb" else Listed.COMMON).value
        for form, _ in irregular_forms(part):
            dictionary.listed[form] |= flags
        for lemma in lemma_names(part):
            if lemma.isalpha() and lemma.islower():
                for form in _inflections(lemma, part):
                    dictionary.listed[form] |= flags
            for entry in _entries(lemma.split("_")):
                if all(word[:1].isupper() for word in entry.split()):
                    dictionary.listed[entry.lower()] |= Listed.PROPER.value
                    dictionary.spellings.setdefault(entry.lower(), entry)


def _inflections(lemma: str, part: str) -> list[str]:
    """The regular forms. WordNet lists the irregular ones."""
    if part not in ("noun", "verb"):
        return [lemma]
    verb_forms = [with_ending(lemma, "ed"), lemma.removesuffix("e") + "ing"]
    return [lemma, with_s(lemma), *(verb_forms if part == "verb" else [])]


if __name__ == "__main__":
    build()

"""Puts every token in one class, by its word or else by its tag, and writes that class as a letter."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from ....pipeline.layers import TOKENS, Shard
from ....pipeline.shipped import resource
from ...common.schemas.tags import POS
from ...common.vocabulary.word_lists import word_rows

WORDS = resource("lexicons/pleonastic_words.txt")
WIDENED_WORDS = resource("lexicons/pleonastic_wordnet.txt")

_FIRST_LETTER = 128
"""Beyond ASCII, no letter means anything to a regular expression."""
_TAG_CLASSES = {
    "adjective": "JJ",
    "comparative": "JJR JJS",
    "which": "WDT",
    "adverb": "RB RBR RBS",
    "modal_verb": "MD",
    "to": "TO",
    "verb": "VB",
    "finite": "VBD VBP VBZ",
    "gerund": "VBG",
    "participle": "VBN",
    "noun": "NN NNS $",
    "name": "NNP NNPS",
    "number": "CD",
    "pronoun": "PRP EX",
    "determiner": "DT PDT",
    "possessive": "PRP$",
    "genitive": "POS",
    "preposition": "IN RP",
    "and": "CC",
    "comma": ",",
    "hyphen": "HYPH",
    "quote": "`` ''",
    "bracket": "-LRB- -RRB-",
    "stop": ". :",
}
_CLASS_OF_TAG = {tag: name for name, tags in _TAG_CLASSES.items() for tag in tags.split()}


@cache
def _class_of_word() -> dict[str, str]:
    rows = [*word_rows(WIDENED_WORDS), *word_rows(WORDS), ["it", "it"]]
    return {word: name for name, words in rows for word in words.split()}


@cache
def letter_of_class() -> dict[str, str]:
    names = dict.fromkeys(["other", *_TAG_CLASSES, *_class_of_word().values()])
    return {name: chr(code) for code, name in enumerate(names, _FIRST_LETTER)}


@cache
def _code_of_form() -> dict[str, int]:
    letters = letter_of_class()
    return {
        form: ord(letters[name])
        for word, name in _class_of_word().items()
        for form in (word, word.title(), word.upper())
    }


def class_letters(shard: Shard) -> NDArray[np.uint8]:
    letters, codes, tags = letter_of_class(), _code_of_form(), shard.strings(POS, "tag")
    by_word = shard.strings(TOKENS, "form").map(lambda form: codes.get(form, 0), np.uint8)
    by_tag = tags.map(lambda tag: ord(letters[_CLASS_OF_TAG.get(tag, "other")]), np.uint8)
    # The tag knows better for `IT` and for the genitive `'s`.
    by_word[tags.among("NNP", "POS") & (by_word != ord(letters["clock"]))] = 0
    return np.where(by_word > 0, by_word, by_tag)

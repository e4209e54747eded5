"""Brings the tags of EWT and MASC to the conventions of GUM."""

import re
from dataclasses import replace
from functools import cache

from ....annotators.common.spelling import plain_form
from .treebanks import Document, GoldSentence

UNKNOWN = "XX"
"""No tagger learns from a token with this tag."""

_RENAMED = {"-LSB-": "-LRB-", "-RSB-": "-RRB-", "ADD": "NNP", "BES": "VBZ", "HVS": "VBZ", "PRO$": "PRP$"}
# A pattern for the word, the tags to replace, and GUM's tag.
_CORRECTIONS = (
    (r";|--+|–|\.\.+|:", ", . NFP", ":"),
    (r"-", ", .", ":"),
    (r"/", ", . HYPH SU CC IN", "SYM"),
    (r"[?!]+", ",", "."),
    (r"\?", "POS", UNKNOWN),  # an apostrophe lost to an encoding
    (r"[\d.,]*\d", "NN", "CD"),
    (r"[Ww]hich|that", "WP", "WDT"),
    (r"States|Nations", "NNP NNS", "NNPS"),
    (r"least", "RB", "JJS"),
    (r"due|such", "IN", "JJ"),
    (r"course|kind|sort", "RB", "NN"),
    (r"[ap]\.?m\.?", "FW RB", "NN"),
    (r"data", "NNS", "NN"),
    (r"versus|vs\.?", "CC FW", "IN"),
)


def in_gum_conventions(document: Document) -> Document:
    return replace(document, sentences=[_converted(sentence) for sentence in document.sentences])


def _converted(sentence: GoldSentence) -> GoldSentence:
    tags = [_corrected(word.form, word.tag) for word in sentence.words]
    if sentence.tree is not None:
        quotes = 0
        for index, place in enumerate(sentence.tree.treepositions("leaves")):
            phrase = sentence.tree[place[:-2]].label()
            tags[index] = _by_phrase(sentence.words[index].form.lower(), tags[index], phrase)
            if tags[index] == '"':
                tags[index] = "''" if quotes % 2 or index == len(tags) - 1 else "``"
                quotes += 1
    return replace(sentence, words=[word._replace(tag=tag) for word, tag in zip(sentence.words, tags, strict=True)])


@cache
def _corrected(form: str, tag: str) -> str:
    for pattern, wrong, right in _CORRECTIONS:
        if tag in wrong.split() and re.fullmatch(pattern, plain_form(form)):
            return right
    return _RENAMED.get(tag, tag)


def _by_phrase(word: str, tag: str, phrase: str) -> str:
    if tag == "TO" and not phrase.startswith("VP"):
        return "IN"
    if word == "most" and tag == "RBS" and phrase.startswith("NP"):
        return UNKNOWN
    if word == "all" and tag == "RB":
        return UNKNOWN
    return tag

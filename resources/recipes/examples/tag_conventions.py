"""Brings the tags of EWT and MASC to the conventions of GUM."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from ....annotators.common.vocabulary.word_lists import plain_form
from ..corpora.treebanks import Document, GoldSentence

UNKNOWN = "XX"
"""No tagger learns from a token with this tag."""

_RENAMED = {"-LSB-": "-LRB-", "-RSB-": "-RRB-", "ADD": "NNP", "BES": "VBZ", "HVS": "VBZ", "PRO$": "PRP$"}
_AS_NAME = {"NN": "NNP", "NNS": "NNPS"}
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
    forms = [word.form for word in sentence.words]
    tags = [_corrected(word.form, word.tag) for word in sentence.words]
    if sentence.tree is not None:
        phrases = [sentence.tree[place[:-2]].label() for place in sentence.tree.treepositions("leaves")]
        tags = list(_with_paired_quotes(list(map(_by_phrase, forms, tags, phrases))))
    tags = list(_with_proper_names(forms, tags))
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


def _with_paired_quotes(tags: list[str]) -> Iterator[str]:
    """MASC often gives opening and closing quotes one tag."""
    is_open = False
    for index, tag in enumerate(tags):
        if tag == '"':
            is_open = not is_open and index < len(tags) - 1
            yield "``" if is_open else "''"
        else:
            yield tag


def _with_proper_names(forms: list[str], tags: list[str]) -> Iterator[str]:
    """In running text, GUM tags every word of `National Credit Corporation` as a name; the others do so at times."""
    is_running_text = any(form.islower() and tag[:2] in ("NN", "VB") for form, tag in zip(forms, tags, strict=True))
    for before, form, after, tag in zip([".", *forms], forms, [*forms[1:], ""], tags, strict=False):
        if is_running_text and form.istitle() and before[-1].isalnum():
            tag = UNKNOWN if tag == "JJ" and after.istitle() else _AS_NAME.get(tag, tag)
        yield tag

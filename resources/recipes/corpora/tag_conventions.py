"""Brings the tags of EWT and MASC to the conventions of GUM."""

from dataclasses import replace

from .treebanks import Document, GoldSentence


def in_gum_conventions(document: Document) -> Document:
    return replace(document, sentences=[_converted(sentence) for sentence in document.sentences])


def _converted(sentence: GoldSentence) -> GoldSentence:
    if sentence.tree is None:
        return sentence
    words = list(sentence.words)
    for index, place in enumerate(sentence.tree.treepositions("leaves")):
        if words[index].tag == "TO" and sentence.tree[place[:-2]].label()[:2] != "VP":
            words[index] = words[index]._replace(tag="IN")
    return replace(sentence, words=words)

"""Turns a CoNLL-2012 parse column into dependencies, a phrase at a time as its bracket closes."""

import re
from collections.abc import Sequence
from itertools import pairwise

from ....pipeline.layers.text import GivenWord
from ...common.schemas.parse import Arc
from .head_rules import Phrase, conjunct_starts, head_child
from .relations import Place, relation

_PIECE = re.compile(r"((?:\([^()*]*+)*+)\*(\)*+)")
_FUNCTION_TAGS = re.compile(r"(?<=.)[-=].*")


class BrokenTreeError(Exception):
    """Its message completes "The tree ..."."""


def dependencies(words: Sequence[GivenWord], forms: Sequence[str]) -> list[Arc]:
    """Heads count from the start of the sentence."""
    arcs = [Arc(-1, "root")] * len(words)
    unclosed: list[tuple[str, list[Phrase]]] = [("TOP", [])]
    for number, (word, form) in enumerate(zip(words, map(str.lower, forms), strict=True)):
        if not (piece := _PIECE.fullmatch(word.tree)) or not word.tag:
            raise BrokenTreeError(f'has no tag, or no piece such as "(NP*", for "{forms[number]}"')
        unclosed += [(_FUNCTION_TAGS.sub("", label), []) for label in piece[1].split("(")[1:]]
        unclosed[-1][1].append(Phrase(word.tag, number, word.tag, form, form, is_word=True))
        if len(piece[2]) >= len(unclosed):
            raise BrokenTreeError("closes a bracket that it never opened")
        for _ in piece[2]:
            phrase = _joined(*unclosed.pop(), arcs)
            unclosed[-1][1].append(phrase)
    if len(unclosed) > 1:
        raise BrokenTreeError("leaves a bracket open")
    _joined(*unclosed[0], arcs)
    _raise_existential_verbs(arcs)
    return _with_raised_subjects(arcs)


def _joined(label: str, children: list[Phrase], arcs: list[Arc]) -> Phrase:
    """Fills in the arcs among the children. Later conjuncts hang from the first."""
    edges = [0, *conjunct_starts(label, children), len(children)]
    first, *others = (_headed(label, children[start:stop], arcs) for start, stop in pairwise(edges))
    for conjunct in others:
        arcs[conjunct.head] = Arc(first.head, "conj")
    return first


def _headed(label: str, children: list[Phrase], arcs: list[Arc]) -> Phrase:
    head_at = head_child(label, children)
    head, relations = children[head_at], set(children[head_at].relations)
    for at, child in enumerate(children):
        if at != head_at:
            arcs[child.head] = Arc(head.head, relation(Place(label, children, at, head_at)))
            relations.add(arcs[child.head].relation)
    return head._replace(label=label, first_word=children[0].first_word, is_word=False, relations=frozenset(relations))


def _raise_existential_verbs(arcs: list[Arc]) -> None:
    """In `there is a mill`, the verb is no copula: it heads the clause, and the mill is its subject."""
    existing = {head for head, name in arcs if name == "expl"}
    verbs = {head: word for word, (head, name) in enumerate(arcs) if name == "cop" and head in existing}
    for word, (head, name) in enumerate(arcs):
        if head in verbs and (word < verbs[head] or name in ("obl", "advcl", "punct")):
            arcs[word] = Arc(verbs[head], name)
    for noun, verb in verbs.items():
        arcs[verb], arcs[noun] = arcs[noun], Arc(verb, "nsubj")


def _with_raised_subjects(arcs: list[Arc]) -> list[Arc]:
    """In `named Ida president` and `wants her to go`, the small clause's subject is the object of the verb."""
    return [
        Arc(arcs[head].head, "obj") if name.startswith("nsubj") and arcs[head].relation == "xcomp" else Arc(head, name)
        for head, name in arcs
    ]

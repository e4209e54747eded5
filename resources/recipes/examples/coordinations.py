"""Coordinated noun phrases with their gold readings: Buyko and Hahn's sets A and B, and a wider set to train on."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

from ..corpora.biomedical import COORDINATED
from ..corpora.treebanks import Document, GoldWord

Span = tuple[int, int]

# A phrase is matched as a string with a letter for each word.
_LETTERS = {
    **dict.fromkeys(("NN", "NNS", "NNP", "NNPS"), "n"),
    **dict.fromkeys(("DT", "PRP$", "JJ", "JJR", "JJS", "VBN", "VBG", "CD", "HYPH"), "w"),
    **dict.fromkeys(("RB", "POS", "FW", "PRP", "SYM", "$", "PDT"), "x"),
    **dict.fromkeys(("IN", "TO"), "p"),
    ",": ",",
}
_SET_A = re.compile(r"[nw]*n(&|bt)[nw]*nn")
_SET_B = re.compile(r"w*n(&|bt)[nw]*nn")
_BASE = re.compile(r"[nwx]+(,[nwx]+)*,?(&|bt)[nwx]+")
_WITH_PREPOSITION = re.compile(r"[nwxp]+&[nwxp]+")
_LONGEST, _LONGEST_WITH_PREPOSITION = 20, 10


class Example(NamedTuple):
    document: Document
    sentence: int
    start: int
    end: int
    conjuncts: list[Span]
    """Like `start` and `end`, counted within the sentence."""
    letters: str

    @property
    def words(self) -> list[GoldWord]:
        return self.document.sentences[self.sentence].words[self.start : self.end]

    @property
    def labels(self) -> list[str]:
        inner = range(self.conjuncts[0][0], self.conjuncts[-1][1])
        conjoined = {word for span in self.conjuncts for word in range(*span)}
        return ["C" if at in conjoined else "CC" if at in inner else "S" for at in range(self.start, self.end)]

    @property
    def in_set_a(self) -> bool:
        """`(W) N1 and (W) N2 N3`, where W is any run of nouns and their modifiers."""
        return bool(_SET_A.fullmatch(self.letters))

    @property
    def in_set_b(self) -> bool:
        """The same with no noun before N1."""
        return bool(_SET_B.fullmatch(self.letters))

    @property
    def is_base(self) -> bool:
        return bool(_BASE.fullmatch(self.letters))


def coordinations(documents: Iterable[Document]) -> list[Example]:
    """Every noun phrase of these shapes whose tree shows a reading. MASC's old Penn Treebank files show none."""
    examples = []
    for document in documents:
        for number, sentence in enumerate([] if document.name.startswith("wsj_0") else document.sentences):
            letters = "".join(map(_letter, sentence.words))
            if "&" in letters or "bt" in letters:
                found = {(start, end): node for node, start, end in _noun_phrases(sentence.tree, 0)}
                for (start, end), node in found.items():
                    shape = letters[start:end]
                    if _is_wanted(shape) and (conjuncts := _conjuncts(node, start, letters, document.genre)):
                        examples.append(Example(document, number, start, end, conjuncts, shape))
    return examples


def _letter(word: GoldWord) -> str:
    return {"and": "&", "or": "&", "but": "b", "not": "t"}.get(word.form.lower()) or _LETTERS.get(word.tag, "?")


def _is_wanted(letters: str) -> bool:
    if _BASE.fullmatch(letters):
        return len(letters) <= _LONGEST
    return len(letters) <= _LONGEST_WITH_PREPOSITION and bool(_WITH_PREPOSITION.fullmatch(letters))


def _children(node: Any, start: int) -> list[tuple[Any, int, int]]:
    bounds = list(accumulate((len(child.leaves()) for child in node), initial=start))
    return list(zip(node, bounds, bounds[1:], strict=False))


def _noun_phrases(node: Any, start: int) -> Iterator[tuple[Any, int, int]]:
    for child, first, last in _children(node, start):
        if last - first > 2:
            if re.match(r"NP\b", child.label()):
                yield child, first, last
            yield from _noun_phrases(child, first)


def _conjuncts(node: Any, start: int, letters: str, corpus: str) -> list[Span]:
    """The conjunction's two sisters, and any earlier members of their list."""
    children = _children(node, start)
    shapes = [letters[first:last] for _, first, last in children]
    at = next(index for index, shape in enumerate(shapes) if "&" in shape or "b" in shape)
    if shapes[at] not in ("&", "b", "bt"):
        return _conjuncts(children[at][0], children[at][1], letters, corpus)
    if not _shows_reading(node, shapes[at + 1 :], corpus):
        return []
    right = at + 1 + (shapes[at + 1 : at + 2] == ["t"])
    members = [at - 1 - (shapes[at - 1] == ","), right]
    while members[0] > 1 and shapes[members[0] - 1] == ",":
        members.insert(0, members[0] - 2)
    return [children[member][1:] for member in members] if members[0] >= 0 and right < len(children) else []


def _shows_reading(node: Any, following: Sequence[str], corpus: str) -> bool:
    """A flat run of words after the conjunction could be read either way."""
    if corpus == "genia":
        return node.label().endswith(COORDINATED)
    return len(following) == 1 or any(child.height() > 2 for child in node)

"""Which response article answers which key article."""

import os
from collections import deque
from collections.abc import Callable, Hashable, Sequence
from pathlib import PurePath

from ..layers.marked import MarkedDocument

# Surest first. Where a name repeats, the text and then the file tell the articles apart; articles that are known
# only by their files' stems may have different names.
_CLUES: Sequence[Callable[[MarkedDocument], Hashable]] = (
    lambda document: (document.doc, document.text, os.path.split(document.file)[1]),
    lambda document: (document.doc, document.text),
    lambda document: document.doc,
    lambda document: document.doc.casefold(),
    lambda document: document.text,
)


def pair_documents(keys: Sequence[MarkedDocument], responses: Sequence[MarkedDocument]) -> dict[int, int]:
    """{position in `keys`: position in `responses`}."""
    pairs: dict[int, int] = {}
    for clue in _CLUES:
        if len(pairs) == min(len(keys), len(responses)):
            break
        taken = set(pairs.values())
        free: dict[Hashable, deque[int]] = {}
        for r, response in enumerate(responses):
            if r not in taken:
                free.setdefault(clue(response), deque()).append(r)
        for k, key in enumerate(keys):
            if k not in pairs and (waiting := free.get(clue(key))):
                pairs[k] = waiting.popleft()
    if len(keys) == len(responses) == 1 and (_is_nameless(keys[0]) or _is_nameless(responses[0])):
        return {0: 0}
    return pairs


def _is_nameless(document: MarkedDocument) -> bool:
    return document.doc in ("", PurePath(document.file).stem)

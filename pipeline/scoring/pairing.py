"""Which response article answers which key article."""

import os
import re
from collections import deque
from collections.abc import Callable, Hashable, Sequence
from pathlib import PurePath

from ..layers.marked import MarkedDocument

Clue = Callable[[MarkedDocument], Hashable]


def _letters(document: MarkedDocument) -> str:
    return "".join(document.text.split())


def _name(document: MarkedDocument) -> str:
    return document.doc


def _name_in_conll(document: MarkedDocument) -> str:
    """e2e-coref calls `(name); part 001` `name_1`."""
    return re.sub(r"_(?:0|([1-9]\d*))$", lambda part: f"#{part[1]}" if part[1] else "", document.doc)


# Surest first. Where a name repeats, the text and then the file tell the articles apart; articles that are known
# only by their files' stems may have different names. A pair of clues is the key's and the response's.
_CLUES: Sequence[Clue | tuple[Clue, Clue]] = (
    lambda document: (document.doc, document.text, os.path.split(document.file)[1]),
    lambda document: (document.doc, document.text),
    lambda document: (document.doc, _letters(document)),
    _name,
    lambda document: document.doc.casefold(),
    (_name, _name_in_conll),
    (_name_in_conll, _name),
    lambda document: document.text,
    _letters,
    lambda document: re.sub(r"~\d+$", "", document.doc),  # A run numbers the repeats of a name.
)


def pair_documents(keys: Sequence[MarkedDocument], responses: Sequence[MarkedDocument]) -> dict[int, int]:
    """{position in `keys`: position in `responses`}."""
    pairs: dict[int, int] = {}
    for clue in _CLUES:
        if len(pairs) == min(len(keys), len(responses)):
            break
        of_key, of_response = clue if isinstance(clue, tuple) else (clue, clue)
        taken = set(pairs.values())
        free: dict[Hashable, deque[int]] = {}
        for r, response in enumerate(responses):
            if r not in taken:
                free.setdefault(of_response(response), deque()).append(r)
        for k, key in enumerate(keys):
            if k not in pairs and (waiting := free.get(of_key(key))):
                pairs[k] = waiting.popleft()
    if len(keys) == len(responses) == 1 and (_is_nameless(keys[0]) or _is_nameless(responses[0])):
        return {0: 0}
    return pairs


def _is_nameless(document: MarkedDocument) -> bool:
    return document.doc in ("", PurePath(document.file).stem)

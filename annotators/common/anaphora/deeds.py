"""What a firm or a government can do, and its profit or its plan cannot."""

from functools import cache
from itertools import chain

from ....pipeline.shipped import resource
from ..views.syntax import Syntax
from ..vocabulary.word_lists import word_rows

DEEDS = resource("lexicons/deeds.txt")


def does_a_deed(syntax: Syntax, token: int) -> bool:
    """Whether the word is the subject of `hired`, `expects` or the like, in the active voice."""
    return syntax.relations[token] == "nsubj" and syntax.lower[syntax.heads[token]] in _deeds()


@cache
def _deeds() -> frozenset[str]:
    return frozenset(chain.from_iterable(word_rows(DEEDS)))

"""Finds what heads a markable: a name, a date, or a single word."""

from collections.abc import Iterator
from typing import NamedTuple

from ....pipeline.layers import TOKENS, Article
from ....pipeline.shipped import resource
from ...common.schemas.discourse import DATES
from ...common.schemas.entities import ENTITIES
from ...common.schemas.mentions import MentionKind
from ...common.views.syntax import Syntax
from ...common.vocabulary.word_lists import word_set

CURRENCIES = resource("lexicons/currencies.txt")

NOUN_TAGS = frozenset({"NN", "NNS", "NNP", "NNPS", "FW", "ADD"})
DEMONSTRATIVES = frozenset({"this", "that", "these", "those"})
ARGUMENTS = frozenset(
    {"nsubj", "nsubj:pass", "nsubj:outer", "obj", "iobj", "obl", "obl:agent", "obl:unmarked", "nmod", "nmod:poss"}
)
_NOMINAL_RELATIONS = ARGUMENTS | {"appos", "conj", "root", "nmod:unmarked", "xcomp", "ccomp", "dislocated", "list"}
_PARTS_OF_WORDS = frozenset({"flat", "fixed", "goeswith", "nmod:desc", "reparandum"})
_STAND_INS = frozenset({"JJ", "JJR", "JJS", "VBG", "VBN"})
_HEAD_TAGS = NOUN_TAGS | _STAND_INS | {"PRP", "PRP$", "DT", "CD", "$", "SYM"}


class Head(NamedTuple):
    """`start` to `end` cannot be split: it is a word, a date, or a name with its titles."""

    token: int
    kind: MentionKind
    start: int
    end: int
    min_start: int
    name: int = -1
    type: str = ""


def atoms(article: Article, syntax: Syntax) -> list[Head | None]:
    """For each token, the name or date that it is part of."""
    owners: list[Head | None] = [None] * len(syntax)
    for row, name in enumerate(article.rows(ENTITIES) if ENTITIES in article else ()):
        first = name.start
        while first > name.title_start and owners[first - 1] is None:
            first -= 1
        top = _top(syntax, first, name.end)
        if first and owners[first - 1] is None and _is_false_title(syntax, first - 1, top):
            top = first = first - 1
        head = Head(top, "name", first, name.end, name.start, row, name.type)
        owners[first : name.end] = [head] * (name.end - first)
    for start, end, *_ in article.rows(DATES) if DATES in article else ():
        if not any(owners[start:end]):
            owners[start:end] = [Head(_top(syntax, start, end), "date", start, end, start)] * (end - start)
    return owners


def find_heads(article: Article, syntax: Syntax, owners: list[Head | None]) -> Iterator[Head]:
    markable = article.column(TOKENS, "markable")
    for token, (tag, owner) in enumerate(zip(syntax.tags, owners, strict=True)):
        if owner:
            if owner.token == token and (markable[token] or owner.end - owner.start > 1):
                yield owner
        elif tag in _HEAD_TAGS and markable[token] and (kind := _kind(syntax, token, tag)):
            yield Head(token, kind, token, token + 1, token)


def _top(syntax: Syntax, start: int, end: int) -> int:
    """The word that ties the span to its sentence. Where the parser split the span, an argument is the best guess."""
    if end - start == 1:
        return start
    tops = [token for token in range(start, end) if not start <= syntax.heads[token] < end]
    return next((token for token in tops if syntax.relations[token] in _NOMINAL_RELATIONS), tops[-1])


def _is_false_title(syntax: Syntax, noun: int, name: int) -> bool:
    """`bank president Ida Prowse` is one phrase, which names her."""
    if syntax.tags[noun] != "NN" or syntax.sentences[noun] != syntax.sentences[name]:
        return False
    if syntax.heads[name] == noun:
        return syntax.relations[name] in ("appos", "flat", "dep")
    # No verb has two subjects or two objects side by side: there the parser has torn one phrase apart.
    relation = syntax.relations[noun]
    return syntax.heads[noun] == syntax.heads[name] and relation == syntax.relations[name] and relation in ARGUMENTS


def _kind(syntax: Syntax, token: int, tag: str) -> MentionKind | None:
    relation = syntax.relations[token]
    if tag in ("PRP", "PRP$"):
        return "pronoun"
    if relation in _PARTS_OF_WORDS:
        return None
    if tag in NOUN_TAGS or tag in ("$", "SYM"):
        word = syntax.lower[token]
        if tag == "$" or (word in word_set(CURRENCIES) and "CD" in syntax.tags[max(token - 2, 0) : token]):
            return "money"
        if word in ("%", "percent", "pct"):
            return "number"
        return "nominal" if word[0].isalnum() else None
    if relation not in _NOMINAL_RELATIONS:
        return None
    if tag == "CD":
        return "nominal" if syntax.lower[token] == "one" else "number"
    if tag == "DT":
        if syntax.lower[token] in DEMONSTRATIVES:
            return "pronoun"
        return "nominal" if relation in ARGUMENTS else None
    return "nominal" if syntax.child(token, ("det", "nmod:poss")) >= 0 else None

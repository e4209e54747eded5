"""Reader of the chains in MUC keys and responses: `ID` and `REF` links, `MIN` and `STATUS`."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..errors import InputError
from ..layers.marked import MarkedDocument, Mention, Span
from ..partition import Partition
from .characters import line_ends
from .coref_tags import Mark
from .markup import MARKUP
from .source_file import SourceFile

# What may stand between two words of a `MIN`: a mention can run across a tag, or the `@` that starts a line.
_GAP = re.compile(rf"(?:\s|{MARKUP}|(?<=[\r\n])@)+")


def articles_of(source: SourceFile, file: str) -> list[MarkedDocument]:
    """The articles as documents without mentions."""
    documents, line, counted_to = [], 1, 0
    for article in source.articles:
        line += line_ends(source.content, counted_to, article.offset)
        counted_to = article.offset
        documents.append(MarkedDocument(article.doc, article.text.source, (), "muc", file, line, article.text))
    return documents


def read_muc_key(source: SourceFile, file: str) -> list[MarkedDocument]:
    starts = [mark.start for mark in source.marks]
    documents = []
    for article, document in zip(source.articles, articles_of(source, file), strict=True):
        offset, end = article.offset, article.offset + len(document.text)
        marks = source.marks[bisect_left(starts, offset) : bisect_left(starts, end)]
        if runaway := next((mark for mark in marks if mark.end > end), None):
            problem = f"{file}: On line {runaway.line}, <COREF> is not closed within its article."
            raise InputError("broken-coref", problem, "Mend the tag.")
        documents.append(_with_marks(document, marks, offset))
    return documents


def _with_marks(document: MarkedDocument, marks: Sequence[Mark], offset: int) -> MarkedDocument:
    faults: list[tuple[int, str]] = []
    folded = _fold(document.text)
    mentions = []
    for mark, chain in zip(marks, _chains(marks, faults), strict=True):
        start, end = mark.start - offset, mark.end - offset
        required = mark.attributes.get("MIN", "").strip()
        minimal = tuple(span for choice in required.split("|") for span in _find(_fold(choice), folded, start, end))
        if required and not minimal:
            faults.append((mark.line, f'MIN="{required}" is not in its mention, so the whole mention is required.'))
        optional = mark.attributes.get("STATUS", "").strip().upper() == "OPT"
        if start < end:
            mentions.append(Mention(start, end, chain, minimal, optional=optional))
        else:
            faults.append((mark.line, "a COREF element is empty, and is left out."))
    warnings = [f"{document.file}, line {line}: {fault}" for line, fault in sorted(faults)]
    return replace(document, mentions=mentions, warnings=warnings)


def _chains(marks: Sequence[Mark], faults: list[tuple[int, str]]) -> list[int]:
    """Each mark's connected component of the `REF` graph, numbered in order of appearance."""
    owners: dict[str, int] = {}
    for at, mark in enumerate(marks):
        if (name := mark.attributes.get("ID", "").strip()) and (first := owners.setdefault(name, at)) != at:
            faults.append((mark.line, f'ID="{name}" is repeated; a REF means the one on line {marks[first].line}.'))
    chains = Partition()
    for at, mark in enumerate(marks):
        for name in mark.attributes.get("REF", "").split():
            if name in owners:
                chains.join(at, owners[name])
            else:
                faults.append((mark.line, f'REF="{name}" is dangling: no mention of its article has that ID.'))
    return chains.numbered(range(len(marks)))


def _find(phrase: str, text: str, start: int, end: int) -> Iterator[Span]:
    """Every place in the span where the phrase stands as whole words."""
    words = [word for word in phrase.split() if word != "@"] or phrase.split()
    at = text.find(words[0], start, end) if words else -1
    while at >= 0:
        stop = _end_of_phrase(words, text, at, end)
        if stop and not (at > start and _splits_word(text, at)) and not (stop < end and _splits_word(text, stop)):
            yield at, stop
        at = text.find(words[0], at + 1, end)


def _end_of_phrase(words: Sequence[str], text: str, start: int, end: int) -> int | None:
    at = start + len(words[0])
    for word in words[1:]:
        gap = _GAP.match(text, at, end)
        if not gap or not text.startswith(word, gap.end(), end):
            return None
        at = gap.end() + len(word)
    return at


def _splits_word(text: str, at: int) -> bool:
    return text[at - 1 : at + 1].isalnum()


def _fold(text: str) -> str:
    """Lower case, letter for letter. In a `MIN`, `*` stands for a double quote."""
    return text.replace("İ", "i").lower().replace('"', "*")

"""Reader of CoNLL-U files, with mentions in CorefUD's `Entity` notation."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise
from pathlib import PurePath

from ..layers.marked import MarkedDocument, Mention, Span, Word
from .characters import lines_of
from .token_columns import Bracket, DocumentBuilder, filled

BEGIN = re.compile(r"(?:[ \t\r]*+(?:#.*+)?\n)*?(?:#\s*(?:newdoc|sent_id|global\.Entity)\b|[\d.-]+(?:\t[^\t\n]*){9})")
NEW_DOCUMENT = re.compile(r"^[ \t]*#[^\S\n]*newdoc\b(?:[^\S\n]*id[^\S\n]*=[^\S\n]*(.*))?", re.MULTILINE)
ENTITY_FIELDS = "eid-etype-head-other"
_NEW_PARAGRAPH = re.compile(r"#\s*newpar\b")
_SETTING = re.compile(r"#\s*(global\.Entity|speaker)\s*=\s*(.*)")
_ENTITY = re.compile(r"(?:^|\|)Entity=([^|]*)")
_COREFERENCE = ("Entity=", "Bridge=", "SplitAnte=")
_MARK = re.compile(r"\(([^()]+)(\)?)|([^()]+)\)|(.)")
_PART = re.compile(r"\[(\d{1,9})/(\d{1,9})\]")
_NUMBER = re.compile(r"\d{1,9}")


def read_conllu(content: str, file: str, first_line: int = 1) -> list[MarkedDocument]:
    reader = _Reader(file)
    for line, row in enumerate(lines_of(content), first_line):
        reader.read(row.strip(), line)
    reader.end_document()
    return reader.documents


def with_marks(row: str, marks: str) -> str:
    """A node's line, with these as its `Entity`. Bridging and split antecedents name the old entities, and go too."""
    content = row.rstrip()
    columns, _, misc = content.rpartition("\t")
    notes = [note for note in misc.split("|") if misc != "_" and not note.startswith(_COREFERENCE)]
    if marks:
        notes.insert(next((at for at, note in enumerate(notes) if note > "Entity"), len(notes)), f"Entity={marks}")
    return f"{columns}\t{'|'.join(notes) or '_'}{row[len(content) :]}"


def without_marks(rows: list[str], words: Sequence[int]) -> list[str]:
    return [with_marks(row, "") if row.lstrip()[:1].isdigit() else row for row in rows]


class _Reader:
    def __init__(self, file: str) -> None:
        self.documents: list[MarkedDocument] = []
        self._builder = DocumentBuilder(PurePath(file).stem, file, 1)
        self._settings = {"global.Entity": ENTITY_FIELDS}
        self._numbers: list[int] = []
        self._empty_nodes: list[int] = []
        """Their lines."""
        self._token_end, self._space_after_token = "", True

    def read(self, row: str, line: int) -> None:
        if not row:
            self._builder.end_sentence()
            self._settings.pop("speaker", None)
            self._token_end = ""
        elif row[0] != "#":
            self._read_token(row.split("\t"), line)
        elif new := NEW_DOCUMENT.match(row):
            self.end_document()
            file = self._builder.file
            self._builder, self._numbers = DocumentBuilder(new[1] or PurePath(file).stem, file, line), []
        elif _NEW_PARAGRAPH.match(row):
            self._builder.end_paragraph()
        elif setting := _SETTING.match(row):
            self._settings[setting[1]] = setting[2]

    def end_document(self) -> None:
        if self._builder.words:
            self.documents.append(self._builder.finish("conllu", self._mentions()))

    def _read_token(self, columns: list[str], line: int) -> None:
        builder = self._builder
        if len(columns) != 10 or not re.fullmatch(r"\d{1,9}(?:[.-]\d+)?", columns[0]):
            raise builder.broken(line, "this is not a token.", "Give it a number and ten columns, separated by tabs.")
        number, form, _lemma, universal_tag, tag, _features, head, relation, _graph, misc = columns
        first, space_after = len(builder.words), "SpaceAfter=No" not in misc
        if "-" in number:  # A written token, such as "don't", whose words follow.
            self._token_end, self._space_after_token = number.partition("-")[2], space_after
        elif "." in number:  # An empty node is no part of the text.
            self._empty_nodes.append(line)
        else:
            if self._token_end:
                space_after = self._space_after_token and number == self._token_end
                self._token_end = "" if number == self._token_end else self._token_end
            tag, speaker = filled(tag) or filled(universal_tag), self._settings.get("speaker", "")
            parent = int(head) if _NUMBER.fullmatch(head) else None
            start, end = builder.place(form, space_after)
            builder.words.append(Word(start, end, line, form, tag, "", speaker, parent, filled(relation)))
            self._numbers.append(int(number))
        if entity := _ENTITY.search(misc):
            self._read_marks(entity[1], first, line)

    def _read_marks(self, marks: str, first: int, line: int) -> None:
        for label, closes, closed, stray in _MARK.findall(marks):
            if stray:
                raise self._builder.broken(line, f'"Entity={marks}" is not well formed.', "Balance the brackets.")
            name = closed or label.partition("-")[0]
            if label:
                self._builder.open(name, _PART.sub("", name), first, line, label)
            if closes or closed:
                self._builder.close(name, line)

    def _mentions(self) -> list[Mention]:
        builder = self._builder
        wholes = _join_parts(builder.brackets)
        spelled = [parts for parts in wholes if any(part.first < part.stop for part in parts)]
        if zeros := len(wholes) - len(spelled):
            builder.warnings.append(
                f"{builder.file}, line {builder.line}: mentions with no words are left out ({zeros})."
            )
        return list(map(self._mention, spelled))

    def _mention(self, parts: list[Bracket]) -> Mention:
        spans = [self._builder.span(part) for part in parts if part.first < part.stop]
        gaps = tuple((before[1], after[0]) for before, after in pairwise(spans))
        return Mention(spans[0][0], spans[-1][1], parts[0].chain, head=self._head(parts), gaps=gaps)

    def _head(self, parts: list[Bracket]) -> Span | None:
        """The word that `head` counts to, empty nodes included, or else the first whose parent lies outside."""
        words = self._builder.words
        inside = [position for part in parts for position in range(part.first, part.stop)]
        fields = dict(zip(self._settings["global.Entity"].split("-"), parts[0].label.split("-"), strict=False))
        nodes: dict[int, Span | None] = {words[at].line: words[at][:2] for at in inside}
        for lines in (part.lines for part in parts if self._empty_nodes):
            first, stop = bisect_left(self._empty_nodes, lines.start), bisect_left(self._empty_nodes, lines.stop)
            nodes |= dict.fromkeys(self._empty_nodes[first:stop])
        stated = int(fields["head"]) if _NUMBER.fullmatch(fields.get("head", "")) else 0
        if 0 < stated <= len(nodes) and (head := nodes[sorted(nodes)[stated - 1]]):
            return head
        numbers = {self._numbers[position] for position in inside}
        tops = (words[at] for at in inside if words[at].head is not None and words[at].head not in numbers)
        return next((word[:2] for word in tops if word.relation != "punct"), None)


def _join_parts(brackets: list[Bracket]) -> list[list[Bracket]]:
    """Group the brackets of each mention: a discontinuous one has several, named `e5[1/2]` and `e5[2/2]`."""
    wholes: list[list[Bracket]] = []
    waiting: dict[tuple[int, int, int], list[list[Bracket]]] = {}
    for bracket in brackets:
        part = _PART.search(bracket.label.partition("-")[0])
        number, total = (int(part[1]), int(part[2])) if part else (1, 1)
        if begun := waiting.get((bracket.chain, number, total)):
            parts = begun.pop()
        else:
            wholes.append(parts := [])
        parts.append(bracket)
        if number < total:
            waiting.setdefault((bracket.chain, number + 1, total), []).append(parts)
    return wholes

"""Reader of CoNLL-2012 files: a token a line, with mentions bracketed in the last column."""

import re
from collections.abc import Sequence
from pathlib import PurePath

from ..errors import InputError
from ..layers.marked import MarkedDocument, Word
from .characters import lines_of
from .token_columns import DocumentBuilder, filled, unescaped

BEGIN = re.compile(r"^[ \t]*#[ \t]*begin document\b(.*)", re.IGNORECASE | re.MULTILINE)
_END = re.compile(r"\s*#\s*end document\b", re.IGNORECASE)
_TITLE = re.compile(r"\((?P<name>.*)\);?(?:\s*part\s+(?P<part>\d{1,9}))?", re.IGNORECASE)
_MARK = re.compile(r"(\(?)([^()|]+)(\)?)")
_FORM, _TAG, _TREE, _SPEAKER = 3, 4, 5, 9


def read_conll(content: str, file: str, first_line: int = 1) -> list[MarkedDocument]:
    documents = []
    builder: DocumentBuilder | None = None
    for line, row in enumerate(lines_of(content), first_line):
        columns = row.split()
        if not columns:
            if builder:
                builder.end_sentence()
        elif columns[0][0] == "#" and (begin := BEGIN.match(row)):
            _require_ended(builder)
            builder = DocumentBuilder(_name(begin[1].strip()) or PurePath(file).stem, file, line)
        elif builder is None:
            if columns[0][0] != "#":
                problem = f"{file}, line {line}: this token is outside every document."
                raise InputError("broken-columns", problem, 'Put "#begin document" before it.')
        elif columns[0][0] == "#" and _END.match(row):
            documents.append(builder.finish("conll", builder.bracketed_mentions()))
            builder = None
        elif columns[0][0] != "#" or (len(columns) == 2 and _is_marks(columns[1])):  # "#" is a word, too.
            _add_token(builder, columns, line)
    _require_ended(builder)
    return documents


def with_marks(row: str, marks: str) -> str:
    """A token's line, with these in its last column."""
    content = row.rstrip()
    return content.removesuffix(content.split()[-1]) + marks + row[len(content) :]


def without_marks(rows: list[str], words: Sequence[int]) -> list[str]:
    """`words` are the numbers of the tokens' rows. The file's own sign for no mark stays."""
    blank = next((last for at in words if not filled(last := rows[at].split()[-1])), "-")
    tokens = set(words)
    return [with_marks(row, blank) if at in tokens else row for at, row in enumerate(rows)]


def _name(title: str) -> str:
    """`(name); part 002` is the article `name#2`. Part 0 has the bare name, so that it pairs with other formats."""
    parts = _TITLE.fullmatch(title)
    if not parts:
        return title
    return f"{parts['name']}#{int(parts['part'])}" if int(parts["part"] or 0) else parts["name"]


def _add_token(builder: DocumentBuilder, columns: list[str], line: int) -> None:
    marks = columns.pop()
    # Files with fewer columns than the shared task's put the word last, before the marks.
    form = columns[_FORM] if len(columns) > _FORM else columns[-1] if columns else "_"
    start, end = builder.place(unescaped(form))
    if len(columns) > _TAG:
        tree = columns[_TREE] if len(columns) > _TREE and "*" in columns[_TREE] else ""
        speaker = filled(columns[_SPEAKER]) if len(columns) > _SPEAKER else ""
        builder.words.append(Word(start, end, line, form, filled(columns[_TAG]), tree, speaker))
    else:
        builder.words.append(Word(start, end, line, form))
    if marks != "-":
        _add_marks(builder, marks, line)


def _add_marks(builder: DocumentBuilder, marks: str, line: int) -> None:
    if not _is_marks(marks):
        advice = 'The last column must be "-" or marks such as "(3", "3)" and "(3)".'
        raise builder.broken(line, f'"{marks}" is not a coreference mark.', advice)
    for opens, entity, closes in _MARK.findall(marks):
        if opens:
            builder.open(entity, entity, len(builder.words) - 1, line)
        if closes:
            builder.close(entity, line)


def _is_marks(column: str) -> bool:
    return not filled(column) or bool(re.fullmatch(r"(?:\|?(?:\([^()|]++\)?+|[^()|]++\)))+", column))


def _require_ended(builder: DocumentBuilder | None) -> None:
    if builder:
        raise builder.broken(builder.line, f'the document "{builder.doc}" never ends.', 'Add "#end document".')

"""Reader of OntoNotes' own `.coref` markup: a sentence a line, in which the tags with one `ID` are one chain."""

import re
from pathlib import PurePath

from ..layers.marked import MarkedDocument, Word
from .characters import lines_of
from .markup import attributes
from .token_columns import DocumentBuilder, unescaped

BEGIN = re.compile(r"\s*+<DOC\s[^<>]*+>\s*+<TEXT\s++PARTNO\s*=", re.IGNORECASE)
NEW_DOCUMENT = re.compile(r"^[ \t]*<DOC\s", re.IGNORECASE | re.MULTILINE)
_ITEM = re.compile(r"<(/?)(DOC|TEXT|COREF)\b[^<>]*>|(?:(?!</?COREF\b)\S)+", re.IGNORECASE)
_TRACE = re.compile(r"\*(?:(?:[A-Z]+|\?)\*)?(?:-\d+)?")
# The treebank writes an omitted "that" as 0 too. A number has one of these beside it.
_BEFORE_ZERO = re.compile(r"[-$#:=/]|\d+|to|of|from|at|about|between|below|above")
_AFTER_ZERO = re.compile(r"[-%:/.,)]|percent|degrees?|\*U\*|")


def read_ontonotes(content: str, file: str, first_line: int = 1) -> list[MarkedDocument]:
    """As in CoNLL-2012, each part is a document, and traces and `APPOS` tags are left out."""
    documents, name = [], PurePath(file).stem
    builder: DocumentBuilder | None = None
    unclosed: list[str | None] = []
    for line, row in enumerate(lines_of(content), first_line):
        items = list(_ITEM.finditer(row))
        forms, position = ["", *(item[0] for item in items if not item[2]), ""], 0
        for item in items:
            closes, tag = item[1], (item[2] or "").upper()
            values = attributes(item[0]) if tag and not closes else {}
            if tag == "DOC":
                name = values.get("DOCNO", "").partition("@")[0] or PurePath(file).stem
            elif tag == "TEXT" and not closes:
                _require_ended(builder)
                part = values.get("PARTNO", "").lstrip("0")
                builder = DocumentBuilder(f"{name}#{part}" if part else name, file, line)
            elif builder is None:
                continue
            elif tag == "TEXT":
                documents.append(builder.finish("conll", builder.bracketed_mentions()))
                builder = None
            elif tag and closes:
                if not unclosed:
                    raise builder.broken(line, "</COREF> closes nothing.", "Mend the tag.")
                if (chain := unclosed.pop()) is not None:
                    builder.close(chain, line)
            elif tag:
                unclosed.append(values.get("ID") if values.get("TYPE", "IDENT").upper() == "IDENT" else None)
                if unclosed[-1] is not None:
                    builder.open(unclosed[-1], unclosed[-1], len(builder.words), line)
            elif not _is_trace(*forms[position : (position := position + 1) + 2]):
                builder.words.append(Word(*builder.place(unescaped(item[0])), line, item[0]))
        if builder:
            builder.end_sentence()
    _require_ended(builder)
    return documents


def _is_trace(before: str, form: str, after: str) -> bool:
    if form == "0":
        return bool(_TRACE.fullmatch(after) and after != "*U*") or not (
            _BEFORE_ZERO.fullmatch(before) or _AFTER_ZERO.fullmatch(after)
        )
    return bool(_TRACE.fullmatch(form))


def _require_ended(builder: DocumentBuilder | None) -> None:
    if builder:
        raise builder.broken(builder.line, f'the part "{builder.doc}" never ends.', "Add </TEXT>.")

"""Reader of chains as JSON Lines: an article a line, with `doc` and `clusters` of `[start, end]` offsets."""

import json
from collections.abc import Iterator
from typing import Any

from ..errors import InputError
from ..layers.marked import MarkedDocument, Mention, Word
from .characters import lines_of
from .token_columns import DocumentBuilder

_SHAPE = 'Each line must be like {"doc": "a", "text": "Ann hurt herself.", "clusters": [[[0, 3], [9, 16]]]}.'


def read_cluster_lines(content: str, file: str) -> list[MarkedDocument]:
    """Offsets count each line's `text`; in a line with `sentences` and no text they are first and last tokens."""
    documents = []
    for line, record in _objects(content, file):
        if "text" not in record and "sentences" in record:
            documents.append(tokenized_document(record, file, line))
        else:
            text = _checked(record, "text", file, line)["text"]
            mentions = mentions_of(record, text, 0, file, line)
            documents.append(MarkedDocument(record["doc"], text, mentions, "jsonl", file, line))
    return documents


def records(content: str, file: str, text_field: str) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each line's number and object. `text_field` names the string, besides `doc`, that it must have."""
    return ((line, _checked(record, text_field, file, line)) for line, record in _objects(content, file))


def _objects(content: str, file: str) -> Iterator[tuple[int, dict[str, Any]]]:
    for line, row in enumerate(lines_of(content), 1):
        if row.strip():
            try:
                record = json.loads(row)
            except (ValueError, RecursionError) as error:
                raise _broken(file, line, f"this is not JSON ({getattr(error, 'msg', error)}).") from error
            yield line, record if isinstance(record, dict) else {}


def _checked(record: dict[str, Any], text_field: str, file: str, line: int) -> dict[str, Any]:
    for name, kind in (("doc", str), (text_field, str), ("clusters", list)):
        if not isinstance(record.get(name), kind):
            raise _broken(file, line, f'"{name}" is missing, or is not a {"string" if kind is str else "list"}.')
    return record


def tokenized_document(record: dict[str, Any], file: str, line: int) -> MarkedDocument:
    builder = DocumentBuilder(str(record.get("doc_key", record.get("doc", ""))), file, line)
    try:
        for sentence in record["sentences"]:
            if not isinstance(sentence, list):
                raise TypeError
            builder.words += [Word(*builder.place(word), line, word) for word in sentence]
            builder.end_sentence()
        spans = [(first, last, chain) for chain, each in enumerate(record["clusters"]) for first, last in each]
        if not all(0 <= first <= last < len(builder.words) for first, last, _ in spans):
            raise ValueError
        mentions = [Mention(builder.words[first].start, builder.words[last].end, chain) for first, last, chain in spans]
    except (KeyError, TypeError, ValueError) as error:
        advice = 'Give "sentences" as lists of words, and each mention as its first and last token, counted from 0.'
        raise builder.broken(line, '"sentences" or "clusters" has the wrong shape.', advice) from error
    return builder.finish("jsonl", mentions)


def mentions_of(record: dict[str, Any], text: str, offset: int, file: str, line: int) -> list[Mention]:
    """The mentions of a record, whose offsets put the start of `text` at `offset`."""
    try:
        mentions = [
            Mention(start - offset, end - offset, chain)
            for chain, cluster in enumerate(record["clusters"])
            for start, end in cluster
        ]
        if _describes_mentions(record):
            details = [detail for cluster in record["mentions"] for detail in cluster]
            mentions = [_described(mention, detail, offset) for mention, detail in zip(mentions, details, strict=True)]
    except (AttributeError, LookupError, OverflowError, TypeError, ValueError) as error:
        raise _broken(file, line, '"clusters" or "mentions" has the wrong shape.') from error
    for mention in mentions:
        for start, end in (mention[:2], mention.head or mention[:2]):
            if not (0 <= start < end <= len(text) and type(start + end) is int):
                raise _broken(file, line, f"{[start + offset, end + offset]} is not a span of the article's text.")
    return mentions


def _describes_mentions(record: dict[str, Any]) -> bool:
    """Whether `mentions` is ours: other systems use the name for texts or spans."""
    details = record.get("mentions")
    return bool(details) and all(
        isinstance(each, list) and each and isinstance(each[0], dict) for each in details or ()
    )


def _described(mention: Mention, detail: dict[str, Any], offset: int) -> Mention:
    head_start, head_end = detail.get("head") or (offset, offset)
    head = (head_start - offset, head_end - offset) if head_start < head_end else None
    kind, layer, rule = (str(detail.get(name) or "") for name in ("kind", "layer", "rule"))
    return Mention(*mention[:3], head=head, kind=kind, layer=layer, rule=rule)


def _broken(file: str, line: int, problem: str) -> InputError:
    return InputError("broken-clusters", f"{file}, line {line}: {problem}", _SHAPE)

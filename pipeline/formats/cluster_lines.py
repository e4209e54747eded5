"""Reader of chains as JSON Lines: an article a line, with `doc` and `clusters` of `[start, end]` offsets."""

import json
from collections.abc import Iterator
from typing import Any

from ..errors import InputError
from .marked import MarkedDocument, Mention

_SHAPE = 'Each line must be like {"doc": "a", "text": "Ann hurt herself.", "clusters": [[[0, 3], [9, 16]]]}.'


def read_cluster_lines(content: str, file: str) -> list[MarkedDocument]:
    """A key such as `ontonotes-key.jsonl`, whose offsets count into each line's `text`."""
    return [
        MarkedDocument(
            record["doc"], record["text"], mentions_of(record, record["text"], 0, file, line), "jsonl", file, line
        )
        for line, record in records(content, file, "text")
    ]


def records(content: str, file: str, text_field: str) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each line's number and object. `text_field` names the string, besides `doc`, that it must have."""
    for line, row in enumerate(content.split("\n"), 1):
        if not row.strip():
            continue
        try:
            record = json.loads(row)
        except ValueError as error:
            raise _broken(file, line, f"this is not JSON ({getattr(error, 'msg', error)}).") from error
        for name, kind in (("doc", str), (text_field, str), ("clusters", list)):
            if not isinstance(record, dict) or not isinstance(record.get(name), kind):
                raise _broken(file, line, f'"{name}" is missing, or is not a {"string" if kind is str else "list"}.')
        yield line, record


def mentions_of(record: dict[str, Any], text: str, offset: int, file: str, line: int) -> list[Mention]:
    """The mentions of a record, whose offsets put the start of `text` at `offset`."""
    clusters = record["clusters"]
    try:
        details = record.get("mentions") or [[{}] * len(cluster) for cluster in clusters]
        mentions = [
            _mention(start - offset, end - offset, chain, detail, offset)
            for chain, (cluster, described) in enumerate(zip(clusters, details, strict=True))
            for (start, end), detail in zip(cluster, described, strict=True)
        ]
    except (AttributeError, TypeError, ValueError) as error:
        raise _broken(file, line, '"clusters" or "mentions" has the wrong shape.') from error
    for start, end, *_ in mentions:
        if not (isinstance(start + end, int) and 0 <= start < end <= len(text)):
            raise _broken(file, line, f"[{start + offset}, {end + offset}] is not a span of the article's text.")
    return mentions


def _mention(start: int, end: int, chain: int, detail: dict[str, Any], offset: int) -> Mention:
    head_start, head_end = detail.get("head") or (offset, offset)
    head = (head_start - offset, head_end - offset) if head_start < head_end else None
    kind, layer, rule = (str(detail.get(name) or "") for name in ("kind", "layer", "rule"))
    return Mention(start, end, chain, head=head, kind=kind, layer=layer, rule=rule)


def _broken(file: str, line: int, problem: str) -> InputError:
    return InputError("broken-clusters", f"{file}, line {line}: {problem}", _SHAPE)

"""The files of `resources/labels/`, and the keys that they give in each scheme."""

import json
import lzma
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal

from ....annotators.linking.common.keys import MUC, ONTONOTES, Key, KeyMention
from ....pipeline.errors import InputError
from ....pipeline.formats.plain import plain_article
from ....pipeline.partition import Partition
from .record import Offsets, digest, split_of
from .texts import texts_of

LABELS = Path(__file__).parents[2] / "labels"
Record = dict[str, Any]


def genre_of(record: Record) -> str:
    """The corpus's file, or for a written text its identifier without the number."""
    if "source" in record:
        return Path(record["source"]).name.partition(".")[0]
    return "written-" + re.sub(r"-\d+(#\d+)?$", "", record["doc"])


def load(folder: Path = LABELS) -> list[Record]:
    contents = (lzma.decompress(path.read_bytes()) for path in sorted(folder.glob("*.jsonl.xz")))
    return [json.loads(line) for content in contents for line in content.splitlines()]


def save(records: Iterable[Record], folder: Path) -> None:
    genres: dict[str, dict[str, Record]] = {}
    for record in records:
        genres.setdefault(genre_of(record), {})[record["doc"]] = record
    folder.mkdir(parents=True, exist_ok=True)
    for genre, docs in genres.items():
        lines = "".join(json.dumps(docs[doc], separators=(",", ":")) + "\n" for doc in sorted(docs))
        (folder / f"{genre}.jsonl.xz").write_bytes(lzma.compress(lines.encode()))


def text_of(record: Record) -> str:
    if "text" in record:
        return record["text"]
    text = texts_of(record["source"]).get(record["doc"], "")
    if digest(text) != record["sha256"]:
        problem = f"{record['doc']} in {record['source']} is not the text that was labelled."
        raise InputError("other-text", problem, "Use the corpus as docs/labels.md describes it.")
    return text


def labelled_keys(split: Literal["train", "dev"], scheme: str, share: float = 1) -> list[Key]:
    """`share` takes so much of the labels, each smaller share being a part of every larger one."""
    return [
        key_of_record(record, scheme)
        for record in load()
        if split_of(record["doc"]) == split and int(digest(record["doc"].partition("#")[0])[:4], 16) < share * 0x10000
    ]


def key_of_record(record: Record, scheme: str) -> Key:
    """Under `muc`, the further kinds join the chains. The labels say nothing of the kinds of things that MUC links."""
    groups = list(record["clusters"])
    if scheme == "muc":
        groups += [
            *record["predicates"],
            *record["indefinites"],
            *([each[0], *each[2:]] for each in record["appositions"]),
        ]
    numbers: dict[Offsets, int] = {}
    partition = Partition()
    for group in groups:
        first, *others = (numbers.setdefault((start, end), len(numbers)) for start, end in group)
        for other in others:
            partition.join(first, other)
    text = plain_article(text_of(record))
    spans = ((text.text_span(*span), partition.find(number)) for span, number in numbers.items())
    mentions = [KeyMention(*span, chain) for span, chain in spans if span]
    coverage = MUC._replace(links_kinds=False) if scheme == "muc" else ONTONOTES
    return Key(record["doc"], genre_of(record), text, mentions, coverage)

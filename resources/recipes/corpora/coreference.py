"""The coreference corpora as keys, each with what it does and does not annotate."""

import csv
import io
import json
import re
from collections.abc import Hashable, Iterable
from itertools import accumulate
from typing import Any

from lxml import etree

from ....annotators.linking.common.keys import MUC, ONTONOTES, Coverage, Key, KeyMention, Span, key_of
from ....pipeline.formats.conllu import read_conllu
from ....pipeline.formats.plain import plain_article
from ....pipeline.layers import ArticleText, Paragraph
from ....pipeline.layers.text import Piece
from ....pipeline.partition import Partition
from ....pipeline.scoring.api import read_key
from .files import archive_files, data_path, unpacked_text
from .treebanks import NON_COMMERCIAL_GENRES, SPOKEN_GENRES, Split

_CRAFT_GROUPS = ("IDENTITY chain", "APPOS relation")


def gum_genre(name: str) -> str:
    return name.split("_")[1]


def gum_keys(split: Split, scheme: str, unseen: bool = False) -> list[Key]:
    """The written genres under `muc` or `ontonotes`. With `unseen`, the part of train that no shipped model may see."""
    path, coverage = {"muc": ("keys", MUC), "ontonotes": ("ontonotes-key.jsonl", ONTONOTES)}[scheme]
    return [
        key_of(document, "gum", coverage)
        for document in read_key(data_path(f"eval/{split}/{path}"))
        if split == "dev" or (gum_genre(document.doc) in NON_COMMERCIAL_GENRES) == unseen
    ]


def all_gum_keys(scheme: str) -> list[Key]:
    """The written and the spoken genres that shipped models may see. In speech, GUM's own scheme stands for MUC's."""
    files, coverage = {"muc": ("dep/*.conllu", MUC), "ontonotes": ("ontogum/conllu/*.conllu", ONTONOTES)}[scheme]
    return gum_keys("train", scheme) + [
        key_of(document, "gum", coverage)
        for name, content in archive_files("gum/train.tar.xz", files).items()
        if gum_genre(name) in SPOKEN_GENRES - NON_COMMERCIAL_GENRES
        for document in read_conllu(content.decode(), name)
    ]


def tne_keys(split: Split) -> list[Key]:
    """Base noun phrases, singletons too. `It` and the possessives are never marked, and so stay unknown."""
    keys = []
    for record in map(json.loads, unpacked_text(f"tne/{split}.jsonl.xz").rstrip("\n").split("\n")):
        text = record["text"]
        parts = [Paragraph(text["title"]["start_index"], text["title"]["end_index"], "headline")]
        parts += [Paragraph(each["start_index"], each["end_index"], "date") for each in text["subtitles"][:1]]
        parts += [Paragraph(each["start_index"], each["end_index"], "body") for each in text["paragraphs"]]
        spans = {each["id"]: (each["start_index"], each["end_index"]) for each in record["nps"]}
        mentions = [KeyMention(*spans[member], chain["id"]) for chain in record["coref"] for member in chain["members"]]
        keys.append(Key(record["id"], "tne", _with_paragraphs(text["raw_text"], parts), mentions, Coverage("other")))
    return keys


def litbank_keys(split: Split) -> list[Key]:
    """Only people, places, vehicles and organizations."""
    texts = archive_files(f"litbank/{split}.tar.xz", "coref/tsv/*.txt")
    coverage = Coverage("other", has_whole_phrases=True, links_attributes=True)
    keys = []
    for file, content in archive_files(f"litbank/{split}.tar.xz", "coref/tsv/*.ann").items():
        name = file.removesuffix(".ann")
        text, words = _joined([line.split(" ") for line in texts[f"{name}.txt"].decode().rstrip("\n").split("\n")])
        rows = [line.split("\t") for line in content.decode().splitlines()]
        spans = {
            row[1]: (words[int(row[2])][int(row[3])][0], words[int(row[4])][int(row[5])][1])
            for row in rows
            if row[0] == "MENTION"
        }
        links = [(row[1], row[2]) for row in rows if row[0] in ("COREF", "COP", "APPOS")]
        keys.append(Key(name, "litbank", plain_article(text), _chained(spans, links), coverage))
    return keys


def _joined(sentences: list[list[str]]) -> tuple[str, list[list[Span]]]:
    """Running text from tokens, with the spaces that a writer would not type left out."""
    text, spans = "", []
    for sentence in sentences:
        spans.append(list[Span]())
        for word in sentence:
            clings = re.fullmatch(r"[.,;:!?)”’]|['’](?:s|ll|d|ve|re|m)|n['’]t", word) or text[-1:] in "(“‘"
            text += word if clings else f" {word}"
            spans[-1].append((len(text) - len(word), len(text)))
    return text, spans


def craft_keys(split: Split) -> list[Key]:
    """Discontinuous mentions are left out. Predicate nominals are not linked."""
    texts = archive_files(f"craft/{split}.tar.xz", "articles/txt/*.txt")
    keys = []
    for file, markup in archive_files(f"craft/{split}.tar.xz", "knowtator-2/*.xml").items():
        root, name = etree.fromstring(markup), file.removesuffix(".xml")
        spans = {
            each.get("id"): (int(parts[0].get("start")), int(parts[0].get("end")))
            for each in root.iter("annotation")
            if len(parts := each.findall("span")) == 1 and each.find("class").get("id") not in _CRAFT_GROUPS
        }
        annotation = {vertex.get("id"): vertex.get("annotation") for vertex in root.iter("vertex")}
        links = [(annotation[each.get("subject")], annotation[each.get("object")]) for each in root.iter("triple")]
        text = texts[f"{name}.txt"].decode()
        lines = [Paragraph(*line.span(), "body") for line in re.finditer(r"\S.*", text)]
        coverage = Coverage("other", has_whole_phrases=True)
        keys.append(Key(name, "craft", _with_paragraphs(text, lines), _chained(spans, links), coverage))
    return keys


def gap_keys(split: Split) -> list[Key]:
    """The pronoun is in chain 0, with whichever name it refers to."""
    content = unpacked_text(f"gap/gap-{'development' if split == 'train' else 'validation'}.tsv.xz")
    keys = []
    for row in csv.DictReader(io.StringIO(content), delimiter="\t", quoting=csv.QUOTE_NONE):
        chains = {"Pronoun": 0, "A": int(row["A-coref"] != "TRUE"), "B": 2 * (row["B-coref"] != "TRUE")}
        mentions = [
            KeyMention(int(row[f"{field}-offset"]), int(row[f"{field}-offset"]) + len(row[field]), chain)
            for field, chain in chains.items()
        ]
        coverage = Coverage("other", links_only_pronouns=True)
        keys.append(Key(row["ID"], "gap", plain_article(row["Text"]), mentions, coverage))
    return keys


def winobias_keys(kind: str) -> list[Key]:
    """For measuring only. `kind` is `pro` or `anti`; the occupation and its pronouns are chain 0."""
    keys = []
    for file, content in archive_files("winobias/dev.tar.xz", f"{kind}_stereotyped_type?.txt.dev").items():
        for number, _, marked in (line.partition(" ") for line in content.decode().splitlines()):
            parts = re.split(r"[\[\]]", marked)
            ends = list(accumulate(map(len, parts)))
            mentions = [KeyMention(ends[part - 1], ends[part], 0) for part in range(1, len(parts), 2)]
            coverage = Coverage("other", links_only_pronouns=True)
            keys.append(Key(f"{file}-{number}", "winobias", plain_article("".join(parts)), mentions, coverage))
    return keys


def _with_paragraphs(text: str, paragraphs: Iterable[Paragraph]) -> ArticleText:
    kept = tuple(sorted(each for each in paragraphs if each.start < each.end))
    date = next((text[each.start : each.end] for each in kept if each.zone == "date"), "")
    return ArticleText(text, text, kept, (Piece(0, len(text), 0, len(text)),), date)


def _chained(spans: dict[Any, Span], links: Iterable[tuple[Hashable, Hashable]]) -> list[KeyMention]:
    """The chains are the connected parts of the links, which may pass through names that have no span."""
    numbers: dict[Hashable, int] = {name: number for number, name in enumerate(spans)}
    partition = Partition()
    for one, other in links:
        partition.join(numbers.setdefault(one, len(numbers)), numbers.setdefault(other, len(numbers)))
    chain_of = {span: partition.find(numbers[name]) for name, span in spans.items()}
    return [KeyMention(*span, chain) for span, chain in chain_of.items()]

"""Texts with their names marked: GUM, MASC, wikigold and MEANTIME to train on, and Universal NER to measure with."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from lxml import etree

from .files import archive_files, unpacked_text
from .treebanks import GoldWord, Split, gum, masc_split

_TYPES = {
    **dict.fromkeys(("person", "Person", "PER"), "person"),
    **dict.fromkeys(("place", "Location", "LOC"), "place"),
    **dict.fromkeys(("organization", "Organization", "ORG"), "corporation"),
}
_MISALIGNED_IN_MASC = re.compile(r"110CYL069|111369|111428|NYTnewswire2|Postal_Rate_Comm.*|att2|chZ|jokes14|sw2025.*")
_SMALL_WORDS = {"of", "the", "for", "&", "-", "'s", "’s", "on"}
_MEANTIME_SENTENCES = 6
"""The rest of each article is not annotated."""

Span = tuple[int, int, str]


class NamedText(NamedTuple):
    text: str
    names: list[Span]
    """Start, end and type, in code points. The type is empty for a proper noun that may belong to an unmarked name."""


def gum_names(split: Split) -> list[NamedText]:
    return [
        _laid_out((each.words, _gum_sentence(each.words)) for each in document.sentences) for document in gum(split)
    ]


def _gum_sentence(words: Sequence[GoldWord]) -> Iterator[Span]:
    """A name is a mention's minimal span, where that is made of proper nouns."""
    for index, word in enumerate(words):
        if word.tag.startswith("NNP"):
            yield index, index + 1, ""
        marks = re.search(r"(?:^|\|)Entity=([^|]*)", word.misc)
        for fields in re.findall(r"\(([^()]*)", marks[1] if marks else ""):
            _, kind, _, _, _, minimal, *_ = fields.split("-")
            numbers = [int(number) for number in minimal.split(",")]
            start, end = index + numbers[0] - 1, index + numbers[-1]
            while kind == "person" and start < end - 1 and words[start].form.islower():  # an occupation
                start += 1
            if kind != "time" and _is_proper(words[start:end], "and" if kind in ("organization", "abstract") else ""):
                yield start, end, _TYPES.get(kind, "other")


def _is_proper(words: Sequence[GoldWord], conjunction: str) -> bool:
    return any(word.tag.startswith("NNP") for word in words) and all(
        word.form in (*_SMALL_WORDS, conjunction) or word.tag in ("NNP", "NNPS", "CD") or word.form.istitle()
        for word in words
    )


def masc_names(split: Split) -> list[NamedText]:
    texts = archive_files("masc/all.tar.xz", "*.txt")
    documents = []
    for file, markup in archive_files("masc/all.tar.xz", "coref/*.xml").items():
        name = file.rpartition("-coRef")[0]
        if masc_split(name) == split and f"{name}.txt" in texts and not _MISALIGNED_IN_MASC.fullmatch(name):
            marks = re.findall(rb'type="(Person|Location|Organization)" from="(\d+)" to="(\d+)"', markup)
            names = [(int(start), int(end), _TYPES[kind.decode()]) for kind, start, end in marks]
            documents += [NamedText(texts[f"{name}.txt"].decode(errors="replace"), names)] * bool(names)
    return documents


def wikigold_names() -> list[NamedText]:
    documents = unpacked_text("ner/wikigold/wikigold.conll.txt.xz").split("-DOCSTART- O")
    return [_from_columns(document, 0, 1) for document in documents if document.strip()]


def uner_names(file: str) -> list[NamedText]:
    """Upstream calls each of these files dev or test, so none is for training."""
    documents = re.split(r"(?m)^# newdoc.*", unpacked_text(f"ner/{file}.iob2.xz"))
    return [_from_columns(re.sub(r"(?m)^# .*\n", "", document), 1, 2) for document in documents if document.strip()]


def _from_columns(document: str, word_column: int, label_column: int) -> NamedText:
    sentences = []
    for block in document.strip().split("\n\n"):
        rows = [line.split() for line in block.splitlines() if line]
        names: list[Span] = []
        for index, row in enumerate(rows):
            position, _, kind = row[label_column].partition("-")
            if kind:
                kind = _TYPES.get(kind, "other")
                goes_on = position == "I" and names and names[-1][1:] == (index, kind)
                names.append((names.pop()[0] if goes_on else index, index + 1, kind))
        sentences.append((_spaced([row[word_column] for row in rows]), names))
    return _laid_out(sentences)


def meantime_names() -> list[NamedText]:
    files = archive_files("meantime/train.tar.xz", "intra-doc_annotation/*/*.xml")
    return [_meantime_document(etree.fromstring(content)) for content in files.values()]


def _meantime_document(root: etree._Element) -> NamedText:
    """A name is a mention with no word in lower case."""
    kinds = {entity.get("m_id"): entity.get("ent_type") for entity in root.iter("ENTITY")}
    kind_of_mention = {
        source.get("m_id"): kinds.get(target.get("m_id"))
        for link in root.iter("REFERS_TO")
        for target in link.iter("target")
        for source in link.iter("source")
    }
    sentences: list[tuple[list[str], list[Span]]] = [([], []) for _ in range(_MEANTIME_SENTENCES)]
    positions = {}
    for token in root.iter("token"):
        if (sentence := int(token.get("sentence"))) < _MEANTIME_SENTENCES:
            positions[token.get("t_id")] = sentence, len(sentences[sentence][0])
            sentences[sentence][0].append(token.text)
    for mention in root.iter("ENTITY_MENTION"):
        kind = kind_of_mention.get(mention.get("m_id"))
        if kind and len(mention) and mention.get("syntactic_type") != "PRO" and mention[0].get("t_id") in positions:
            sentence, start = positions[mention[0].get("t_id")]
            forms, names = sentences[sentence]
            end = min(start + len(mention), len(forms))
            if not any(map(str.islower, forms[start:end])):
                names.append((start, end, _TYPES.get(kind, "other")))
    return _laid_out((_spaced(forms), names) for forms, names in sentences)


def _spaced(forms: Sequence[str]) -> list[GoldWord]:
    """Puts tokenized text roughly as it was written."""
    clinging = {",", ".", ")", ";", ":", "'s", "’s", "n't", "-", "%"}
    return [
        GoldWord(form, "", space_after=following not in clinging and form not in ("(", "-"))
        for form, following in zip(forms, [*forms[1:], ""], strict=False)
    ]


def _laid_out(sentences: Iterable[tuple[Sequence[GoldWord], Iterable[Span]]]) -> NamedText:
    """Each sentence as a paragraph, with its names moved from tokens to code points."""
    text, names = "", []
    for words, spans in sentences:
        starts = []
        for word in words:
            starts.append(len(text))
            text += word.form + " " * word.space_after
        names += [(starts[start], starts[end - 1] + len(words[end - 1].form), kind) for start, end, kind in spans]
        text += "\n\n"
    return NamedText(text, names)

"""GUM, EWT and MASC as documents of tagged words."""

import re
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

import conllu

from .files import archive_files, unpacked_text

Split = Literal["train", "dev"]
NON_COMMERCIAL_GENRES = frozenset({"fiction", "whow", "essay", "letter", "podcast", "conversation"})
SPOKEN_GENRES = frozenset({"conversation", "court", "podcast", "vlog"})
_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
_UNPARSED_FIELDS: Any = dict.fromkeys(("feats", "deps", "misc"), lambda line, index: line[index])


class GoldWord(NamedTuple):
    form: str
    tag: str
    head: int = -1
    """Counted from 0 within the sentence; -1 for the root, or where the corpus has no dependencies."""
    relation: str = ""
    space_after: bool = True
    misc: str = ""


@dataclass
class GoldSentence:
    words: list[GoldWord]
    starts_paragraph: bool = False
    is_heading: bool = False
    tree: Any = None
    """An `nltk.Tree` with one leaf for each word, where the corpus has gold constituents."""


@dataclass
class Document:
    name: str
    genre: str
    sentences: list[GoldSentence] = field(default_factory=list)


def gum(split: Split) -> list[Document]:
    """All of dev, but of train only the genres that a shipped model may learn from."""
    files = archive_files(f"gum/{split}.tar.xz", "dep/*.conllu")
    documents = _conllu_documents(b"\n".join(files.values()).decode(), "_", 1)
    return [each for each in documents if split == "dev" or each.genre not in NON_COMMERCIAL_GENRES]


def ewt(split: Split) -> list[Document]:
    return _conllu_documents(unpacked_text(f"ud-ewt/en_ewt-ud-{split}.conllu.xz"), "-", 0)


def masc_split(name: str) -> Split:
    """MASC has no official split, so a tenth of its texts is held out, by name."""
    return "dev" if zlib.crc32(name.encode()) % 10 == 0 else "train"


def masc(split: Split) -> list[Document]:
    files = archive_files("masc/all.tar.xz", "ptb/*.mrg*")
    names = {file: file.partition(".mrg")[0] for file in files}
    return [
        Document(name, "masc", penn_sentences(files[file].decode(errors="replace")))
        for file, name in names.items()
        if masc_split(name) == split
    ]


def penn_sentences(bracketed: str) -> list[GoldSentence]:
    """The sentences of a Penn Treebank file, less empty elements and markup."""
    return [
        GoldSentence([GoldWord(_BRACKETS.get(form, form), tag) for form, tag in tree.pos()], tree=tree)
        for tree in _penn_trees(bracketed)
    ]


def _penn_trees(bracketed: str) -> Iterator[Any]:
    from nltk import Tree

    stack: list[Any] = []
    for tag, word, opening, label in re.findall(r"\(([^\s()]+)\s+([^\s()]+)\s*\)|(\()([^\s()]*)|\)", bracketed):
        if opening:
            stack.append(Tree(label, []))
        elif word:
            if stack and tag not in ("-NONE-", "CODE"):
                stack[-1].append(Tree(tag, [word]))
        elif stack and (node := stack.pop()) and node.label() != "CODE":
            if stack:
                stack[-1].append(node)
            else:
                yield node


def _conllu_documents(content: str, separator: str, genre_field: int) -> list[Document]:
    documents: list[Document] = []
    for sentence in conllu.parse(content, field_parsers=_UNPARSED_FIELDS, metadata_parsers={}):
        notes = sentence.metadata
        if name := notes.get("newdoc id"):
            documents.append(Document(name, name.split(separator)[genre_field]))
        starts_paragraph = not documents[-1].sentences or any(key.startswith("newpar") for key in notes)
        is_heading = (notes.get("newpar_block") or "").startswith("head")
        documents[-1].sentences.append(GoldSentence(list(_conllu_words(sentence)), starts_paragraph, is_heading))
    return documents


def _conllu_words(rows: Iterable[Any]) -> Iterator[GoldWord]:
    joined_until, space_after_group = 0, True
    for row in rows:
        space_after = "SpaceAfter=No" not in row["misc"]
        if isinstance(row["id"], tuple):
            if row["id"][1] == "-":
                joined_until, space_after_group = row["id"][2], space_after
            continue
        if row["id"] <= joined_until:
            space_after = row["id"] == joined_until and space_after_group
        yield GoldWord(row["form"], row["xpos"], row["head"] - 1, row["deprel"], space_after, row["misc"])

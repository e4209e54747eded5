"""CRAFT and GENIA as documents of Penn Treebank trees."""

from lxml import etree

from .files import archive_files
from .treebanks import Document, Split, penn_sentences

COORDINATED = "-COOD"
"""Ends the label of a constituent that GENIA marks as a coordination."""

_GENIA_TAGS = {
    "PERIOD": ".",
    "COMMA": ",",
    "COLON": ":",
    "LRB": "-LRB-",
    "RRB": "-RRB-",
    "LQT": "``",
    "RQT": "''",
    "PRPP": "PRP$",
    "WPP": "WP$",
}
_WITHOUT_BRACKETS = str.maketrans("() \n", "[]__")


def craft(split: Split) -> list[Document]:
    files = archive_files(f"craft/{split}.tar.xz", "penn/*.tree")
    return [
        Document(name.removesuffix(".tree"), "craft", penn_sentences(data.decode())) for name, data in files.items()
    ]


def genia(split: Split) -> list[Document]:
    documents = []
    for name, data in archive_files(f"genia-treebank/{split}.tar.xz", "*.xml").items():
        bracketed = "".join(map(_bracketed, etree.fromstring(data).iter("sentence")))
        documents.append(Document(name.removesuffix(".xml"), "genia", penn_sentences(bracketed)))
    return documents


def _bracketed(element: etree._Element) -> str:
    label = element.get("cat") or "X"
    if element.tag == "tok":
        return f"({_GENIA_TAGS.get(label, label)} {(element.text or '_').translate(_WITHOUT_BRACKETS)})"
    children = "".join(map(_bracketed, element.iterchildren("cons", "tok")))
    return f"({label}{COORDINATED * (element.get('syn') == 'COOD')} {children})"

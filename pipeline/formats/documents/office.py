"""DOCX and PDF, which need the extra `documents`."""

import gc
import logging
import re
from collections import Counter
from collections.abc import Iterator
from importlib import import_module
from typing import Any

from ...errors import InputError
from ...layers.text import Zone
from ..archives import ZIP_MAGIC
from ..characters import with_line_feeds
from ..extracted import Extracted, joined_article
from ..inputs import Input
from ..limits import check_length

logger = logging.getLogger(__name__)
_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_CHARACTERS = {f"{_W}tab": "\t", f"{_W}br": "\n", f"{_W}cr": "\n", f"{_W}noBreakHyphen": "-"}
# Text that was moved away, and the second copy of a text box, for older programs.
_UNREAD = (
    f"{_W}moveFrom",
    f"{_W}del",
    f"{_W}pPr",
    "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback",
)
_HEADING_STYLES = "w:style[w:name[contains(@w:val, 'eading ') or @w:val='Title' or @w:val='Subtitle']]/@w:styleId"
_PDF_HYPHEN = re.compile("[\x02\ufffe]\n?")
_NUMBER = re.compile(r"\d+")
_PAGE_NUMBER = re.compile(r"(?:page )?[- ]*#(?: ?(?:of|/) ?#)?[- ]*", re.IGNORECASE)
_MARGIN_LINES = 2


def is_office_file(source: Input) -> bool:
    """Any other zip was opened as an archive."""
    return source.head.startswith(ZIP_MAGIC)


def is_pdf(source: Input) -> bool:
    return source.head.lstrip().startswith(b"%PDF-")


def docx_articles(source: Input) -> Iterator[Extracted]:
    docx, stream = _library("docx", "DOCX"), source.seekable()
    gc.collect(1)  # The last document's parts refer to each other, and hold megabytes that the collector cannot see.
    try:
        document = docx.Document(stream)
        styles = set(document.styles.element.xpath(_HEADING_STYLES))
    except Exception:  # The library passes on whatever zipfile, lxml or its own look-ups raise.
        advice = "Save a text as DOCX or plain text, and a spreadsheet as CSV."
        raise InputError("broken-document", "This is an office file, but not a sound DOCX.", advice) from None
    parts = list(_paragraphs(document.element, styles))
    if not parts and next(document.element.iter(f"{_W}drawing", f"{_W}pict"), None) is not None:
        raise _only_pictures("document")
    yield Extracted("", joined_article(parts, ""))


def _paragraphs(root: Any, heading_styles: set[str]) -> Iterator[tuple[str, Zone]]:
    """From the XML, as the library's own paragraphs leave out tracked insertions and the content of controls."""
    from lxml import etree

    open_paragraphs: list[list[str]] = []
    walk = etree.iterwalk(root, events=("start", "end"), tag=(f"{_W}p", f"{_W}t", *_CHARACTERS, *_UNREAD))
    for event, element in walk:
        if element.tag == f"{_W}p" and event == "start":
            open_paragraphs.append([])
        elif element.tag == f"{_W}p":
            if text := "".join(open_paragraphs.pop()).strip():
                yield text, "headline" if element.style in heading_styles else "body"
        elif event == "start" and element.tag in _UNREAD:
            walk.skip_subtree()
        elif event == "start" and open_paragraphs:
            open_paragraphs[-1].append(_CHARACTERS.get(element.tag) or element.text or "")


def pdf_articles(source: Input) -> Iterator[Extracted]:
    pdfium = _library("pypdfium2", "PDF")
    pages, scanned, length = [], [], 0
    try:
        with pdfium.PdfDocument(source.data) as document:
            for number, page in enumerate(document, 1):
                text = with_line_feeds(page.get_textpage().get_text_range())
                check_length(length := length + len(text))
                pages.append(_PDF_HYPHEN.sub("-\n", text).strip().split("\n"))
                if not text.strip() and next(page.get_objects(), None):
                    scanned.append(str(number))
                page.close()
    except pdfium.PdfiumError as error:
        advice = "Fetch it again, or save a copy with no password."
        raise InputError("broken-document", f"The PDF cannot be opened: {str(error).rstrip('.')}.", advice) from None
    text = "\n".join(_without_furniture(pages))
    if not text.strip():
        raise _only_pictures("PDF")
    if scanned:
        logger.warning(
            "%s: These pages are pictures with no text, and are not read: %s.", source.name, ", ".join(scanned)
        )
    yield Extracted("", joined_article([(text, "body")], ""))


def _without_furniture(pages: list[list[str]]) -> Iterator[str]:
    """Page numbers and running heads would stand in the middle of a sentence."""

    def shape(line: str) -> str:
        return _NUMBER.sub("#", line.strip())

    margins = Counter(
        each for lines in pages for each in set(map(shape, lines[:_MARGIN_LINES] + lines[-_MARGIN_LINES:]))
    )

    def is_furniture(line: str) -> bool:
        is_repeated = margins[shape(line)] >= max(2, len(pages) / 3) and not line.rstrip().endswith((".", "?", "!"))
        return is_repeated or bool(_PAGE_NUMBER.fullmatch(shape(line)))

    for lines in pages:
        start, end = 0, len(lines)
        while start < min(end, _MARGIN_LINES) and is_furniture(lines[start]):
            start += 1
        while end > max(start, len(lines) - _MARGIN_LINES) and is_furniture(lines[end - 1]):
            end -= 1
        yield from lines[start:end]


def _library(name: str, format: str) -> Any:
    try:
        return import_module(name)
    except ImportError:
        advice = "In mucoref's folder, run: pip install '.[documents]'"
        raise InputError("missing-extra", f"{format} needs the extra `documents`.", advice) from None


def _only_pictures(kind: str) -> InputError:
    problem = f"The {kind} has no text; it may be scanned."
    return InputError("no-text", problem, "Give it a text layer with an OCR program.")

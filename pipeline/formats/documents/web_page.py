"""Web pages as input: the story, its title and its date, as trafilatura finds them."""

import logging
import warnings
from collections.abc import Iterator
from functools import cache
from types import ModuleType
from typing import Any

from ...errors import InputError
from ...layers.text import Zone
from ..coref_tags import without_coref
from ..extracted import Extracted, joined_article
from ..inputs import Input
from ..limits import MAX_DEPTH, check_depth, too_deep
from ..markup import nesting_depth
from ..sgml.detect import is_html
from .html_text import blocks_of, parsed

_SHOWN_TEXT = "//body//text()[not(parent::script or parent::style)]"
_SHORT_PAGE = 1000


def is_web_page(source: Input) -> bool:
    """A key keeps its markup."""
    return is_html(source.text, source.suffix, source.settings) and without_coref(source.text) == source.text


def page_articles(source: Input) -> Iterator[Extracted]:
    if source.text.count("</") > MAX_DEPTH:
        check_depth(nesting_depth(source.text))
    tree = parsed(source.text)
    identifier = _meta(tree, source.settings.identifier) or _meta(tree, "dc.identifier")
    trafilatura = _trafilatura()
    options = trafilatura.settings.Extractor(output_format="python", comments=False)
    if sum(len(text.strip()) for text in tree.xpath(_SHOWN_TEXT)) < _SHORT_PAGE:
        options.min_extracted_size = 1  # Below this size, it would give up and return the page's text in one lump.
    try:
        page = trafilatura.bare_extraction(tree, options=options, prune_xpath="//p[@hidden]")
    except RecursionError:
        raise too_deep() from None
    blocks = list(blocks_of(page.body)) if page else []
    title = blocks[0].text if blocks and blocks[0].is_heading else _title(tree)
    blocks = [block for block in blocks if block.text != title]
    if not blocks:
        problem = "The page has no story. A script may write it in the browser, and mucoref runs none."
        raise InputError("no-text", problem, "Save the page from a browser once it is shown.")
    parts: list[tuple[str, Zone]] = [(title, "headline")]
    parts += ((block.text, "headline" if block.is_heading else "body") for block in blocks)
    yield Extracted(identifier, joined_article(parts, _meta(tree, source.settings.date) or _published(tree)))


# trafilatura's call for all the metadata would take as long as finding the story.
def _title(tree: Any) -> str:
    return " ".join((_meta(tree, "og:title") or _trafilatura().metadata.extract_title(tree) or "").split())


def _published(tree: Any) -> str:
    """From the page's metadata: a date in its prose may be any day."""
    from htmldate import find_date

    return find_date(tree, original_date=True, extensive_search=False) or ""


def _meta(tree: Any, name: str | None) -> str:
    named = (
        each
        for each in tree.iter("meta")
        if name and name.lower() == each.get("name", each.get("property", "")).lower()
    )
    return next((each.get("content", "").strip() for each in named), "")


@cache
def _trafilatura() -> ModuleType:
    """Most runs never need it. Its warnings are about fetching, and about pages that get a message of our own."""
    with warnings.catch_warnings(action="ignore"):
        import trafilatura.metadata
        import trafilatura.settings
    for library in ("trafilatura", "htmldate"):
        logging.getLogger(library).propagate = False
    return trafilatura

"""Web pages as input: the main text, the title and the date."""

import re
from collections.abc import Callable, Sequence
from itertools import accumulate

from ..layers.text import Zone
from .extracted import Extracted, joined_article
from .page_outline import Block, Outline, Region, outline_of
from .settings import ReaderSettings

DATES = (
    *("article:published_time", "datepublished", "dc.date", "dc.date.issued", "dcterms.issued", "dcterms.date"),
    *("citation_publication_date", "citation_date", "pubdate", "publishdate", "publish-date", "date", "time"),
)

_MAIN_TAGS = frozenset(["main", "article"])
_MAIN_ROLES = frozenset(["main", "article", "articlebody"])
_CONTAINERS = frozenset(["body", "section", "div", "td", "center", "form"])
_SIDE_TAGS = frozenset(["aside", "footer", "header", "form"])
_SIDE_ROLES = frozenset(["navigation", "banner", "contentinfo", "complementary", "search", "dialog", "alertdialog"])
_SIDE_NAME = re.compile(
    r"(?<![a-z])(?:nav|navbar|navigation|menu|breadcrumbs?|sidebar|footer|masthead|banner|comments?|related|share"
    r"|sharing|social|cookies?|consent|newsletter|subscribe|promo|ads?|advert|advertisement|sponsored|popup|modal"
    r"|pagination|toc|copyright|byline|caption|skip)(?![a-z])",
    re.IGNORECASE,
)
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_SITE_NAME_MARK = re.compile(r" (?:[-|–—·•»]|::) ")
_HEADING = re.compile("h[1-6]")
_MOST_BLOCKS_BEFORE_HEADLINE = 3

Weigh = Callable[[Region], float]
"""Gives a region's share of the prose."""


def page_article(page: str, settings: ReaderSettings) -> Extracted:
    outline = outline_of(page)
    blocks = _main_blocks(outline)
    headline = _headline(outline, blocks)
    parts: list[tuple[str, Zone]] = [(headline, "headline")]
    parts += [(text, "headline" if _HEADING.fullmatch(tag) else "body") for text, tag, _ in blocks if text != headline]
    date = _metadata(outline, settings.date, DATES)
    return Extracted(_metadata(outline, settings.identifier, ["dc.identifier"]), joined_article(parts, date))


def _main_blocks(outline: Outline) -> list[Block]:
    kept = _outside_boilerplate(outline)
    first, stop = _main_range(outline, _weigher(outline.blocks, kept))
    return [outline.blocks[number] for number in range(first, stop) if kept[number]]


def _outside_boilerplate(outline: Outline) -> list[bool]:
    """For each block, whether it is neither a list of links nor in a part of the page that is set aside."""
    blocks = outline.blocks
    is_prose = [block.tag == "h1" or 3 * block.prose >= len(block.text) for block in blocks]
    share = _weigher(blocks, is_prose)
    titles = list(accumulate((block.tag == "h1" for block in blocks), initial=0))
    depth_changes = [0] * (len(blocks) + 1)
    for region in filter(_is_side, outline.regions):
        # A name such as `has-sidebar` may as well mark what wraps the whole story.
        if share(region) < (0.4 if titles[region.stop] > titles[region.first] else 0.9):
            depth_changes[region.first] += 1
            depth_changes[region.stop] -= 1
    return [is_kept and not depth for is_kept, depth in zip(is_prose, accumulate(depth_changes), strict=False)]


def _is_side(region: Region) -> bool:
    if region.tag in ("html", "body", "main") or region.role in ("main", "articlebody"):
        return False
    is_named = bool(_SIDE_NAME.search(_CAMEL_HUMP.sub("-", region.names)))
    return is_named or region.tag in _SIDE_TAGS or region.role in _SIDE_ROLES


def _main_range(outline: Outline, share: Weigh) -> tuple[int, int]:
    """The innermost element that is marked as the article and has most of the prose, or else that has nearly all."""
    marked = (each for each in outline.regions if each.tag in _MAIN_TAGS or each.role in _MAIN_ROLES)
    plain = (each for each in outline.regions if each.tag in _CONTAINERS and each.stop - each.first > 1)
    region = next((each for each in marked if share(each) >= 0.6), None)
    region = region or next((each for each in plain if share(each) >= 0.9), None)
    return region[:2] if region else (0, len(outline.blocks))


def _weigher(blocks: Sequence[Block], counted: Sequence[bool]) -> Weigh:
    totals = list(accumulate((block.prose * flag for block, flag in zip(blocks, counted, strict=True)), initial=0))
    return lambda region: (totals[region.stop] - totals[region.first]) / max(totals[-1], 1)


def _headline(outline: Outline, main: Sequence[Block]) -> str:
    """The story's own `h1`, or else the page's title less the name of its site."""
    if opening := [block.text for block in main[:_MOST_BLOCKS_BEFORE_HEADLINE] if block.tag == "h1"]:
        return opening[0]
    metadata = outline.metadata
    headings = [block.text for block in outline.blocks if block.tag == "h1"]
    title = metadata.get("og:title") or metadata.get("title") or next(iter(headings), "")
    if title in headings:
        return title
    parts = [part for part in _SITE_NAME_MARK.split(title) if part != metadata.get("og:site_name")]
    if parts and any(block.text == parts[0] and block.tag == "h2" for block in outline.blocks):
        return parts[0]
    return max(parts, key=lambda part: len(part.split()), default="")


def _metadata(outline: Outline, chosen: str | None, usual: Sequence[str]) -> str:
    names = [chosen.lower(), *usual] if chosen else usual
    return next((outline.metadata[name] for name in names if name in outline.metadata), "")

"""The families of markup, as data: which element is an article, and which of its elements are annotated."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from ..layers.text import Zone
from .settings import ReaderSettings


class Zoning(NamedTuple):
    """The zones of an article that has any of the elements in `signs`."""

    signs: tuple[str, ...]
    zones: Mapping[str, Zone]


@dataclass(frozen=True)
class Dialect:
    article: str | None
    """The element of one article; None if the whole file is one."""
    zonings: tuple[Zoning, ...]
    """The first that fits an article applies."""
    identifiers: tuple[str, ...] = ("DOCNO", "DOCID", "ID")
    dates: tuple[str, ...] = ("DD", "DATE_TIME", "DATETIME", "DATE", "DATE1", "PUBDATE")
    skipped: frozenset[str] = frozenset(["ANNOTATION", "SCRIPT", "STYLE"])
    sign_off: re.Pattern[str] | None = None
    """What may end a body without being part of it."""
    is_xml: bool = False

    @cached_property
    def elements(self) -> frozenset[str]:
        """Every element that gives an article its structure."""
        zones = (name for zoning in self.zonings for name in zoning.zones)
        return frozenset([*zones, *self.identifiers, *self.dates, *self.skipped, "META"])

    def adjusted(self, settings: ReaderSettings) -> "Dialect":
        return replace(
            self,
            article=settings.article or self.article,
            zonings=(Zoning(tuple(settings.zones), settings.zones),) if settings.zones else self.zonings,
            identifiers=(settings.identifier,) if settings.identifier else self.identifiers,
            dates=(settings.date,) if settings.date else self.dates,
            skipped=self.skipped - set(settings.zones),
        )


def _all(zone: Zone, *names: str) -> dict[str, Zone]:
    return dict.fromkeys(names, zone)


BODIES = ("TXT", "TEXT", "LP", "LEADPARA")

_HEADLINES = _all("headline", "HL", "HEAD", "HEADLINE", "TITLE", "TTL", "TI")
_HEADINGS = _all("headline", "H1", "H2", "H3", "H4", "H5", "H6")
_HEADER = _HEADLINES | _all("date", "DD") | _all("dateline", "DATELINE")
_MUC7 = (
    _all("headline", "SLUG", "PREAMBLE")
    | _all("date", "DATE", "TRAILER")
    | _all("dateline", "NWORDS")
    | _all("body", "TEXT")
)
_STORIES = (
    Zoning(("PREAMBLE", "NWORDS"), _MUC7),
    Zoning(BODIES, _HEADER | _all("body", *BODIES)),
    Zoning(("BODY",), _HEADER | _all("body", "BODY")),
)
HEADLINE_ONLY = Zoning(tuple(_HEADLINES), _HEADER)

NEWS = Dialect("DOC", (*_STORIES, HEADLINE_ONLY))
"""MUC-6, MUC-7, TREC, Gigaword and IE-ER."""

OTHER = Dialect(None, (*_STORIES, Zoning(("P",), _HEADER | _all("body", "P"))))
"""Any other markup that calls its zones by the usual names."""

REUTERS = Dialect(
    "REUTERS",
    (
        Zoning(("TITLE", "BODY"), {"TITLE": "headline", "DATELINE": "dateline", "BODY": "body"}),
        Zoning(("TEXT",), _all("body", "TEXT")),
    ),
    identifiers=("NEWID",),
    dates=("DATE",),
    sign_off=re.compile(
        r"""(?:[\r\n]|(?<=[."])[ ])\s*+(?:(?:reuter|blah blah blah)\.*|reuters|(?<= )more)(?:\^M|&\#\d+;|\s)*+\Z""",
        re.IGNORECASE,
    ),
)

XHTML = Dialect(
    None,
    tuple(Zoning((body,), _all("body", body) | _HEADINGS) for body in ("BODY", "P")),
    identifiers=("DC.IDENTIFIER", "ID"),
    dates=("DC.DATE", "DCTERMS.ISSUED", "ARTICLE:PUBLISHED_TIME", "DATE"),
    skipped=frozenset(["SCRIPT", "STYLE", "NAV", "NOSCRIPT", "TEMPLATE", "SVG"]),
    is_xml=True,
)

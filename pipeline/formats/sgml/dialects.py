"""The families of markup, as data: which element is an article, and which of its elements are annotated."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from ...layers.text import Zone
from ..settings import ReaderSettings


class Zoning(NamedTuple):
    """The zones of an article that has any of the elements in `signs`."""

    signs: tuple[str, ...]
    zones: Mapping[str, Zone]


class Cut(NamedTuple):
    """An element that is taken out of its sentence, which goes on after it."""

    only_if: re.Pattern[str] | None = None
    """What the element, with its tags, must start with."""
    is_note: bool = False
    """Whether it is read after the article, and not left out."""


@dataclass(frozen=True)
class Dialect:
    article: str | None
    """The element of one article; None if the whole file is one."""
    zonings: tuple[Zoning, ...]
    """The first that fits an article applies."""
    identifiers: tuple[str, ...] = ("DOCNO", "DOCID", "ID")
    """Elements, attributes of the article, `meta` names, or as in `DOC-ID@ID-STRING` an element's attribute."""
    dates: tuple[str, ...] = ("DD", "DATE_TIME", "DATETIME", "DATE", "DATE1", "PUBDATE")
    skipped: frozenset[str] = frozenset(["ANNOTATION", "SCRIPT", "STYLE", "POSTDATE"])
    sign_off: re.Pattern[str] | None = None
    """What may end a body without being part of it."""
    is_xml: bool = False
    cuts: Mapping[str, Cut] = field(default_factory=dict)
    """By element; `CHOICE/SIC` is a `SIC` directly within a `CHOICE`."""

    @cached_property
    def elements(self) -> frozenset[str]:
        """Every element that gives an article its structure."""
        zones = (name for zoning in self.zonings for name in zoning.zones)
        fields = (name.partition("@")[0] for name in (*self.identifiers, *self.dates))
        return frozenset([*zones, *fields, *self.skipped, *SPEAKERS, *TURNS, "META"])

    def adjusted(self, settings: ReaderSettings) -> "Dialect":
        return replace(
            self,
            article=settings.article or self.article,
            zonings=(Zoning(tuple(settings.zones), settings.zones),) if settings.zones else self.zonings,
            identifiers=(settings.identifier,) if settings.identifier else self.identifiers,
            dates=(settings.date,) if settings.date else self.dates,
            skipped=self.skipped - set(settings.zones),
            cuts={name: cut for name, cut in self.cuts.items() if name not in settings.zones},
        )


def _all(zone: Zone, *names: str) -> dict[str, Zone]:
    return dict.fromkeys(names, zone)


def _left_out(names: str) -> dict[str, Cut]:
    return dict.fromkeys(names.split(), Cut())


def _notes(names: str) -> dict[str, Cut]:
    return dict.fromkeys(names.split(), Cut(is_note=True))


SPEAKERS = frozenset(["SPEAKER", "POSTER"])
"""Elements that name who speaks from there on."""
TURNS = {"TURN": "", "SP": "WHO", "U": "WHO", "POST": "AUTHOR", "QUOTE": "ORIG_AUTHOR"}
"""Elements of one speaker, each with the attribute that may name them."""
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
_CAPTION_ONLY = Zoning(("GRAPHIC", "CAPTION"), _HEADER | _all("body", "GRAPHIC", "CAPTION"))
HEADLINE_ONLY = Zoning(tuple(_HEADLINES), _HEADER)

NEWS = Dialect("DOC", (*_STORIES, _CAPTION_ONLY, HEADLINE_ONLY))
"""MUC-6, MUC-7, TREC, Gigaword, IE-ER and ACE."""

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
    cuts=_left_out("PRE/CODE"),
)

_NITF_STORY = _all("dateline", "DATELINE") | _all("body", "BODY.CONTENT")
_NITF_HEADLINES = _all("headline", "HL1", "HL2")
NITF = Dialect(
    "NITF",
    (
        Zoning(("HL1",), _NITF_STORY | _NITF_HEADLINES),
        Zoning(("BODY.CONTENT", "TITLE"), _NITF_STORY | _NITF_HEADLINES | _all("headline", "TITLE")),
    ),
    identifiers=("DOC-ID@ID-STRING",),
    dates=("PUBDATA@DATE.PUBLICATION", "DATE.ISSUE@NORM", "DATE.RELEASE@NORM", "STORY.DATE@NORM"),
    is_xml=True,
    cuts={
        # The full text has the lead again.
        "BLOCK": Cut(re.compile(r"<[^<>]*lead_paragraph[\s\S]{0,20000}?<block[^<>]*full_text", re.IGNORECASE)),
        **_left_out("MEDIA-METADATA MEDIA-OBJECT MEDIA-PRODUCER"),
        **_notes("FN MEDIA-CAPTION"),
    },
)

_RCV1_STORY = _all("dateline", "DATELINE") | _all("body", "TEXT")
RCV1 = Dialect(
    "NEWSITEM",
    (
        Zoning(("HEADLINE",), _RCV1_STORY | _all("headline", "HEADLINE")),
        Zoning(("TEXT", "TITLE"), _RCV1_STORY | _all("headline", "TITLE")),
    ),
    identifiers=("ITEMID",),
    dates=("DATE",),
    is_xml=True,
)

# A mark has no word in it. `Figure 1` and `Orr (2001) found` need theirs.
_CITATION_MARK = (
    r"""<xref(?![^<>]*ref-type=["'](?:fig|table|sec|disp|app|supp|box))[^<>]*+"""
    r"""(?:(?<=/)>|>(?:<[^<>]*+>|[^<a-z]|[a-z](?![a-z])){0,40}?</xref)"""
)
JATS = Dialect(
    "ARTICLE",
    (
        Zoning(
            ("ARTICLE-TITLE", "ABSTRACT", "BODY"),
            _all("headline", "ARTICLE-TITLE", "SUBTITLE", "TITLE") | _all("body", "ABSTRACT", "BODY"),
        ),
    ),
    identifiers=("ARTICLE-ID",),
    dates=("PUB-DATE",),
    is_xml=True,
    cuts={
        "XREF": Cut(re.compile(_CITATION_MARK, re.IGNORECASE)),
        "SUP": Cut(re.compile(r"<sup>\W{0,3}?(?:<xref|</sup>)", re.IGNORECASE)),
        **_left_out("BACK JOURNAL-META CONTRIB-GROUP AUTHOR-NOTES KWD-GROUP PERMISSIONS RELATED-ARTICLE PRODUCT"),
        **_left_out("REF-LIST SUB-ARTICLE RESPONSE TABLE LABEL OBJECT-ID DISP-FORMULA TEX-MATH CODE ALT-TEXT"),
        **_notes("FN FIG TABLE-WRAP"),
    },
)

TEI = Dialect(
    "TEI",
    (Zoning(("TEXT",), _all("body", "TEXT") | _all("headline", "HEAD")),),
    identifiers=("XML:ID", "ID"),
    dates=("DATE@WHEN", "DATE"),
    is_xml=True,
    cuts={
        **_left_out("CHOICE/SIC CHOICE/ORIG CHOICE/ABBR APP/RDG DEL FW FIGDESC FORMULA LISTBIBL GAP"),
        "REF": Cut(re.compile(r"<ref[^<>]*+>[\W\d]{1,12}</ref", re.IGNORECASE)),
        **_notes("NOTE FIGURE"),
    },
)

"""Articles in SGML and XML: where each lies in its file, and which parts of it are annotated."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from ...errors import InputError
from ...layers.text import ArticleText, Zone
from ..characters import line_ends
from ..limits import MAX_DEPTH, check_characters, check_depth, check_words
from ..markup import Tag, attributes, first_element, nesting_depth, tags, tags_named
from ..naming import at
from ..source_file import SourceArticle
from .cuts import cut_elements, notes_in, outside
from .dialects import HEADLINE_ONLY, Dialect
from .header import read_header
from .readable import ReadableText, Stretch
from .speakers import stated_speakers

NO_ZONE = "no-zone"

_LINE = re.compile(r"[^\r\n]+")
_UNFINISHED_TAG = re.compile(r"<[^<>]*+\Z")
_LONGEST_SIGN_OFF = 80
_MOST_HEADER_WORDS = 100
_ELEMENTS_SHOWN = 8


class Extent(NamedTuple):
    start: int
    end: int
    fault: str = ""
    """Why this is not a whole article."""


def read_articles(content: str, stem: str, dialect: Dialect) -> tuple[list[SourceArticle], list[InputError]]:
    articles, failures = [], []
    line, counted_to = 1, 0
    for extent in article_extents(content, dialect):
        try:
            articles.append(_read_extent(content, extent, stem, dialect))
        except InputError as error:
            line += line_ends(content, counted_to, extent.start)
            counted_to = extent.start
            identifier = identifier_of(content[extent.start : extent.end], dialect)
            failures.append(at(f"article {identifier or stem}, line {line}", error))
    if not articles and all(failure.code == NO_ZONE for failure in failures):
        raise no_zone_error(content, dialect)
    return articles, failures


def _read_extent(content: str, extent: Extent, stem: str, dialect: Dialect) -> SourceArticle:
    if extent.fault:
        raise InputError("broken-article", f"The article {extent.fault}.", "Restore the missing part, or delete it.")
    identifier, text = read_article(content[extent.start : extent.end], dialect)
    return SourceArticle(identifier or stem, extent.start, text)


def article_extents(content: str, dialect: Dialect) -> Iterator[Extent]:
    if dialect.article is None:
        yield _whole_file(content, dialect)
        return
    start, previous_end = None, 0
    for tag in tags_named(content, frozenset([dialect.article])):
        if tag.kind == "open":
            if start is not None:
                yield Extent(start, tag.start, f"has no </{dialect.article}> before the next one starts")
            start = tag.start
        elif tag.kind == "close":
            if start is None:
                yield Extent(previous_end, tag.end, f"has no <{dialect.article}> at its start")
            else:
                yield Extent(start, tag.end)
            start, previous_end = None, tag.end
    if start is not None:
        yield Extent(start, len(content), f"is cut off: the file ends before </{dialect.article}>")
    elif unfinished := _UNFINISHED_TAG.search(content, previous_end):
        yield Extent(*unfinished.span(), "is cut off: the file ends inside a tag")


def _whole_file(content: str, dialect: Dialect) -> Extent:
    root = first_element(content)
    if root is None:
        return Extent(0, len(content))
    is_closed = root.kind == "empty" or any(tag.kind == "close" for tag in tags_named(content, frozenset([root.name])))
    is_loose_html = root.name == "HTML" and "XMLNS" not in attributes(content[root.start : root.end])
    fault = (
        ""
        if is_closed or is_loose_html or not dialect.is_xml
        else f"is cut off: the file ends before </{root.name.lower()}>"
    )
    return Extent(root.start, len(content), fault)


def identifier_of(source: str, dialect: Dialect) -> str:
    """The identifier of an article that may be broken."""
    return read_header(source, list(tags_named(source, dialect.elements)), dialect)[0]


def read_article(source: str, dialect: Dialect) -> tuple[str, ArticleText]:
    """The identifier, if any, and the text of one whole article."""
    check_characters(source)
    if source.count("</") > MAX_DEPTH:
        check_depth(nesting_depth(source))
    cuts, notes = cut_elements(source, dialect.cuts)
    structure = list(outside(cuts, tags_named(source, dialect.elements)))
    identifier, date = read_header(source, structure, dialect)
    readable = ReadableText(source, identifier, dialect.is_xml, cuts)
    stretches = list(_stretches(source, structure, _zones(source, structure, dialect), dialect.skipped))
    for stretch in (*_annotated_parts(source, stretches, dialect), *notes_in(stretches, notes)):
        readable.add(stretch)
    text = readable.finish(date)
    check_words(text.text)
    speakers = stated_speakers(text, structure)
    return identifier, replace(text, speakers=speakers) if speakers else text


def no_zone_error(source: str, dialect: Dialect) -> InputError:
    names = list(dict.fromkeys(tag.name for tag in tags(source[:100_000]) if tag.name))
    sought = f"<{dialect.article}> article with a " if dialect.article else ""
    return InputError(
        NO_ZONE,
        f"No {sought}known zone of text was found among the elements {', '.join(names[:_ELEMENTS_SHOWN])}.",
        "Name yours in the pipeline file, as in `reader: {article: STORY, identifier: KEY, date: DAY, "
        "zones: {HEADING: headline, CONTENT: body}}`, or with --set reader.article=STORY --set reader.zones=CONTENT.",
    )


def _zones(source: str, structure: Sequence[Tag], dialect: Dialect) -> Mapping[str, Zone]:
    present = {tag.name for tag in structure}
    for signs, zones in dialect.zonings:
        if not present.isdisjoint(signs):
            if zones is HEADLINE_ONLY.zones and len(source.split()) > _MOST_HEADER_WORDS:
                break  # A headline may stand alone, but this one has a story in an unknown element.
            return zones
    raise no_zone_error(source, dialect)


def _stretches(
    source: str, structure: Sequence[Tag], zones: Mapping[str, Zone], skipped: frozenset[str]
) -> Iterator[Stretch]:
    """The text in zones. The innermost zone counts, and one that is not closed ends where the next begins."""
    open_zones: list[str] = []
    skipped &= {tag.name for tag in structure if tag.kind == "close"}  # An unclosed note must not swallow the story.
    skipping, position = "", 0
    for start, end, name, kind in structure:
        if skipping:
            if name == skipping and kind == "close":
                skipping, position = "", end
            continue
        if kind == "empty" or not (name in zones or name in skipped):
            continue
        if open_zones:
            yield Stretch(position, start, open_zones[-1], zones[open_zones[-1]])
        position = end
        if name in skipped:
            skipping = name if kind == "open" else ""
        elif name in open_zones and (kind == "close" or zones[name] != "body" or name == "P"):
            del open_zones[open_zones.index(name) :]
        elif open_zones and kind == "open" and zones[open_zones[-1]] != "body":
            open_zones.pop()
        if kind == "open" and name in zones and name not in open_zones:
            open_zones.append(name)
    if open_zones and not skipping:
        yield Stretch(position, len(source), open_zones[-1], zones[open_zones[-1]])


def _annotated_parts(source: str, stretches: Sequence[Stretch], dialect: Dialect) -> Iterator[Stretch]:
    """The stretches less MUC-6's first date and Reuters' sign-off, and with MUC-7's preamble a line at a time."""
    last_date = max((stretch.start for stretch in stretches if stretch.element == "DD"), default=0)
    for stretch in stretches:
        start, end, element, zone = stretch
        if element == "PREAMBLE":
            yield from (Stretch(*line.span(), element, zone) for line in _LINE.finditer(source, start, end))
        elif zone == "body" and dialect.sign_off:
            sign_off = dialect.sign_off.search(source, max(start, end - _LONGEST_SIGN_OFF), end)
            yield Stretch(start, sign_off.start(), element, zone) if sign_off else stretch
        elif element != "DD" or start == last_date:
            yield stretch

"""Whether a file is markup or plain text, and which dialect its markup is."""

import re
from dataclasses import replace
from itertools import islice
from types import SimpleNamespace

from ..limits import check_characters
from ..markup import Tag, attributes, first_element, tag_at, tags, tags_named
from ..settings import ReaderSettings
from .dialects import BODIES, JATS, NEWS, NITF, OTHER, RCV1, REUTERS, TEI, XHTML, Dialect

_XML_SUFFIXES = (".xml", ".xhtml")
_HTML_SUFFIXES = (".html", ".htm")
_MARKUP_SUFFIXES = (".sgm", ".sgml", *_HTML_SUFFIXES, *_XML_SUFFIXES)
_TEXT_SUFFIXES = (".txt", ".text", ".md", ".rst")
_VOCABULARIES = {"NITF": NITF, "ARTICLE-META": JATS, "TEI": TEI, "TEI.2": replace(TEI, article="TEI.2")}
_STORY_NAMES = frozenset(["ARTICLE", "STORY", "DOCUMENT", "RECORD"])
_PADDING = re.compile(r"[\s\ufeff]*")
_PROLOGUE = re.compile(r"<\?xml|<!doctype\s[^<>]*+(?:<|>\s*+<)", re.IGNORECASE)
_HTML_DOCTYPE = re.compile(r"<!doctype\s+html", re.IGNORECASE)
_LINE_END_OR_TAG = re.compile(r"[ \t]*[\r\n<]")
_NO_TEXT = re.compile(r"[\s\x1a]*+(?:<|\Z)")
_LONGEST_PREFACE = 200
_DEEPEST_ARTICLE = 4


def choose_dialect(content: str, suffix: str, settings: ReaderSettings) -> Dialect | None:
    """None for plain text, which may well mention a tag or two."""
    start = _PADDING.match(content).end()  # type: ignore[union-attr]
    root = first_element(content)
    if root is None:
        return None
    article = next(tags_named(content, frozenset(["DOC", "REUTERS", settings.article or "DOC"])), None)
    if not (_starts_as_markup(content, start, root, suffix) or _starts_an_article(content, start, article, suffix)):
        return None
    is_xml = suffix in _XML_SUFFIXES or content.startswith("<?xml", start)
    if root.name == "HTML":
        dialect = XHTML
    elif not article and (vocabulary := _vocabulary(content)):
        dialect = vocabulary
    elif article and article.name == "REUTERS":
        dialect = replace(REUTERS, is_xml=is_xml)
    elif article and not is_xml:
        dialect = NEWS
    else:
        dialect = replace(OTHER, article=article.name if article else _repeated_story(content), is_xml=is_xml)
    is_known_format = article is not None or dialect is XHTML or bool(dialect.article and _vocabulary(content))
    if is_known_format and settings.article and not any(tags_named(content, frozenset([settings.article]))):
        return dialect  # The settings describe other files of a mixed folder.
    return dialect.adjusted(settings)


def _vocabulary(content: str) -> Dialect | None:
    """The XML vocabulary that the first telling element belongs to."""
    for tag in tags_named(content, frozenset([*_VOCABULARIES, "NEWSITEM"])):
        if tag.name in _VOCABULARIES:
            return _VOCABULARIES[tag.name]
        if "ITEMID" in attributes(content[tag.start : tag.end]):  # NewsML has an element of this name too.
            return RCV1
    return None


def is_html(content: str, suffix: str, settings: ReaderSettings) -> bool:
    """HTML that is not XML, and whose elements the settings do not name."""
    root = first_element(content)
    if root is None or any(tags_named(content, frozenset([*settings.zones, settings.article or "DOC", "REUTERS"]))):
        return False
    start = _PADDING.match(content).end()  # type: ignore[union-attr]
    if suffix in _XML_SUFFIXES or (content.startswith("<?xml", start) and suffix not in _HTML_SUFFIXES):
        return False
    if root.name != "HTML":
        return suffix in _HTML_SUFFIXES or bool(_HTML_DOCTYPE.match(content, start))
    is_xhtml = "XMLNS" in attributes(content[root.start : root.end]) or content.startswith("<?xml", start)
    return _starts_as_markup(content, start, root, suffix) and not (is_xhtml and _is_well_formed(content))


def _is_well_formed(content: str) -> bool:
    from lxml import etree  # Most runs never need it.

    check_characters(content)
    builds_nothing = SimpleNamespace(close=lambda: None)
    parser = etree.XMLParser(target=builds_nothing, encoding="utf-8", resolve_entities=False, no_network=True)
    try:
        etree.fromstring(content.lstrip().encode(errors="replace"), parser)
    except etree.XMLSyntaxError:
        return False
    return True


def _starts_as_markup(content: str, start: int, root: Tag, suffix: str) -> bool:
    if suffix in _MARKUP_SUFFIXES or _PROLOGUE.match(content, start):
        return True
    before_root = content[start : root.start].rstrip()
    if before_root and not (tag_at(content, start) and before_root.endswith(">")):
        return False
    ends = [tag.end for tag in tags_named(content, frozenset([root.name])) if tag.kind == "close"]
    if ends:
        return all(_NO_TEXT.match(content, end) for end in ends) or (
            suffix not in _TEXT_SUFFIXES and _stands_alone(content, root)
        )
    return _stands_alone(content, root) and "</" in content


def _starts_an_article(content: str, start: int, article: Tag | None, suffix: str) -> bool:
    """Whether the first article tag begins a line, with more markup behind it and at most a preface before it."""
    if article is None:
        return False
    before = content[start : article.start].rstrip(" \t")
    if before and not (before.endswith(("\n", "\r", ">")) and "</" in content):
        return False
    if before and suffix in _TEXT_SUFFIXES and (len(before) > _LONGEST_PREFACE or not content.rstrip().endswith(">")):
        return False
    return _stands_alone(content, article)


def _stands_alone(content: str, tag: Tag) -> bool:
    return bool(_LINE_END_OR_TAG.match(content, tag.end))


def _repeated_story(content: str) -> str | None:
    """The outer element that comes once around each body, so that a file of stories is not read as one story."""
    body_names = frozenset([*BODIES, "BODY"])
    bodies = [tag for tag in tags_named(content, body_names) if tag.kind == "open"]
    if len(bodies) < 2:
        return None if bodies else _named_story(content)
    outer = (tag for tag in tags(content, 0, bodies[0].start) if tag.kind == "open")
    for candidate in islice(outer, _DEEPEST_ARTICLE):
        own = list(islice(tags_named(content, frozenset([candidate.name])), 3))
        if len(own) == 3 and own[1].start > bodies[0].start:
            return candidate.name
    return None


def _named_story(content: str) -> str | None:
    """Where stories hold their paragraphs directly, only its name tells a story's element from a section's."""
    paragraph = next(tags_named(content, frozenset(["P"])), None)
    story = next(tags_named(content, _STORY_NAMES), None)
    if not (paragraph and story and story.start < paragraph.start):
        return None
    own = islice(tags_named(content, frozenset([story.name])), 3)
    return story.name if [tag.kind for tag in own] == ["open", "close", "open"] else None

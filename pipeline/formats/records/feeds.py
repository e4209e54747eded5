"""RSS and Atom feeds. Each item is a record."""

import io
from collections.abc import Iterator
from typing import Any

from ...errors import InputError
from ..characters import without_surrogates
from ..documents.html_text import without_markup
from ..extracted import Extracted, joined_article
from ..inputs import Input
from ..limits import check_characters
from ..markup import first_element, tags_named

_TEXTS = ("{http://purl.org/rss/1.0/modules/content/}encoded", "content", "description", "summary")
_DATES = ("pubDate", "published", "{http://purl.org/dc/elements/1.1/}date", "updated")


def is_feed(source: Input) -> bool:
    """Settings that name elements are obeyed, and a key keeps its markup."""
    root = first_element(source.opening) if source.opening.lstrip().startswith("<") else None
    if root is None or source.settings.article or source.settings.zones:
        return False
    is_atom = root.name == "FEED" and "www.w3.org/2005/Atom" in source.opening[root.start : root.end]
    is_rss = root.name in ("RSS", "RDF:RDF") and any(tags_named(source.opening, frozenset(["CHANNEL"])))
    return (is_atom or is_rss) and "</COREF>" not in source.text


def feed_articles(source: Input) -> Iterator[Extracted]:
    from lxml import etree  # Most runs never need it.

    stream = io.BytesIO(without_surrogates(source.text).lstrip().encode())
    items = etree.iterparse(
        stream, tag=("{*}item", "{*}entry"), encoding="utf-8", resolve_entities=False, no_network=True
    )
    try:
        for _, item in items:
            title, text = (without_markup(_first(item, names)) for names in (("title",), _TEXTS))
            article = joined_article([(" ".join(title.split()), "headline"), (text, "body")], _first(item, _DATES))
            yield Extracted(_first(item, ("guid", "id", "link")), article)
            item.clear()
    except etree.XMLSyntaxError as error:
        problem = f"The feed is not sound XML ({error.msg}). The rest of the file is not read."
        raise InputError("broken-feed", problem, "Mend it, or fetch it again.") from None


def _first(item: Any, names: tuple[str, ...]) -> str:
    """The content of the first of these elements that has any. Atom may hold XHTML, unescaped."""
    from lxml import etree

    own = etree.QName(item).namespace or ""  # A picture has a `content` and a `title` too, in another namespace.
    for name in names:
        for field in item.iterfind(name if name.startswith("{") else f"{{{own}}}{name}"):
            has_elements = field.find("*") is not None
            if text := "".join(field.itertext()).strip():
                check_characters(text)
                if not has_elements:
                    return text
                for element in field.iter("{*}*"):
                    element.tag = etree.QName(element).localname
                field.tag = "div"
                return str(etree.tostring(field, encoding="unicode", with_tail=False))
    return ""

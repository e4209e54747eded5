"""The text of HTML that is all content, such as a mail's body, a record's field or a page's story."""

import html
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from ..characters import CODE_CLOSES, CODE_OPENS, CONTROLS, ENTITY, without_surrogates
from ..limits import check_characters, too_deep

_UNREAD = frozenset(["script", "style", "title", "noscript", "template", "svg", "math", "rt", "rp"])
# With the names that trafilatura gives them.
_BLOCK = re.compile(
    "body|main|article|section|div|header|footer|aside|center|p|h[1-6]|hr|blockquote|pre|address|[uod]l|li|d[td]"
    "|table|caption|t[rdh]|figure|figcaption|head|list|item|row|cell"
)
_HEADING = re.compile("h[1-6]|head")
_USUAL = "p|div|span|a|b|i|u|em|strong|h[1-6]|ul|ol|li|blockquote|table|font|html|body|article"
_TAG = re.compile(rf"<(?:/(?:{_USUAL})>|br ?/?>|p>(?<![ \"'`]<p>)|img\s[^<>]*src=)", re.IGNORECASE)
_CODE = re.compile(r"`[^`\n]*<[^`\n]*`|```")
_USUAL_ENTITY = re.compile(
    r"&(?:amp|quot|apos|lt|gt|nbsp|[lr][sd]quo|[mn]dash|hellip|[a-z](?:acute|grave|uml)|#\d{2,6}|#x[0-9A-Fa-f]{2,5});"
)
_ENTITY = re.compile(ENTITY)
_CONTROL = re.compile(f"[{CONTROLS}\ufeff]")
_CODE_BLOCKS = "//pre[code or @lang or contains(@class, 'lang') or contains(concat(@class, ../@class), 'highlight')]"
_WORD = re.compile(r"\S+")
_FENCE = "```"
_BREAK = "\0"
_BLANK_LINE = re.compile(rf"{_BREAK}\s*{_BREAK}")


class Block(NamedTuple):
    text: str
    is_heading: bool
    depth: int
    """How many block quotations lie around it."""


def without_markup(text: str) -> str:
    """A field's text. It is HTML if it has the usual tags, unless it shows them as code."""
    if "<" in text and _TAG.search(text) and not _CODE.search(text):
        return "\n\n".join(block.text for block in blocks_of(parsed(text)))
    if "&" in text and _USUAL_ENTITY.search(text):
        return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    return text


def parsed(markup: str) -> Any:
    """The tree. Nothing is fetched."""
    from lxml import etree
    from lxml.html import HTMLParser  # Most runs never need it.

    check_characters(markup)
    parser = HTMLParser(encoding="utf-8", no_network=True, huge_tree=True, remove_comments=True, remove_pis=True)
    tree = etree.fromstring(_CONTROL.sub("", without_surrogates(markup)).encode() or b" ", parser)
    if any("depth" in error.message for error in parser.error_log):  # The parser has dropped the rest.
        raise too_deep()
    if tree is None:
        return parser.makeelement("html")
    for block in tree.xpath(_CODE_BLOCKS):
        _fence(block)
    return tree


def _fence(block: Any) -> None:
    """Between fences, code stays in the text and is not annotated."""
    for line_break in block.iter("br"):
        line_break.text = "\n"
    lines = _CONTROL.sub("", block.text_content()).strip("\r\n")
    fence = max([_FENCE, *(f"{run}`" for run in re.findall("`{3,}", lines))], key=len)
    block.clear(keep_tail=True)
    if lines.strip():
        block.append(block.makeelement("code"))
        block[0].text = f"{fence}\n{lines}\n{fence}"


def blocks_of(tree: Any) -> Iterator[Block]:
    """The paragraphs. Two line breaks in a row end one too."""
    from lxml import etree

    parts: list[str] = []
    headings = depth = preformatted = inline_code = 0
    walk = etree.iterwalk(tree, events=("start", "end"))
    for event, element in walk:
        tag, step = str(element.tag), 1 if event == "start" else -1
        is_code = tag == "code" and (element.text or "").startswith(_FENCE)
        if is_code or _BLOCK.fullmatch(tag) or element is tree or (tag == "quote" and element.getparent() is tree):
            for paragraph in _BLANK_LINE.split("".join(parts)):
                lines = filter(None, (" ".join(line.split()) for line in paragraph.split(_BREAK)))
                if text := "\n".join(lines):
                    yield Block(text, headings > 0, depth)
            parts.clear()
            headings += step * bool(_HEADING.fullmatch(tag))
            depth += step * (tag == "blockquote")
            preformatted += step * (tag == "pre")
        inline_code += step * (tag == "code")
        if event == "start" and is_code:
            yield Block("".join(element.itertext()), False, depth)
            walk.skip_subtree()
        elif event == "start" and tag in _UNREAD:
            walk.skip_subtree()
        elif event == "start" and tag in ("br", "lb"):
            parts.append(_BREAK)
        elif text := element.text if event == "start" else element.tail:
            text = _WORD.sub(rf"{CODE_OPENS}\g<0>{CODE_CLOSES}", text) if inline_code else text
            parts.append(text.replace("\n", _BREAK) if preformatted else text)

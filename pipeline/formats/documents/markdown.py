"""Markdown. The readable text is the source, marks and all, and annotators read its prose alone."""

import html
import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING

from ...layers.text import ArticleText, Paragraph, Respelling, Zone
from ..characters import without_surrogates
from ..inputs import Input
from ..limits import check_characters, check_words
from ..plain import verbatim_article

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline

SUFFIXES = (".md", ".markdown", ".mdown", ".mdx", ".rmd", ".qmd")

_Rule = Callable[["StateInline", bool], bool]
_LINE = re.compile(r"([^\r\n]*+)(?:\r\n?|\n|\Z)")
_FRONT_MATTER = re.compile(
    r"\s*+(---|\+\+\+)[ \t]*+[\r\n]\s*+(?=[\w#\"-]++[^\r\n]*[:=])[\s\S]*?[\r\n](?:\1|\.\.\.)[ \t]*+(?=[\r\n]|\Z)"
)
_DATE = re.compile(r"[\r\n]date\s*[:=][ \t\"']*([^\r\n\"']+)", re.IGNORECASE)
_MAY_HAVE_MARKUP = re.compile(r"[`*_~\[<\\&]")
# What markdown-it leaves as text, and is no prose: an address, a footnote's mark, a task's box, a template, a formula.
_NO_PROSE = re.compile(
    r"(?:https?://|www\.)[^\s<>]*[^\s<>.,;:!?)\]*_\"']"
    r"|\[\^[^\]\s]++\]:?|\A\[[ xX]\]|\{\{[^{}]*+\}\}|\{%[^%]*+%\}|\$\$[^$]++\$\$"
)
_HINTS_OF_NO_PROSE = ("://", "www.", "[", "{", "$$")
_CODE_TAG = re.compile(r"<(code|kbd|samp|tt)\b[^<>]*+>[^<]*+</\1>", re.IGNORECASE)


def is_markdown(source: Input) -> bool:
    return source.suffix in SUFFIXES and not source.opening.startswith("<DOC>")


def markdown_article(text: str) -> ArticleText:
    check_characters(text)
    check_words(text)
    front = _FRONT_MATTER.match(text)
    first = front.end() if front else 0
    spaced = text.replace("\0", " ")  # The parser would put another character in its place.
    lines = [line.span(1) for line in _LINE.finditer(text, first)]
    paragraphs: list[Paragraph] = []
    markup: list[Respelling] = []
    references: dict[str, object] = {}
    zone: Zone = "body"
    position = first
    for token in _block_parser().parse(spaced[first:], references):
        if token.type != "inline" or not token.map:
            zone = "headline" if token.type == "heading_open" else "body"
            continue
        places = list(_places(token.content, spaced, lines[token.map[0] : token.map[1]], position))
        if places:
            start, position = places[0][0], places[-1][1]
            paragraphs.append(Paragraph(start, position, zone))
            markup += _markup_in(text, places, references)
    article = verbatim_article(text, paragraphs, markup)
    date = _DATE.search(front[0]) if front else None
    prose = tuple(each for each in paragraphs if article.reading(each.start, each.end).strip())
    return replace(article, paragraphs=prose, date=without_surrogates(date[1].strip()) if date else "")


def _places(content: str, text: str, lines: list[tuple[int, int]], position: int) -> Iterator[tuple[int, int]]:
    """Where each line of a paragraph, a heading or a cell stands, behind the marks of the blocks around it."""
    for words, (start, end) in zip(map(str.strip, content.split("\n")), lines, strict=False):
        is_to_the_end = text[start:end].rstrip().endswith(words) and "|" not in text[start:end]
        found = (text.rfind if is_to_the_end else text.find)(words, max(start, position), end)
        if found < 0:  # In a cell, the parser has taken the backslash from each `\|`.
            found = text.find(words := words.replace("|", "\\|"), max(start, position), end)
        if words and found >= 0:
            yield found, found + len(words)


def _markup_in(text: str, places: list[tuple[int, int]], references: dict[str, object]) -> Iterator[Respelling]:
    start, parts = places[0][0], [text[slice(*places[0])]]
    for (_, above), (line_start, line_end) in pairwise(places):
        gap = text[above:line_start]
        if ">" in gap:
            yield Respelling(above + gap.index(">"), line_start)
        parts += " " * len(gap), text[line_start:line_end]
    inline = "".join(parts)
    found: list[Respelling] = []
    if _MAY_HAVE_MARKUP.search(inline):
        _inline_parser().inline.parse(inline, _inline_parser(), references | {"source": inline, "markup": found}, [])
        found += (Respelling(*code.span()) for code in _CODE_TAG.finditer(inline))
    if any(hint in inline for hint in _HINTS_OF_NO_PROSE):
        found += _outside(found, _NO_PROSE.finditer(inline))
    yield from (Respelling(start + each.start, start + each.end, each.reading) for each in found)


def _outside(markup: list[Respelling], matches: Iterator[re.Match[str]]) -> list[Respelling]:
    """Each match up to the end of the link that it is the label of."""
    closings = sorted(each.start for each in markup if each.end - each.start > 2)
    ends = ((match, bisect_right(closings, match.start())) for match in matches)
    return [Respelling(match.start(), min([match.end(), *closings[after : after + 1]])) for match, after in ends]


@cache
def _block_parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # Most runs never need it.

    return MarkdownIt("commonmark", {"maxNesting": 100}).enable("table").disable("inline")


@cache
def _inline_parser() -> "MarkdownIt":
    """markdown-it gives the lines of blocks but no offsets within them, so its inline rules are made to note theirs."""
    from markdown_it import MarkdownIt, rules_inline

    parser = MarkdownIt("commonmark", {"maxNesting": 8}).enable("strikethrough")  # Time grows with the nesting.
    parser.inline.ruler2.enableOnly([])
    rules = {
        "backticks": rules_inline.backtick,
        "emphasis": rules_inline.emphasis.tokenize,
        "strikethrough": rules_inline.strikethrough.tokenize,
        **{
            name: getattr(rules_inline, name)
            for name in ("escape", "link", "image", "autolink", "html_inline", "entity")
        },
    }
    for name, rule in rules.items():
        parser.inline.ruler.at(name, _noting(name, rule))
    return parser


def _noting(name: str, rule: _Rule) -> _Rule:
    def noting(state: "StateInline", silent: bool) -> bool:
        start = state.pos
        if not rule(state, silent):
            return False
        if not silent and state.src is state.env["source"]:  # An image's label is parsed as a text of its own.
            state.env["markup"] += _marks(name, state, start)
        return True

    return noting


def _marks(name: str, state: "StateInline", start: int) -> list[Respelling]:
    """The markup in what a rule has just read."""
    read = state.src[start : state.pos]
    if name == "link":
        label_end = state.md.helpers.parseLinkLabel(state, start, True)
        return [Respelling(start, start + 1), Respelling(label_end, state.pos)]
    if name == "emphasis":
        run = state.scanDelims(start, read[0] == "*")
        return [Respelling(start, state.pos)] if run.can_open or run.can_close else []
    if name == "escape":
        return [Respelling(start, start + 1)] if not read[1:].isalnum() else []
    if name == "entity":
        return [Respelling(start, state.pos, html.unescape(read))]
    return [Respelling(start, state.pos, " " if read.lower().startswith("<br") else "")]

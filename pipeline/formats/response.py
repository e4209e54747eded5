"""The response: the input with `COREF` tags spliced in, and nothing else changed."""

import html
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from .characters import ENTITY
from .decoding import encode
from .inputs import unpacked_name
from .markup import tag_at, tag_before, tags
from .source_file import SourceArticle, SourceFile

Span = tuple[int, int]
Clusters = Sequence[Sequence[Span]]

_ENTITY = re.compile(ENTITY)


def response_name(path: str) -> str:
    """Where an input's response goes below `response/`. A response is not packed, and so loses `.gz` and the like."""
    return unpacked_name(path)


def place(
    file: SourceFile, article: SourceArticle, mentions: Sequence[tuple[int, int, int, int, int]]
) -> list[Span | None]:
    """Where in `file.content` each mention's tags go.

    A mention is `(start, end, min_start, min_end, chain)`, counted in the readable text. It gets None if it cannot be
    written, if it would cross or double another, or if no other mention of its chain is left.
    """
    inside_entities = _inside_entities(article.text.source) if file.is_markup and "&" in article.text.text else {}

    def locate(start: int, end: int) -> Span | None:
        if not 0 <= start < end <= len(article.text.text):
            return None
        start, end = article.text.source_span(start, end)
        if inside_entities:
            start, end = inside_entities.get(start, (start, end))[0], inside_entities.get(end, (start, end))[1]
        if file.is_markup and (article.text.source.find(">", start, end) >= 0 or file.is_xml):
            start, end, is_balanced = _balanced(article.text.source, start, end)
            if file.is_xml and not is_balanced:
                return None
        return (article.offset + start, article.offset + end) if start < end else None

    spans = _well_nested([locate(start, end) or locate(low, high) for start, end, low, high, _ in mentions])
    sizes = Counter(mention[4] for mention, span in zip(mentions, spans, strict=True) if span)
    given = Counter(mention[4] for mention in mentions)
    return [
        span if sizes[mention[4]] > 1 or given[mention[4]] == 1 else None
        for mention, span in zip(mentions, spans, strict=True)
    ]


def response_bytes(file: SourceFile, clusters_by_article: Sequence[Clusters]) -> bytes:
    """The file with tags around the spans that `place` gave, in its own encoding; extracted text as SGML in UTF-8."""
    if file.is_extracted:
        return "".join(map(_as_sgml, file.articles, clusters_by_article)).encode()
    insertions = [insertion for clusters in clusters_by_article for insertion in _insertions(clusters)]
    return encode(_spliced(file.content, insertions), file.encoding, file.has_bom)


def _as_sgml(article: SourceArticle, clusters: Clusters) -> str:
    text, paragraphs = article.text.source, article.text.paragraphs
    header = f"<DOCNO>{_escaped(article.doc)}</DOCNO>\n"
    header += f"<DATE>{_escaped(article.text.date)}</DATE>\n" if article.text.date else ""
    insertions, opening = list(_insertions(clusters)), "<TEXT>\n"
    if paragraphs and paragraphs[0].zone == "headline":
        insertions.append((paragraphs[0].end, "</HEADLINE>\n<TEXT>"))
        opening = "<HEADLINE>"
    return f"<DOC>\n{header}{opening}{_spliced(text, insertions, _escaped)}\n</TEXT>\n</DOC>\n"


def _escaped(text: str) -> str:
    return html.escape(text, quote=False)


def _spliced(text: str, insertions: Sequence[tuple[int, str]], spell: Callable[[str], str] = str) -> str:
    parts: list[str] = []
    position = 0
    for offset, tag in sorted(insertions, key=lambda insertion: insertion[0]):
        parts += spell(text[position:offset]), tag
        position = offset
    return "".join([*parts, spell(text[position:])])


def _insertions(clusters: Clusters) -> Iterator[tuple[int, str]]:
    """One article's tags in text order. Each `REF` points at the mention before it in its chain."""
    mentions = sorted((start, -end, chain) for chain, spans in enumerate(clusters) for start, end in spans)
    latest: dict[int, int] = {}
    open_ends: list[int] = []
    for number, (start, negated_end, chain) in enumerate(mentions, 1):
        while open_ends and open_ends[-1] <= start:
            yield open_ends.pop(), "</COREF>"
        link = f' TYPE="IDENT" REF="{latest[chain]}"' if chain in latest else ""
        yield start, f'<COREF ID="{number}"{link}>'
        latest[chain] = number
        open_ends.append(-negated_end)
    for end in reversed(open_ends):
        yield end, "</COREF>"


def _inside_entities(source: str) -> dict[int, Span]:
    """The entity around each offset that would split one. Unknown entities stay in the readable text as written."""
    return {at: match.span() for match in _ENTITY.finditer(source) for at in range(match.start() + 1, match.end())}


def _balanced(source: str, start: int, end: int) -> tuple[int, int, bool]:
    """The span, widened over the adjoining halves of elements that it cuts, and whether it now cuts none."""
    unclosed: list[str] = []
    unopened: list[str] = []
    for tag in tags(source, start, end):
        if tag.kind == "open":
            unclosed.append(tag.name)
        elif tag.kind == "close" and unclosed and unclosed[-1] == tag.name:
            unclosed.pop()
        elif tag.kind == "close":
            unopened.append(tag.name)
    unopened.reverse()
    while unopened and (before := tag_before(source, start)) and (before.name, before.kind) == (unopened[-1], "open"):
        start = before.start
        unopened.pop()
    while unclosed and (after := tag_at(source, end)) and (after.name, after.kind) == (unclosed[-1], "close"):
        end = after.end
        unclosed.pop()
    return start, end, not unopened and not unclosed


def _well_nested(spans: list[Span | None]) -> list[Span | None]:
    """Of two spans that cross or are the same, the first stays."""
    kept: list[Span | None] = [None] * len(spans)
    around: list[Span] = []
    for start, negated_end, index in sorted((span[0], -span[1], index) for index, span in enumerate(spans) if span):
        span = start, -negated_end
        while around and around[-1][1] <= start:
            around.pop()
        if not around or (span[1] <= around[-1][1] and span != around[-1]):
            around.append(span)
            kept[index] = span
    return kept

"""Who speaks in a marked-up article, as ACE, forum threads and TEI's speeches and utterances state it."""

from collections.abc import Iterator, Sequence

from ...layers.text import ArticleText, StatedSpeaker
from ..markup import Tag, attributes
from .dialects import SPEAKERS, TURNS
from .header import field_text


def stated_speakers(article: ArticleText, structure: Sequence[Tag]) -> tuple[StatedSpeaker, ...]:
    speakers: list[StatedSpeaker] = []
    for start, end, name in _turns(article.source, structure):
        if (span := article.text_span(start, end)) and (words := article.text[slice(*span)].lstrip()):
            first = span[1] - len(words)
            if not speakers or speakers[-1].end <= first:
                speakers.append(StatedSpeaker(first, first + len(words.rstrip()), name))
    return tuple(speakers)


def _turns(source: str, structure: Sequence[Tag]) -> Iterator[tuple[int, int, str]]:
    """Spans of the source. After a quoted post, the post around it goes on."""
    around: list[tuple[str, str | None]] = [("", None)]
    position = 0
    for tag in structure:
        if tag.kind == "empty" or not (tag.name in SPEAKERS or tag.name in TURNS):
            continue
        element, name = around[-1]
        if name is not None and not (tag.name in SPEAKERS and tag.kind == "close"):
            yield position, tag.start, name
        if tag.name in SPEAKERS:
            around[-1] = element, field_text(source[position : tag.start]).rstrip(":.") if tag.kind == "close" else None
        elif tag.kind == "open":
            stated = attributes(source[tag.start : tag.end]).get(TURNS[tag.name], "")
            around.append((tag.name, field_text(stated).lstrip("#") or name))
        elif element == tag.name:
            around.pop()
        position = tag.end
    if (name := around[-1][1]) is not None:
        yield position, len(source), name

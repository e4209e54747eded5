"""Quotations, plural mentions, and the sentences that speak of an entity."""

from bisect import bisect_right
from collections.abc import Callable, Collection, Iterator
from itertools import groupby
from typing import NamedTuple, TypeVar

from ..engine.on_demand import with_layer
from ..errors import UsageError
from ..layers import SENTENCES
from ..layers.answers import ATTRIBUTIONS, PLURALS
from ..results import ArticleResult, Span
from ..saved_run import SavedRun
from .entities import Entity, called, similar_names

_LIKELY = 0.4
"""As the linkers' threshold."""


class Quotation(NamedTuple):
    """Something that was said, without its quotation marks."""

    doc: str
    """The article's name."""
    speaker: str
    """The speaker's fullest name, or else the article's words for the speaker. It is empty if nobody is named."""
    start: int
    end: int
    text: str
    """The offsets of what was said, and its words."""


class Passage(NamedTuple):
    doc: str
    start: int
    end: int
    text: str


class Plural(NamedTuple):
    """A mention, such as `they`, that stands for two entities."""

    text: str
    start: int
    end: int
    """Its words, and their offsets."""
    antecedents: list[Span]
    """A `Span` for each entity."""
    names: list[str]
    """The name of each entity."""
    probability: float
    """How likely this reading is."""


Row = TypeVar("Row", Quotation, Passage)


def quotations(result: ArticleResult, kind: str | None = None) -> list[Quotation]:
    article = with_layer(result, ATTRIBUTIONS.name)
    return [
        Quotation(result.doc, row.speaker, row.start, row.end, result.text[row.start : row.end])
        for row in (article.rows(ATTRIBUTIONS) if article else ())
        if kind in (None, row.kind)
    ]


def plurals(result: ArticleResult) -> list[Plural]:
    article = with_layer(result, PLURALS.name)
    found = []
    for span, group in groupby(article.rows(PLURALS) if article else (), lambda row: row[:2]):
        rows = list(group)
        if rows[0].probability >= _LIKELY:
            spans, names = [result.span(row.party_start, row.party_end) for row in rows], [row.name for row in rows]
            found.append(Plural(*result.span(*span), spans, names, round(rows[0].probability, 4)))
    return found


def run_quotations(run: SavedRun, kind: str | None = None) -> Iterator[Quotation]:
    return _in_sources(run, lambda result: quotations(result, kind))


def sentences_about(run: SavedRun, entities: list[Entity], name: str) -> Iterator[Passage]:
    spans: dict[str, list[tuple[int, int]]] = {}
    for entity in called(entities, name):
        for doc, own in entity.spans.items():
            spans.setdefault(doc, []).extend(own)
    if not spans:
        near = similar_names(entities, name)
        advice = f"Did you mean {' or '.join(map(repr, near))}?" if near else "`mucoref entities` lists them."
        raise UsageError("unknown-entity", f"No entity in {run.path} is called {name!r}.", advice)

    def sentences(result: ArticleResult) -> list[Passage]:
        starts, ends = (result.column(SENTENCES.name, edge) for edge in ("start", "end"))
        numbers = sorted({bisect_right(starts, start) - 1 for start, _ in spans.get(result.doc, ())})
        return [Passage(result.doc, starts[n], ends[n], result.text[starts[n] : ends[n]]) for n in numbers]

    return _in_sources(run, sentences, spans, [SENTENCES.name])


def _in_sources(
    run: SavedRun,
    rows_of: Callable[[ArticleResult], list[Row]],
    docs: Collection[str] | None = None,
    layers: Collection[str] | None = None,
) -> Iterator[Row]:
    """Each article's rows, with offsets into its source file, as `chains.jsonl` has them."""
    for record in run.shard_records():
        if docs is None or any(doc in docs for doc in record["docs"]):
            shard = run.load_shard(record, layers)
            for index, (doc, offset) in enumerate(zip(record["docs"], record["offsets"], strict=True)):
                for row in rows_of(ArticleResult(doc, shard, index)):
                    start, end = shard.texts[index].source_span(row.start, row.end)
                    yield row._replace(start=offset + start, end=offset + end)

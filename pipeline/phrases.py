"""Runs the `coordination` layer on noun phrases that stand alone."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from .engine.memory import apply
from .engine.pipeline_file import load_pipeline
from .engine.plan import Step, plan
from .engine.sharding import shards
from .errors import UsageError
from .formats.plain import plain_article
from .layers import SENTENCES, TOKENS, Layer, Schema, Sentence, Shard, Token, TokenEnd, Word

_LAYER = "coordination"
_TOKEN = re.compile(r"\S+?(?=[,;]?(?:\s|$))")


class _Span(NamedTuple):
    start: Token
    end: TokenEnd


_PHRASES = Schema("phrases", _Span)


class ResolvedPhrase(NamedTuple):
    """A noun phrase whose coordination has been resolved."""

    tokens: list[str]
    """Its words."""
    labels: list[str]
    """For each token: `C` in a conjunct, `CC` between two conjuncts, and `S` if it is shared."""
    expansion: list[str]
    """The phrases that it stands for."""


def coordination(phrase: str, *, pipeline: str | Path = "default", settings: Iterable[str] = ()) -> ResolvedPhrase:
    """Resolves one noun phrase: `meat and poultry products` stands for `meat products` and `poultry products`.

    Args:
        phrase: The noun phrase.
        pipeline, settings: As for `resolve`.

    Returns:
        A `ResolvedPhrase`.
    """
    return next(coordination_all([phrase], pipeline=pipeline, settings=settings))


def coordination_all(
    phrases: Iterable[str], *, pipeline: str | Path = "default", settings: Iterable[str] = ()
) -> Iterator[ResolvedPhrase]:
    """Resolves many noun phrases in batches, which is faster than calling `coordination` for each.

    Args:
        phrases: Any iterable of noun phrases.
        pipeline, settings: As for `resolve`.

    Returns:
        An iterator of `ResolvedPhrase`, in the order of the phrases.
    """
    if isinstance(phrases, str):
        raise UsageError("one-text", "`coordination_all` takes many phrases.", "Call `coordination` for one.")
    given = [schema.name for schema in (SENTENCES, TOKENS, _PHRASES)]
    return _resolved(phrases, plan(load_pipeline(pipeline, settings), [_LAYER], given))


def _resolved(phrases: Iterable[str], steps: Sequence[Step]) -> Iterator[ResolvedPhrase]:
    for lines in shards(map(_tidy, phrases), lambda line: (line, len(line))):
        shard = apply(steps, _shard(lines))
        for index, line in enumerate(lines):
            tokens, rows = _TOKEN.findall(line), shard.layers[_LAYER]
            edges = (rows.values(name, index) for name in ("start", "end", "phrase_start", "phrase_end"))
            conjuncts = list(zip(*edges, strict=True))
            expansion = list(dict.fromkeys(rows.values("expansion", index))) or [line]
            yield ResolvedPhrase(tokens, _labels(len(tokens), conjuncts), expansion)


def _tidy(phrase: object) -> str:
    if not isinstance(phrase, str):
        raise UsageError("not-text", f"A phrase must be a str, not {type(phrase).__name__}.", "Pass its words as one.")
    return " ".join(phrase.removeprefix("\ufeff").split())


def _shard(lines: Sequence[str]) -> Shard:
    """Each line is an article, a sentence and a phrase."""
    texts = list(map(plain_article, lines))
    tokens = list(map(_words, lines))
    layers = {
        SENTENCES.name: Layer.from_rows(
            SENTENCES, ([Sentence(0, len(line), 0, "body")] * bool(line) for line in lines)
        ),
        TOKENS.name: Layer.from_rows(TOKENS, tokens),
        _PHRASES.name: Layer.from_rows(_PHRASES, ([_Span(0, len(words))] * bool(words) for words in tokens)),
    }
    return Shard(texts, layers)


def _words(line: str) -> list[Word]:
    """Only a comma or semicolon is split from the end of a word. A line in capitals is read as in lower case."""
    recase = str.lower if line.isupper() else str
    return [Word(*match.span(), 0, recase(match[0])) for match in _TOKEN.finditer(line)]


def _labels(size: int, conjuncts: Sequence[tuple[int, int, int, int]]) -> list[str]:
    """A nested line has several phrases, each with its own shared words."""
    labels = ["S"] * size
    for (_, start, _, phrase_end), (end, _, next_phrase, _) in pairwise(conjuncts):
        if phrase_end <= next_phrase:
            start, end = phrase_end, next_phrase
        labels[start:end] = ["CC"] * (end - start)
    for start, end, _, _ in conjuncts:
        labels[start:end] = ["C"] * (end - start)
    return labels

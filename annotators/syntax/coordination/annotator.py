"""The annotators of the `coordination` layer."""

from abc import abstractmethod
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from zipfile import BadZipFile

from ....pipeline.errors import UsageError
from ....pipeline.layers import TOKENS, Annotator, Layer, Shard
from ....pipeline.layers.code import file_digest
from ....pipeline.shipped import resource
from ...common.schemas.coordination import COORDINATION, PHRASES, Conjunct
from ...common.schemas.entities import ENTITIES
from ...common.views.syntax import SYNTAX
from .baselines import by_number, by_parse, by_similarity
from .crf import Crf
from .features import Columns, features
from .nesting import top_level_parts
from .phrases import Phrase, expansions, find_phrases, is_one_name, name_rows
from .similarity import Measure
from .usage import PairCounts
from .words import PhraseWords, Readings

MODEL = resource("models/coordination.npz")


class Coordination(Annotator):
    """Finds the coordinated noun phrases and rebuilds their conjuncts. A subclass says what is shared."""

    writes = COORDINATION
    reads = SYNTAX
    may_read = (ENTITIES, PHRASES)

    @abstractmethod
    def read(self, words: PhraseWords) -> Readings: ...

    def annotate(self, shard: Shard) -> Layer:
        phrases = find_phrases(shard) if len(shard[TOKENS]) else []
        parts = top_level_parts(shard, phrases, self.read) if phrases else []
        flat = [part for own in parts for part in own if len(part) > 1]
        rows = list(_rows(words := PhraseWords(shard, flat), self.read(words))) if flat else []
        if PHRASES in shard:
            rows = sorted([*rows, *_whole_parts(shard, [part for own in parts if len(own) > 1 for part in own], rows)])
        if not rows:
            return Layer.from_rows(COORDINATION, [()] * len(shard))
        return shard.layer(COORDINATION, **dict(zip(Conjunct._fields, zip(*rows, strict=True), strict=True)))


def _rows(words: PhraseWords, readings: Readings) -> Iterator[Conjunct]:
    text = words.shard.text
    starts, ends = (words.shard.array(TOKENS, edge).data for edge in ("start", "end"))
    in_name = (name_rows(words.shard)[words.start[words.conjunction]] >= 0).tolist()
    for phrase, conjuncts, is_name in zip(words.phrases, words.conjuncts(readings), in_name, strict=True):
        if not conjuncts:
            continue
        first, last = phrase[0][0], phrase[-1][1]
        before, after = text[starts[first] : starts[conjuncts[0][0]]], text[ends[conjuncts[-1][1] - 1] : ends[last - 1]]
        spelled = [text[starts[start] : ends[end - 1]] for start, end in conjuncts]
        if len(conjuncts) > 2 or not (is_name or is_one_name(spelled[0], spelled[1], after)):
            rebuilt = expansions(before, spelled, after)
        elif PHRASES in words.shard:  # `Procter and Gamble shares` has a treebank's labels, but stands for itself
            rebuilt = [text[starts[first] : ends[last - 1]]] * 2
        else:
            continue
        for (start, end), expansion in zip(conjuncts, rebuilt, strict=True):
            yield Conjunct(start, end, first, last, expansion)


def _whole_parts(shard: Shard, parts: list[Phrase], rows: list[Conjunct]) -> Iterator[Conjunct]:
    """A part of a given phrase that has no conjuncts of its own is one conjunct, and stands for itself."""
    starts, ends = (shard.array(TOKENS, edge).data for edge in ("start", "end"))
    resolved = {row.phrase_start for row in rows}
    for first, last in ((part[0].start, part[-1].end) for part in parts if part[0].start not in resolved):
        yield Conjunct(first, last, first, last, shard.text[starts[first] : ends[last - 1]])


@cache
def _crf(path: Path, version: str) -> Crf:
    try:
        return Crf.load(path)
    except (ValueError, KeyError, EOFError, TypeError, BadZipFile) as error:
        advice = "Train one with `python -m mucoref.resources.recipes.coordination --out FILE.npz`."
        raise UsageError("bad-model", f"{path} is not a coordination model.", advice) from error


class CrfCoordination(Coordination):
    """Buyko and Hahn's conditional random field, with the feature classes that its model was trained on."""

    model: Path | None = None
    """A file that the recipe wrote, in place of the shipped model."""

    def check(self) -> None:
        if self.model:
            _crf(self.model, file_digest(self.model))

    def read(self, words: PhraseWords) -> Readings:
        path = self.model or MODEL
        crf = _crf(path, file_digest(path))
        return crf.read(words, features(Columns(words, PairCounts.of(words)), crf.classes))


class NumberAgreement(Coordination):
    """N1 goes with the one of N2 and N3 that has its number."""

    def read(self, words: PhraseWords) -> Readings:
        return by_number(words)


class WordNetSimilarity(Coordination):
    """N1 goes with the one of N2 and N3 that is more like it in WordNet."""

    measure: Measure = "vector"

    def read(self, words: PhraseWords) -> Readings:
        return by_similarity(words, self.measure)


class ParserReading(Coordination):
    """The conjuncts as the `parse` layer has them."""

    def read(self, words: PhraseWords) -> Readings:
        return by_parse(words)

"""The CRF's feature classes: the paper's, and those that go beyond it."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache, partial
from typing import Any, get_args
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from ...common.columns import Integers, changes, is_among
from ...common.hashing import Hashes, hash_words, mixes
from ...common.learning.linear import conjoin
from ...common.schemas.entities import ENTITIES
from ...common.schemas.tags import POS, tag_numbers
from ...common.vocabulary.nouns import noun_class
from .baselines import by_number, by_parse, by_similarity, by_symmetry
from .phrases import name_rows
from .similarity import Measure
from .usage import VECTOR_LENGTH, PairCounts, context_vectors, habits, stem_keys
from .words import PhraseWords

Templates = list[Sequence[NDArray[Any]]]
PAPER_CLASSES = ("lexical", "morphosyntactic", *get_args(Measure))
CONTEXT = (-2, -1, 1)
_COUNT_STEPS = (1, 2, 4, 10)
_SHAPE_PARTS = ((re.compile(r"[A-Z]+"), "A"), (re.compile(r"[a-z]+"), "a"), (re.compile(r"\d+"), "0"))


@lru_cache(maxsize=1 << 15)
def _spelling(form: str) -> tuple[int, ...]:
    """Numbers for the word, its shape, its first three letters, its last three and two, and its WordNet class."""
    lower = form.lower()
    if form.isalpha() and form[1:].islower():
        shape = "a" if form == lower else "Aa"
    else:
        shape = form
        for pattern, letter in _SHAPE_PARTS:
            shape = pattern.sub(letter, shape)
    parts = (lower, shape, lower[:3], lower[-3:], lower[-2:], noun_class(lower))
    return tuple([crc32(part.encode(errors="replace")) for part in parts])


class Columns:
    """What the features are made of, with a value for each row of `PhraseWords`.

    Each word is weighed as the outer edge of its conjunct. Its `partner` is the word that would then mirror it, next
    to the conjunction on the other side, and its `outer` neighbour would be the nearest shared word.
    """

    def __init__(self, words: PhraseWords, counts: PairCounts) -> None:
        self.words, self.counts, self.tag = words, counts, words.tags
        self.middle, self.first, self.last = (
            each[words.phrase] for each in (words.conjunction, words.first, words.last)
        )
        self.outwards = words.side - 1
        self.partner = self.middle - self.outwards
        self.depth = np.abs(words.rows - self.middle).clip(max=5)
        self.margin = np.where(words.side == 0, words.rows - self.first, self.last - words.rows).clip(max=4)
        self.far = np.where(words.side == 0, self.last, self.first)
        self.opposite_size = np.abs(self.far - self.middle).clip(max=5)
        self.is_edge = self.margin == 0
        spelling = np.array(list(map(_spelling, words.forms.values)))[words.forms.codes]
        self.word, self.shape, self.prefix, self.suffix, self.ending, self.noun_class = spelling.T
        self.stem = stem_keys(words.forms)

    def outer(self, column: NDArray[Any]) -> Integers:
        return self.words.beside(column, self.outwards)

    def inner(self, column: NDArray[Any]) -> Integers:
        return self.words.beside(column, -self.outwards)

    def as_partner(self, column: NDArray[Any]) -> NDArray[np.bool_]:
        return column == column[self.partner]

    def of_side(self, column: Integers, side: int) -> Integers:
        """One number for the column's values on a whole side of the phrase."""
        placed = np.where(self.words.side == side, mixes(self.words.rows - self.middle, column), 0)
        return np.add.reduceat(placed, self.words.first)[self.words.phrase]

    @cached_property
    def pairs(self) -> Hashes:
        """With the outer neighbour: the word itself, the partner, and the far end of the phrase."""
        outer, is_left = self.outer(self.stem), self.words.side == 0
        head = self.stem[self.last]
        own, partner = (
            np.where(is_left, mixes(outer, each), mixes(each, outer)) for each in (self.stem, self.stem[self.partner])
        )
        return np.concatenate(
            [own, partner, np.where(is_left, mixes(outer, head), mixes(self.stem[self.partner], head))]
        )


def _lexical(table: Columns) -> Templates:
    return [[table.word]]


def _morphosyntactic(table: Columns) -> Templates:
    return [[table.tag], *([table.words.labels(method(table.words))] for method in (by_symmetry, by_number))]


def _wordnet(measure: Measure, table: Columns) -> Templates:
    return [[table.words.labels(by_similarity(table.words, measure))]]


def _structure(table: Columns) -> Templates:
    """The tags at each possible edge, against those at the conjunction and at the ends."""
    tag, outer, partner, word = table.tag, table.outer(table.tag), table.tag[table.partner], table.word
    left, right = table.of_side(tag, 0), table.of_side(tag, 2)
    before, after, head = tag[table.middle - 1], tag[table.middle + 1], tag[table.last]
    return [
        [table.depth, table.margin],
        [table.depth, table.opposite_size, table.is_edge],
        [tag, partner, table.is_edge],
        [tag, partner, outer],
        [tag, table.inner(tag), outer],
        [tag, table.depth, partner, table.opposite_size],
        [tag, table.margin, before, head],
        [tag, table.is_edge, before, after, head],
        [table.depth, left, right],
        [table.depth, np.where(table.words.side == 0, left, right), partner],
        [word, partner],
        [word, table.is_edge],
        [table.outer(word), partner],
        [word[table.partner], table.is_edge],
        [word[table.middle], table.is_edge],
    ]


def _spelled_alike(table: Columns) -> Templates:
    """Conjuncts tend to look alike, and a word that occurs on both sides is not shared."""
    same = [table.as_partner(each) for each in (table.stem, table.shape, table.prefix, table.suffix)]
    repeats = is_among(
        mixes(table.words.phrase * 3 + table.words.side, table.stem),
        mixes(table.words.phrase * 3 + 2 - table.words.side, table.stem),
    )
    shape, partner = table.shape, table.partner
    return [
        *([each, table.is_edge] for each in same),
        [*same, table.as_partner(table.tag)],
        [repeats, table.outer(repeats)],
        [table.as_partner(table.ending), table.as_partner(table.words.is_plural), table.is_edge],
        [shape, shape[partner]],
        [shape, table.outer(shape), shape[partner]],
        [table.suffix],
        [table.outer(table.suffix)],
        [table.ending, table.ending[partner]],
        [table.suffix[partner], table.is_edge],
    ]


def _noun_classes(table: Columns) -> Templates:
    kind = table.noun_class
    return [
        [kind, kind[table.partner]],
        [kind, table.outer(kind)],
        [kind[table.partner], table.is_edge],
        [table.as_partner(kind), table.outer(table.as_partner(kind)), table.is_edge],
    ]


def _names(table: Columns) -> Templates:
    words, name = table.words, name_rows(table.words.shard)[table.words.start]
    types = words.shard.strings(ENTITIES, "type") if ENTITIES in words.shard else None
    kind = np.append(hash_words(types.values)[types.codes] if types else np.empty(0, np.int64), 0)[name]
    goes_on = (name >= 0) & (table.outer(name) == name)
    return [[kind, kind[table.partner], goes_on], [kind, table.outer(kind), goes_on, name[table.middle] >= 0]]


def _pair_counts(source: str, table: Columns) -> Templates:
    """`poultry products` elsewhere says little, but `meat products` says that the head is shared."""
    counts = getattr(table.counts, source)(np.tile(table.words.phrase, 3), table.pairs)
    own, partner, far = np.digitize(counts, _COUNT_STEPS).reshape(3, -1)
    own, partner = (np.where(table.is_edge, -1, each) for each in (own, partner))
    return [
        [own],
        [partner],
        [own, partner],
        [far, table.margin],
        [table.inner(own), table.inner(partner), table.is_edge],
    ]


def _distribution(table: Columns) -> Templates:
    words, vectors = table.words, context_vectors(table.stem)
    products = (vectors * vectors[table.partner]).sum(axis=1)
    closeness = np.where(products == 0, -9, products * 8 // VECTOR_LENGTH**2)
    stretches = words.phrase * 3 + words.side
    best = np.maximum.reduceat(closeness, np.flatnonzero(changes(stretches)))[stretches]
    signs = np.packbits(vectors[:, 1:9] > 0, axis=1)[:, 0]
    return [
        [closeness],
        [closeness // 2, table.is_edge],
        [(best - closeness).clip(max=4), table.is_edge],
        [closeness // 2, table.outer(closeness) // 2],
        [signs],
        [table.outer(signs)],
    ]


def _habits(table: Columns) -> Templates:
    """`poultry` mostly stands before a noun, and `products` mostly after one."""
    modifies, is_modified = habits(table.stem).T
    partner, is_plural = table.partner, table.words.is_plural
    return [
        [modifies, table.tag, table.is_edge],
        [modifies[partner], is_plural[partner], table.is_edge],
        [modifies, modifies[partner], table.is_edge],
        [is_modified, table.is_edge],
        [is_modified[partner], table.is_edge],
        [is_modified, is_modified[partner]],
        [table.outer(modifies), table.outer(is_modified)],
    ]


def _lists(table: Columns) -> Templates:
    """The inner members of a list show how long a conjunct is, and how it ends."""
    words = table.words
    start, end = np.array([each[-2] if len(each) > 2 else (0, 0) for each in words.phrases])[words.phrase].T
    size, tags = (end - start).clip(max=4), tag_numbers(words.shard.strings(POS, "tag"))
    edge = np.where(size > 0, tags[np.where(words.side == 0, start, end - 1)], -1)
    return [
        [size, table.depth, table.is_edge],
        [edge, table.tag],
        [size > 0, table.tag, table.tag[table.partner], table.is_edge],
        [size > 0, words.is_plural, words.is_plural[table.partner], table.depth, table.is_edge],
    ]


def _parse(table: Columns) -> Templates:
    first, last = (each[table.words.phrase] for each in by_parse(table.words))
    beyond = np.sign(np.where(table.words.side == 0, first - table.words.rows, table.words.rows - last))
    return [[beyond, table.is_edge], [beyond, table.tag, last == table.last], [beyond, table.shape, table.is_edge]]


FEATURE_CLASSES: dict[str, Callable[[Columns], Templates]] = {
    "lexical": _lexical,
    "morphosyntactic": _morphosyntactic,
    **{measure: partial(_wordnet, measure) for measure in get_args(Measure)},
    "structure": _structure,
    "spelling": _spelled_alike,
    "classes": _noun_classes,
    "names": _names,
    "collocations": partial(_pair_counts, "in_corpora"),
    "article": partial(_pair_counts, "in_article"),
    "distribution": _distribution,
    "lists": _lists,
    "habits": _habits,
    "parse": _parse,
}
CLASS_NAMES = ("contextual", *FEATURE_CLASSES)


def features(table: Columns, classes: Sequence[str]) -> Hashes:
    """A row of features for each word: first the paper's default feature, which knows only what is a conjunction."""
    chosen: dict[str, Templates] = {"default": [[table.words.side == 1]]}
    chosen |= {name: FEATURE_CLASSES[name](table) for name in classes if name != "contextual"}
    if "contextual" in classes:
        spread = [column for name in ("default", *PAPER_CLASSES) for (column,) in chosen.get(name, ())]
        chosen["contextual"] = [[table.words.beside(column, offset)] for column in spread for offset in CONTEXT]
    return np.hstack([conjoin(templates) ^ crc32(name.encode()) for name, templates in chosen.items()])

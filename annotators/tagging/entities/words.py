"""What the spelling, the gazetteers and the rest of the article say about each token of a shard."""

import re
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache, reduce
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from ....pipeline.layers import SENTENCES, TOKENS, Shard
from ...common.columns import Flags, Integers, changes, is_among
from ...common.compiled import compiled
from ...common.hashing import mixes
from ...common.schemas.tags import CHUNKS, POS
from ...common.vocabulary import gazetteers
from ...common.vocabulary.word_lists import lookup_form, word_map

_SHAPES = re.compile(
    r"(?P<initial>[A-Z]\.?)|(?P<dotted>(?:[A-Z]\.)+[A-Z]?)|(?P<capitals>[A-Z&]+s?)|(?P<code>[A-Z].*\d.*)"
    r"|(?P<short>[A-Z][a-z]*\.)|(?P<mixed>\w+[A-Z].*)|(?P<figure>\d+[.,:/]\d.*)|(?P<number>\d.*)"
    r"|(?P<word>\w.*)|(?P<mark>.*)",
    re.DOTALL,
)
_OPENERS = ('"', "'", ":", "(", "[", "]", "-", "--", "*")


class FormFeatures(NamedTuple):
    """What is known of a form out of context, each feature after the first two as a `code`."""

    capital: int
    ordinary: int
    key: int
    shape: int
    ending: int
    part: int
    sense: int
    person: int
    place: int


@lru_cache(maxsize=1 << 12)
def code(text: str) -> int:
    return crc32(text.encode(errors="replace")) + 1


def part_of_name(key: str) -> str:
    """`designator`, `honorific`, `role`, `nationality`, a class of `name_parts.txt`, or nothing."""
    if key in gazetteers.designators():
        return "designator"
    if title := word_map(gazetteers.TITLES).get(key):
        return title.partition("\t")[2]
    if key[3:].isdigit() and gazetteers.name_parts().get(key[:3]) == "month":
        return "never"  # `JUL7` heads a row of a price table
    return "nationality" if key in gazetteers.nationalities() else gazetteers.name_parts().get(key, "")


@lru_cache(maxsize=1 << 15)
def _form_features(form: str) -> FormFeatures:
    key = lookup_form(form) or form
    shape = getattr(_SHAPES.fullmatch(form), "lastgroup", "")
    capital = form[0].isupper() or (shape == "mixed" and form[0].isalpha())
    capital &= "@" not in form and "://" not in form
    person = place = ""
    if capital:
        first = gazetteers.first_name(key)
        person = ("common" if first.frequency >= 20 else "rare") if first else ""
        person += " surname" * gazetteers.is_surname(key)
        place = gazetteers.places().get(key, "")
    sense = gazetteers.sense_of(key)
    texts = key, shape + " capital" * capital, key[-3:], part_of_name(key), sense, person, place
    return FormFeatures(capital, sense.islower(), *map(code, texts))


class TokenColumns:
    """Columns over the shard's tokens. No column looks past the end of an article."""

    def __init__(self, shard: Shard) -> None:
        self._shard = shard
        self._forms = shard.strings(TOKENS, "form")
        table = np.array(list(map(_form_features, self._forms.values)), np.int64).reshape(-1, len(FormFeatures._fields))
        capital, ordinary, self.key, self.shape, self.ending, self.part, self.sense, self.person, self.place = (
            table.T.take(self._forms.codes, axis=1)
        )
        self.capital: Flags = capital > 0
        self.ordinary: Flags = ordinary > 0
        """Whether the word is mostly no name."""
        self.tag: Integers = shard.strings(POS, "tag").map(code, np.int64)
        self.article = shard[TOKENS].article_of_rows().astype(np.int64)
        self.sentence = shard.array(TOKENS, "sentence")
        self.continues: Flags = shard.array(TOKENS, "continues")
        self.opens_sentence: Flags = changes(self.sentence)
        self._is_inner = ~self.opens_sentence

    def __len__(self) -> int:
        return len(self.key)

    def before(self, column: NDArray[Any]) -> NDArray[Any]:
        """The column's value for the token before in the sentence, or zero."""
        return np.concatenate((column[:1], column[:-1])) * self._is_inner

    def after(self, column: NDArray[Any]) -> NDArray[Any]:
        inner = column * self._is_inner
        return np.concatenate((inner[1:], inner[:1]))

    def at(self, tokens: Integers) -> Flags:
        return np.bincount(tokens, minlength=len(self)) > 0

    def spelled(self, *keys: str) -> Flags:
        return _among(self.key, keys)

    def are(self, *parts: str) -> Flags:
        return _among(self.part, parts)

    def tagged(self, *tags: str) -> Flags:
        return _among(self.tag, tags)

    def meaning(self, *senses: str) -> Flags:
        return _among(self.sense, senses)

    def shaped(self, *shapes: str) -> Flags:
        return _among(self.shape, shapes)

    @cached_property
    def forms(self) -> list[str]:
        return self._forms.tolist()

    @cached_property
    def zone(self) -> Integers:
        return self._shard.strings(SENTENCES, "zone").map(code, np.int64)[self.sentence]

    @cached_property
    def forced_capital(self) -> Flags:
        """Where any word might have a capital."""
        return self.opens_sentence | self.before(self.spelled(*_OPENERS))

    @cached_property
    def is_place(self) -> Flags:
        """Whether the word alone is in the list of places."""
        return self.place != code("")

    @cached_property
    def common_first_name(self) -> Flags:
        return _among(self.person, ("common", "common surname"))

    @cached_property
    def open_class(self) -> Flags:
        """Nouns, verbs, adjectives and the like, which a name may be made of."""
        return self._shard.strings(POS, "tag").map(lambda tag: tag[:2] in ("NN", "JJ", "VB", "FW", "RB"), bool)

    @cached_property
    def in_prose(self) -> Flags:
        """Whether the sentence has a noun or a verb in lower case, as a heading does not."""
        lower = self.open_class & self.shaped("word")
        return np.bincount(self.sentence, lower)[self.sentence] > 0

    @cached_property
    def chunk(self) -> Integers:
        """0 outside a base noun phrase, 1 inside and 2 at its start."""
        starts, ends = self._shard.array(CHUNKS, "start"), self._shard.array(CHUNKS, "end")
        opened = np.bincount(starts, minlength=len(self) + 1)
        return (np.cumsum(opened - np.bincount(ends, minlength=len(self) + 1)) + opened)[:-1]

    def elsewhere(self, asked: Integers, where: Flags, *context: Integers) -> Flags:
        """For each token asked about, whether its article has the same word, in the same `context`, in `where`."""
        keys = reduce(mixes, context, self._word_in_article)
        return is_among(keys[asked], keys[where])

    @cached_property
    def _word_in_article(self) -> Integers:
        return mixes(self.article, self.key)


def _among(column: Integers, texts: tuple[str, ...]) -> Flags:
    found = np.zeros(len(column), np.bool_)
    _mark_any(column, _codes(texts), found)
    return found


@cache
def _codes(texts: tuple[str, ...]) -> Integers:
    return np.array(list(map(code, texts)), np.int64)


@compiled
def _mark_any(column: Integers, codes: Integers, found: Flags) -> None:
    for wanted in codes:
        for row in range(len(column)):
            found[row] |= column[row] == wanted


@dataclass
class Boundaries:
    inside: Flags
    """Whether the token is in a name, or in the titles before it."""
    joined: Flags
    """Whether it goes on from the token before, if that is inside too."""

    def bridge(self, words: TokenColumns, tokens: Flags) -> None:
        """Makes one name of these tokens and their two neighbours."""
        following = words.before(tokens)
        self.inside |= tokens | following | words.after(tokens)
        self.joined |= tokens | following

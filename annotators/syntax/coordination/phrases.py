"""Finds coordinated noun phrases, cuts each at its conjunctions and commas, and rebuilds what it shortens."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ....pipeline.layers import TOKENS, Shard, Strings, TokenSpan
from ....pipeline.shipped import resource
from ...common.schemas.coordination import PHRASES
from ...common.schemas.entities import ENTITIES
from ...common.schemas.parse import PARSE
from ...common.schemas.tags import NOUN_TAGS, POS
from ...common.vocabulary.gazetteers import designators
from ...common.vocabulary.word_lists import lookup_form, word_set

Phrase = list[TokenSpan]
"""The stretches between a phrase's separators. Only the first and the last can hold shared words."""

_CONJUNCTIONS = frozenset({"and", "or", "nor", "and/or", "&"})
_LONG_CONJUNCTIONS = (["but", "not"], ["as", "well", "as"], ["and", "/", "or"])
_FIRST_WORDS = _CONJUNCTIONS | {words[0] for words in _LONG_CONJUNCTIONS}
_PHRASE_TAGS = NOUN_TAGS | {"DT", "PDT", "PRP$", "POS", "JJ", "JJR", "JJS", "VBN", "VBG", "CD", "HYPH", "RB", "FW"}
_BEFORE_HEAD = frozenset({"det", "det:predet", "amod", "compound", "nummod", "nmod:poss", "nmod:desc"})
_AFTER_HEAD = frozenset({"flat", "nummod", "goeswith"})
_APART = frozenset({"obl:unmarked", "nmod:unmarked", "appos"})
_LONGEST_CONJUNCT = 20
_CORRELATIVE = re.compile(r"(?i)(?:^|(?<= ))(?:both|either|neither)(?: |$)")
_ARTICLE = re.compile(r"(?i)(?:^|(?<= ))(a)n?$")
_VOWEL_SOUND = re.compile(r"(?i)(?!uni|us[eu]|uti|eu|one\b)[aeiou]|hour|hono|hone[s]|heir")
JOINT_NAMES = resource("lexicons/joint_names.txt")


def find_phrases(shard: Shard) -> list[Phrase]:
    if PHRASES not in shard:
        return _RunningText(shard).phrases()
    words, tags = [form.lower() for form in shard.strings(TOKENS, "form").tolist()], shard.strings(POS, "tag").tolist()
    spans = zip(shard.array(PHRASES, "start").tolist(), shard.array(PHRASES, "end").tolist(), strict=True)
    return [phrase for start, end in spans if len(phrase := _cut(words, tags, start, end)) > 1]


def _conjunction_length(words: Sequence[str]) -> int:
    """How many of these words, from the first, are a conjunction."""
    long = (len(each) for each in _LONG_CONJUNCTIONS if words[: len(each)] == each)
    return next(long, int(words[0] in _CONJUNCTIONS))


def _cut(words: Sequence[str], tags: Sequence[str], start: int, end: int) -> Phrase:
    """The stretches of a given phrase."""
    conjunctions = [
        at + offset
        for at in range(start + 1, end)
        for offset in range(_conjunction_length(words[at : min(at + 3, end)]))
    ]
    if not conjunctions:
        return []
    commas = [at for at in range(start + 1, conjunctions[-1]) if words[at] in ",;" and not _joins_adjectives(tags, at)]
    edges = [start - 1, *sorted({*conjunctions, *commas}), end]
    return [TokenSpan(before + 1, after) for before, after in pairwise(edges) if before + 1 < after]


def _joins_adjectives(tags: Sequence[str], comma: int) -> bool:
    """As in `large, ripe apples and pears`."""
    following = tags[comma + 1 : comma + 3]
    return tags[comma - 1] == following[0] == "JJ" and following[-1] in NOUN_TAGS


class _RunningText:
    """The parser says which base noun phrases are coordinated, and where the whole begins and ends."""

    def __init__(self, shard: Shard) -> None:
        self.forms, self.heads = shard.strings(TOKENS, "form"), shard.array(PARSE, "head")
        relations, tags = shard.strings(PARSE, "relation"), shard.strings(POS, "tag")
        self.is_conjunct, self.is_noun = relations.among("conj"), tags.among(*NOUN_TAGS)
        self.names = name_rows(shard)
        self.has_word_before = np.diff(shard.array(TOKENS, "sentence"), prepend=-1) == 0
        self.is_marker = relations.among("cc") & (self.names < 0) & self.has_word_before
        self.is_comma = self.forms.among(",")
        self.fits = tags.among(*_PHRASE_TAGS) | (self.names >= 0)
        self.bounds = np.flatnonzero(np.concatenate(([True], ~self._joins_next(shard, relations, tags), [True])))

    def _joins_next(self, shard: Shard, relations: Strings, tags: Strings) -> NDArray[np.bool_]:
        """Whether each token is in one base noun phrase with the next."""
        tokens, heads = np.arange(len(self.heads)), self.heads
        modifies = relations.among(*_BEFORE_HEAD)
        leans_right = modifies & (heads > tokens)
        leans_right |= relations.among("advmod") & (heads > tokens) & leans_right[heads]
        leans_right |= (self.is_conjunct | relations.among(*_AFTER_HEAD)) & modifies[heads] & (heads[heads] > tokens)
        is_possessive = tags.among("POS")
        leans_left = (relations.among(*_AFTER_HEAD) & (heads < tokens)) | shard.array(TOKENS, "continues")
        joins = (leans_right | is_possessive)[:-1] | (leans_left | is_possessive)[1:]
        # The parser often leaves a shared head beside its conjuncts, and not above them.
        is_open = self.is_conjunct & tags.among("NN", "NNP", "JJ")
        joins |= is_open[:-1] & (self.is_noun & ~relations.among(*_APART))[1:]
        joins |= (self.names[1:] >= 0) & (np.diff(self.names) == 0)
        return joins & self.fits[:-1] & self.fits[1:] & self.has_word_before[1:]

    def phrases(self) -> list[Phrase]:
        found: list[Phrase] = []
        for phrase in self._candidates():
            if not found or phrase[0][0] >= found[-1][-1][1]:
                found.append(phrase)
            elif phrase[0] == found[-1][-1]:  # `A and B and C`
                found[-1] += phrase[1:]
        return found

    def _candidates(self) -> Iterator[Phrase]:
        markers = np.flatnonzero(self.is_marker & self.fits[self.heads])
        for marker, head in zip(markers.tolist(), self.heads[markers].tolist(), strict=True):
            words = [self.forms.values[code].lower() for code in self.forms.codes[marker : marker + 3].tolist()]
            if marker >= head or words[0] not in _FIRST_WORDS or not (length := _conjunction_length(words)):
                continue
            last = self._stretch(head)
            if last[0] == marker + length and last[1] - last[0] <= _LONGEST_CONJUNCT and self.is_noun[last[1] - 1]:
                earlier = self._earlier_stretches(marker, self._first_head(marker, head))
                if len(earlier) > self.is_comma[marker - 1]:  # `, or` after one phrase restates it or opens a clause
                    yield [*earlier, TokenSpan(*last)]

    def _first_head(self, marker: int, head: int) -> int:
        """Where the parser has no `conj` arc, the word before the marker will do if it is a sister or a dependent."""
        if self.is_conjunct[head]:
            return int(self.heads[head])
        return marker - 1 if self.heads[marker - 1] in (head, self.heads[head]) else marker

    def _earlier_stretches(self, marker: int, first_head: int) -> Phrase:
        """Back to the first conjunct, or nothing if more than base noun phrases and commas lie between."""
        stretches: Phrase = []
        end = marker - int(self.is_comma[marker - 1])
        while end > first_head and self.fits[end - 1]:
            start = self._stretch(end - 1)[0]
            if end - start > _LONGEST_CONJUNCT:
                break
            stretches.append(TokenSpan(start, end))
            if start <= first_head:
                return stretches[::-1]
            if not self.is_comma[start - 1]:
                break
            end = start - 1
        return []

    def _stretch(self, token: int) -> tuple[int, int]:
        after = self.bounds.searchsorted(token, "right")
        return int(self.bounds[after - 1]), int(self.bounds[after])


def expansions(before: str, conjuncts: Sequence[str], after: str) -> list[str]:
    """Each conjunct between the shared words. `after` begins with the space, if any, that set it off."""
    before = _CORRELATIVE.sub("", before).rstrip() if before else ""
    return [
        " ".join(f"{_agreeing(before, each) if number else before} {_completed(each, conjuncts[-1])}{after}".split())
        for number, each in enumerate(conjuncts)
    ]


def _agreeing(before: str, conjunct: str) -> str:
    """`an apple or pear tree` has `a pear tree`."""
    return _ARTICLE.sub(r"\1n" if _VOWEL_SOUND.match(conjunct) else r"\1", before) if before else ""


def _completed(conjunct: str, last: str) -> str:
    """`short- and long-term` has `short-term`."""
    return conjunct + last.partition("-")[2] if conjunct.endswith("-") else conjunct


def name_rows(shard: Shard) -> NDArray[np.int64]:
    """For each token, the row in `entities` that holds it, or -1."""
    steps = np.zeros(len(shard[TOKENS]) + 1, np.int64)
    if ENTITIES in shard:
        numbers = np.arange(len(shard[ENTITIES])) + 1
        steps[shard.array(ENTITIES, "start")] += numbers
        steps[shard.array(ENTITIES, "end")] -= numbers
    return steps.cumsum()[:-1] - 1


def is_one_name(first: str, second: str, shared: str) -> bool:
    """Whether two conjuncts are a well-known name, or share a designator, as `Harlow and Finch Inc.` do."""
    if not (first[0].isupper() and second[0].isupper()):
        return False
    before, after = first.lower().split()[-1], re.split(r"[\s'’]", second.lower())[0]
    has_designator = any(word[0].isupper() and lookup_form(word) in designators() for word in shared.split()[:1])
    return has_designator or f"{before} {after}" in word_set(JOINT_NAMES)

"""Describes each pair of a mention and a candidate by a row of small numbers."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from ....pipeline.layers import TOKENS, Shard
from ...common.columns import is_among
from ...common.compiled import compiled
from ...common.hashing import ZERO
from ...common.vocabulary.nouns import frequent_senses, near_hypernyms
from ..common.candidates import RULE_LAYERS, Candidates
from ..common.ranking import Array, Options
from .antecedents import SENSE_RELATIONS, SENSES, find_candidates, sense_relation
from .attributes import DEFINITES, NAME, PERSON, PLURAL, PRONOUNS, THIRD_PERSON, codes, fit_of
from .describing import describe
from .meanings import meanings, similarity
from .records import Records
from .relations import BINDING, BINDINGS, JOINING, SOURCES, VERDICTS, Relations, read_relations, read_surroundings
from .vocabulary import Vocabulary

_OVERLAPS = ("no-words", "none", "some", "all")
_AGREEMENTS = ("unknown", "differs", "agrees")
PAIR_CHOICES = {
    **dict.fromkeys(SOURCES[:-1], VERDICTS),
    "binding": BINDINGS,
    "match": ("none", "noun-in-anaphor", "noun-in-antecedent", "first-name", "same-noun", "same-words"),
    "new_words_found": _OVERLAPS,  # the anaphor's modifiers, in the candidate
    "old_words_kept": _OVERLAPS,  # the candidate's, in the anaphor
    "tails_shared": _OVERLAPS,
    "name_words_found": _OVERLAPS,  # the words of the anaphor's name, in the candidate
    "wordnet": SENSE_RELATIONS,
    "genders": _AGREEMENTS,
    "numbers": _AGREEMENTS,
    "nesting": ("apart", "adjacent", "one-word-between", "inside", "in-its-tail"),
    "tie": ("none", "same-governor", "governs", "is-governed", "same-verb"),
    "voices": ("unquoted", "same", "different", "into-quotation", "out-of-quotation"),
    "rule_chain": ("other", "same-chain", "same-entity", "other-name"),
}
PAIR_COUNTS = (
    "sentences",  # distances
    "mentions",
    "paragraphs",
    "fit",  # how well a third-person pronoun suits the other, from 1 to 5
    "nearer_fits",  # nearer candidates that agree,
    "nearer_nouns",  # that have the same noun,
    "nearer_in_chain",  # and that the rules chain it with
    "similarity",  # of the two nouns,
    "role_similarity",  # of the anaphor's noun and the role of the candidate's entity,
    "modifier_similarity",  # and of the anaphor's modifier and the candidate's closest word, as `French` and `France`
    "words_between",
    "rule",  # the rule with the firmest verdict
)
PAIR_ATTRIBUTES = (*PAIR_CHOICES, *PAIR_COUNTS)
PAIR_RECORD = np.dtype([(name, np.int16) for name in PAIR_ATTRIBUTES])
NOUN_IN_ANAPHOR, NOUN_IN_ANTECEDENT, FIRST_NAME, SAME_NOUN, SAME_WORDS = range(1, len(PAIR_CHOICES["match"]))
NO_WORDS, NO_OVERLAP, SOME_OVERLAP, FULL_OVERLAP = range(len(_OVERLAPS))
DIFFERS, AGREES = codes(_AGREEMENTS, "differs agrees")
ADJACENT, ONE_WORD_BETWEEN, INSIDE, IN_ITS_TAIL = range(1, len(PAIR_CHOICES["nesting"]))
SAME_GOVERNOR, GOVERNS, IS_GOVERNED, SAME_VERB = range(1, len(PAIR_CHOICES["tie"]))
SAME_VOICE, OTHER_VOICE, INTO_QUOTATION, OUT_OF_QUOTATION = range(1, len(PAIR_CHOICES["voices"]))
SAME_CHAIN, SAME_ENTITY, OTHER_NAME = range(1, len(PAIR_CHOICES["rule_chain"]))
_RULE_CODES = 32749  # a prime that fits 16 bits
_HYPERNYMS, _MOST_WORDS = 7, 14


@dataclass(frozen=True)
class Pairs:
    """A shard's mentions, and the candidates of all or some. `mentions` and `between` are `Records` over `options`."""

    mentions: Any
    options: Options
    relations: Relations
    vocabulary: Vocabulary

    @classmethod
    def join(cls, parts: Sequence["Pairs"]) -> "Pairs":
        columns = zip(*(part.options[1:] for part in parts), strict=True)
        return replace(parts[0], options=Options(parts[0].options.items, *map(np.concatenate, columns)))

    def select(self, rows: Array) -> "Pairs":
        items, own, other, between = self.options
        return replace(self, options=Options(items, own[rows], other[rows], between[rows]))

    @cached_property
    def between(self) -> Any:
        return Records(self.options.between, PAIR_RECORD)

    @cached_property
    def proposed(self) -> Array:
        """Which pairs a rule has linked."""
        return np.logical_or.reduce([self.between[layer] == each for layer in RULE_LAYERS for each in JOINING])

    @cached_property
    def rule_names(self) -> dict[int, str]:
        return {0: ""} | {
            rule_code(code): self.vocabulary.words[code] for code in np.unique(self.relations.rule).tolist()
        }


def rule_code(word_code: Any) -> Any:
    return word_code % _RULE_CODES


def read_pairs(shard: Shard, articles: Sequence[Candidates], styles: Array) -> Pairs:
    """`styles` has a code for each article's way of annotating."""
    return next(pairs_in_blocks(shard, articles, styles, sys.maxsize))


def pairs_in_blocks(shard: Shard, articles: Sequence[Candidates], styles: Array, size: int) -> Iterator[Pairs]:
    """The pairs of so many mentions at a time."""
    vocabulary = Vocabulary()
    relations, around = read_relations(shard, articles, vocabulary), read_surroundings(articles)
    mentions, content, content_meanings = describe(shard, styles, relations, around, vocabulary)
    nouns = shard.strings(TOKENS, "form")[mentions.head].canonical()
    senses = np.array(list(map(_senses, nouns.values)), np.int32).reshape(-1, SENSES + _HYPERNYMS)[nouns.codes]
    senses[is_among(mentions.type, PRONOUNS) | ((mentions.type == NAME) & (mentions.animacy == PERSON))] = -1
    candidates = find_candidates(mentions, relations, senses)
    cuts = candidates[0].searchsorted(range(size, len(mentions), size))
    for own, other in zip(*(np.split(column, cuts) for column in candidates), strict=True):
        options = Options(mentions.table, own, other, np.zeros((len(own), len(PAIR_ATTRIBUTES)), np.int16))
        pairs = Pairs(mentions, options, relations, vocabulary)
        _compare(mentions.rows, content, senses, meanings().vectors, own, other, pairs.between.rows)
        _compare_modifiers(mentions.rows, content_meanings, meanings().vectors, own, other, pairs.between.rows)
        _add_relations(pairs)
        yield pairs


@lru_cache(maxsize=1 << 15)
def _senses(word: str) -> list[int]:
    own, above = sorted(frequent_senses(word)), sorted(near_hypernyms(word))
    return [*own, *[-1] * SENSES][:SENSES] + [*above, *[-1] * _HYPERNYMS][:_HYPERNYMS]


def _add_relations(pairs: Pairs) -> None:
    _, own, other, table = pairs.options
    inside = slice(*pairs.relations.later.searchsorted([own[0], own[-1] + 1]))
    relations = Relations(*(column[inside] for column in pairs.relations))
    keys = (own.astype(np.int64) << 32) - other
    sought = (relations.later.astype(np.int64) << 32) - relations.earlier
    rows = np.searchsorted(keys, sought).clip(max=len(keys) - 1)
    found = np.flatnonzero(keys[rows] == sought)
    table[rows[found], relations.source[found]] = relations.verdict[found]
    ruled = found[relations.source[found] != BINDING]
    ruled = ruled[np.argsort(relations.verdict[ruled], kind="stable")]  # the firmest verdict names the rule
    pairs.between.rule[rows[ruled]] = rule_code(relations.rule[ruled])


@compiled
def _compare(
    mentions: Any, content: Array, senses: Array, vectors: Array, own: Array, other: Array, between: Any
) -> None:
    fits = nouns = in_chain = ZERO
    for row in range(len(own)):
        anaphor, candidate, pair = mentions[own[row]], mentions[other[row]], between[row]
        if own[row] == other[row]:
            fits = nouns = in_chain = ZERO
            continue
        pair.sentences = _stepped(anaphor.sentence - candidate.sentence)
        pair.mentions = _stepped(anaphor.position - candidate.position)
        pair.words_between = _stepped(min(max(anaphor.start - candidate.end, 0), 90))
        pair.paragraphs = min(anaphor.paragraph - candidate.paragraph, 3)
        pair.wordnet = sense_relation(senses, np.int64(own[row]), np.int64(other[row]))
        pair.similarity = similarity(vectors, anaphor.meaning, candidate.meaning)
        pair.role_similarity = similarity(vectors, anaphor.meaning, candidate.role_meaning)
        pair.rule_chain = _rule_chain(anaphor, candidate)
        _compare_words(content, anaphor, candidate, pair)
        _compare_agreement(anaphor, candidate, pair)
        _compare_places(anaphor, candidate, pair)
        pair.nearer_fits, pair.nearer_nouns, pair.nearer_in_chain = _stepped(fits), min(nouns, 4), min(in_chain, 2)
        fits += pair.fit >= 3 if anaphor.type in THIRD_PERSON else anaphor.animacy == candidate.animacy
        nouns += pair.match in (SAME_NOUN, SAME_WORDS)
        in_chain += anaphor.chain == candidate.chain


@compiled
def _compare_modifiers(mentions: Any, words: Array, vectors: Array, own: Array, other: Array, between: Any) -> None:
    for row in range(len(own)):
        anaphor, candidate = mentions[own[row]], mentions[other[row]]
        if anaphor.type in DEFINITES and anaphor.head > anaphor.start and candidate.type not in PRONOUNS:
            for token in range(candidate.start, min(candidate.end, candidate.start + _MOST_WORDS)):
                alike = similarity(vectors, words[anaphor.head - 1], words[token])
                between[row].modifier_similarity = max(between[row].modifier_similarity, alike)


@compiled
def _rule_chain(anaphor: Any, candidate: Any) -> int:
    if anaphor.chain == candidate.chain:
        return SAME_ENTITY if anaphor.entity == candidate.entity else SAME_CHAIN
    return OTHER_NAME if anaphor.chain_is_named and candidate.chain_is_named else 0


@compiled
def _stepped(count: int) -> int:
    return count if count < 5 else min(int(2 * np.log2(count)) + 1, 16)


@compiled
def _compare_words(content: Array, anaphor: Any, candidate: Any, pair: Any) -> None:
    if anaphor.type in PRONOUNS or candidate.type in PRONOUNS:
        pair.match = SAME_NOUN * (anaphor.noun == candidate.noun and anaphor.gender == candidate.gender)
        return
    if anaphor.noun == candidate.noun:
        pair.match = SAME_WORDS if anaphor.wording == candidate.wording else SAME_NOUN
    elif anaphor.name_start and anaphor.name_start == candidate.name_start:
        pair.match = FIRST_NAME
    elif _holds(content, candidate.start, candidate.core_end, anaphor.noun):
        pair.match = NOUN_IN_ANTECEDENT
    elif _holds(content, anaphor.start, anaphor.core_end, candidate.noun):
        pair.match = NOUN_IN_ANAPHOR
    pair.new_words_found = _overlap(content, anaphor.start, anaphor.core_end, anaphor.noun, candidate)
    pair.old_words_kept = _overlap(content, candidate.start, candidate.core_end, candidate.noun, anaphor)
    pair.tails_shared = _overlap(content, anaphor.core_end, anaphor.end, anaphor.noun, candidate)
    if anaphor.type == NAME:
        pair.name_words_found = _overlap(content, anaphor.name_first, anaphor.core_end, np.int32(0), candidate)


@compiled
def _holds(content: Array, start: int, end: int, lemma: int) -> bool:
    found = False
    for token in range(start, min(end, start + _MOST_WORDS)):
        found |= content[token] == lemma
    return found


@compiled
def _overlap(content: Array, start: int, end: int, noun: int | np.int32, mention: Any) -> int:
    """How many of the span's content words, its noun aside, the mention has, as a place in `_OVERLAPS`."""
    words = found = 0
    for token in range(start, min(end, start + _MOST_WORDS)):
        if content[token] and content[token] != noun:
            words += 1
            found += _holds(content, mention.start, mention.end, content[token])
    return NO_WORDS if not words else NO_OVERLAP if not found else SOME_OVERLAP if found < words else FULL_OVERLAP


@compiled
def _compare_agreement(anaphor: Any, candidate: Any, pair: Any) -> None:
    fit = fit_of(anaphor, candidate) if anaphor.type in THIRD_PERSON else fit_of(candidate, anaphor)
    pair.fit = 0 if fit < 0 else 1 if fit == 0 else 2 if fit < 3 else 3 if fit < 7 else 4 if fit < 10 else 5
    if anaphor.gender and candidate.gender:
        pair.genders = AGREES if anaphor.gender == candidate.gender else DIFFERS
    if anaphor.number and candidate.number:
        pair.numbers = AGREES if (anaphor.number == PLURAL) == (candidate.number == PLURAL) else DIFFERS


@compiled
def _compare_places(anaphor: Any, candidate: Any, pair: Any) -> None:
    gap = anaphor.start - candidate.end
    if gap < 0:
        pair.nesting = INSIDE if anaphor.start < candidate.core_end else IN_ITS_TAIL
    elif gap < 2 and anaphor.sentence == candidate.sentence:
        pair.nesting = ONE_WORD_BETWEEN if gap else ADJACENT
    if anaphor.governor == candidate.head:
        pair.tie = GOVERNS
    elif candidate.governor == anaphor.head:
        pair.tie = IS_GOVERNED
    elif anaphor.verb and anaphor.verb == candidate.verb:
        pair.tie = SAME_GOVERNOR if anaphor.governor == candidate.governor else SAME_VERB
    if anaphor.voice and candidate.voice:
        pair.voices = SAME_VOICE if anaphor.voice == candidate.voice else OTHER_VOICE
    elif anaphor.voice or candidate.voice:
        pair.voices = INTO_QUOTATION if candidate.voice else OUT_OF_QUOTATION

"""Describes each pair of a mention and a candidate by a row of small numbers."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from ....pipeline.layers import TOKENS, Shard
from ...common.compiled import compiled
from ...common.learning.ranking import Array, Options
from ...common.vocabulary.nouns import frequent_senses, near_hypernyms
from .candidates import SENSE_RELATIONS, SENSES, find_candidates, sense_relation
from .mention_traits import describe
from .notes import BINDINGS, EVIDENCE, LINK, RULE_LAYERS, SOURCES, VERDICTS, Notes, read_scenes
from .traits import NAME, PERSON, PLURAL, THEY, TRAITS, fit_of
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
    "rule",  # the rule with the firmest verdict
)
PAIR_TRAITS = (*PAIR_CHOICES, *PAIR_COUNTS)
PAIR_RECORD = np.dtype([(name, np.int16) for name in PAIR_TRAITS])
SAME_NOUN = PAIR_CHOICES["match"].index("same-noun")
_RULE_CODES = 32749  # a prime that fits 16 bits
_HYPERNYMS, _MOST_WORDS = 7, 14


@dataclass(frozen=True)
class Pairs:
    """A shard's mentions and their candidates. `mentions` and `between` are records over the arrays of `options`."""

    mentions: Any
    between: Any
    options: Options
    notes: Notes
    vocabulary: Vocabulary

    def proposed(self, verdicts: Collection[int] = (EVIDENCE, LINK)) -> Array:
        """Which pairs a rule has given one of these verdicts."""
        found = [self.between[layer.name] == verdict for layer in RULE_LAYERS for verdict in verdicts]
        return np.logical_or.reduce(found)

    @cached_property
    def rule_names(self) -> dict[int, str]:
        return {0: ""} | {rule_code(code): self.vocabulary.words[code] for code in np.unique(self.notes.rule).tolist()}


def rule_code(word_code: Any) -> Any:
    return word_code % _RULE_CODES


def read_pairs(shard: Shard, styles: Array) -> Pairs:
    """`styles` has a code for each article's way of annotating."""
    vocabulary = Vocabulary()
    notes, setting = read_scenes(shard, vocabulary)
    mentions, content = describe(shard, styles, notes, setting, vocabulary)
    nouns = shard.strings(TOKENS, "form")[mentions.head].canonical()
    senses = np.array(list(map(_senses, nouns.values)), np.int32).reshape(-1, SENSES + _HYPERNYMS)[nouns.codes]
    senses[(mentions.type < NAME) | ((mentions.type == NAME) & (mentions.animacy == PERSON))] = -1
    own, other = find_candidates(mentions, notes, senses)
    table = np.zeros((len(own), len(PAIR_TRAITS)), np.int16)
    between = table.view(PAIR_RECORD)[:, 0].view(np.recarray)
    _compare(mentions, content, senses, own, other, between)
    _add_notes(table, between, notes, own, other)
    items = np.asarray(mentions).view(np.int32).reshape(-1, len(TRAITS))
    return Pairs(mentions, between, Options(items, own, other, table), notes, vocabulary)


@lru_cache(maxsize=1 << 15)
def _senses(word: str) -> list[int]:
    own, above = sorted(frequent_senses(word)), sorted(near_hypernyms(word))
    return [*own, *[-1] * SENSES][:SENSES] + [*above, *[-1] * _HYPERNYMS][:_HYPERNYMS]


def _add_notes(table: Array, between: Any, notes: Notes, own: Array, other: Array) -> None:
    keys = (own.astype(np.int64) << 32) - other
    sought = (notes.later.astype(np.int64) << 32) - notes.earlier
    rows = np.searchsorted(keys, sought).clip(max=len(keys) - 1)
    found = np.flatnonzero(keys[rows] == sought)
    table[rows[found], notes.source[found]] = notes.verdict[found]
    ruled = found[notes.source[found] < SOURCES.index("binding")]
    ruled = ruled[np.argsort(notes.verdict[ruled], kind="stable")]  # the firmest verdict names the rule
    between.rule[rows[ruled]] = rule_code(notes.rule[ruled])


@compiled
def _compare(mentions: Any, content: Array, senses: Array, own: Array, other: Array, between: Any) -> None:
    fits = nouns = in_chain = 0
    for row in range(len(own)):
        anaphor, candidate, pair = mentions[own[row]], mentions[other[row]], between[row]
        if own[row] == other[row]:
            fits = nouns = in_chain = 0
            continue
        pair.sentences = _stepped(anaphor.sentence - candidate.sentence)
        pair.mentions = _stepped(own[row] - other[row])
        pair.paragraphs = min(anaphor.paragraph - candidate.paragraph, 3)
        pair.wordnet = sense_relation(senses, own[row], other[row])
        pair.rule_chain = int(anaphor.chain == candidate.chain) + int(anaphor.entity == candidate.entity)
        if anaphor.chain != candidate.chain and anaphor.chain_is_named and candidate.chain_is_named:
            pair.rule_chain = 3
        _compare_words(content, anaphor, candidate, pair)
        _compare_agreement(anaphor, candidate, pair)
        _compare_places(anaphor, candidate, pair)
        pair.nearer_fits, pair.nearer_nouns, pair.nearer_in_chain = _stepped(fits), min(nouns, 4), min(in_chain, 2)
        fits += pair.fit >= 3 if anaphor.type <= THEY else anaphor.animacy == candidate.animacy
        nouns += pair.match >= SAME_NOUN
        in_chain += anaphor.chain == candidate.chain


@compiled
def _stepped(count: int) -> int:
    return count if count < 5 else min(int(2 * np.log2(count)) + 1, 16)


@compiled
def _compare_words(content: Array, anaphor: Any, candidate: Any, pair: Any) -> None:
    if anaphor.type < NAME or candidate.type < NAME:
        pair.match = SAME_NOUN * (anaphor.noun == candidate.noun and anaphor.gender == candidate.gender)
        return
    if anaphor.noun == candidate.noun:
        pair.match = SAME_NOUN + (anaphor.wording == candidate.wording)
    elif anaphor.name_start and anaphor.name_start == candidate.name_start:
        pair.match = 3
    elif _holds(content, candidate.start, candidate.core_end, anaphor.noun):
        pair.match = 2
    elif _holds(content, anaphor.start, anaphor.core_end, candidate.noun):
        pair.match = 1
    pair.new_words_found = _overlap(content, anaphor.start, anaphor.core_end, anaphor.noun, candidate)
    pair.old_words_kept = _overlap(content, candidate.start, candidate.core_end, candidate.noun, anaphor)
    pair.tails_shared = _overlap(content, anaphor.core_end, anaphor.end, anaphor.noun, candidate)


@compiled
def _holds(content: Array, start: int, end: int, lemma: int) -> bool:
    found = False
    for token in range(start, min(end, start + _MOST_WORDS)):
        found |= content[token] == lemma
    return found


@compiled
def _overlap(content: Array, start: int, end: int, noun: int, mention: Any) -> int:
    """How many of the span's content words, its noun aside, the mention has, as a place in `_OVERLAPS`."""
    words = found = 0
    for token in range(start, min(end, start + _MOST_WORDS)):
        if content[token] and content[token] != noun:
            words += 1
            found += _holds(content, mention.start, mention.end, content[token])
    return 0 if not words else 1 if not found else 2 if found < words else 3


@compiled
def _compare_agreement(anaphor: Any, candidate: Any, pair: Any) -> None:
    fit = fit_of(anaphor, candidate) if anaphor.type <= THEY else fit_of(candidate, anaphor)
    pair.fit = 0 if fit < 0 else 1 if fit == 0 else 2 if fit < 3 else 3 if fit < 7 else 4 if fit < 10 else 5
    if anaphor.gender and candidate.gender:
        pair.genders = 1 + (anaphor.gender == candidate.gender)
    if anaphor.number and candidate.number:
        pair.numbers = 1 + ((anaphor.number == PLURAL) == (candidate.number == PLURAL))


@compiled
def _compare_places(anaphor: Any, candidate: Any, pair: Any) -> None:
    gap = anaphor.start - candidate.end
    if anaphor.sentence == candidate.sentence and gap < 2:
        pair.nesting = 1 + gap if gap >= 0 else 3 if anaphor.start < candidate.core_end else 4
    if anaphor.governor == candidate.head:
        pair.tie = 2
    elif candidate.governor == anaphor.head:
        pair.tie = 3
    elif anaphor.verb and anaphor.verb == candidate.verb:
        pair.tie = 1 if anaphor.governor == candidate.governor else 4
    if anaphor.voice and candidate.voice:
        pair.voices = 1 if anaphor.voice == candidate.voice else 2
    elif anaphor.voice or candidate.voice:
        pair.voices = 3 if candidate.voice else 4

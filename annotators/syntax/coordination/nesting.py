"""Splits a phrase with several conjunctions into its top-level conjuncts, so that no head is shared too widely."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from ....pipeline.layers import TOKENS, Shard
from ...common.schemas.coordination import PHRASES
from ...common.schemas.tags import PLURAL_TAGS, POS
from .phrases import Phrase, is_one_name
from .words import PhraseWords, Readings

_MOST_MEMBERS = 12
"""Of a list that shares its head inside a longer phrase. The limit keeps the work linear."""


def top_level_parts(
    shard: Shard, phrases: Sequence[Phrase], read: Callable[[PhraseWords], Readings]
) -> list[list[Phrase]]:
    """The parts of each phrase, or just the phrase if it is one flat list. A part may be a single stretch."""
    tokens = _Tokens(shard)
    nested = {number for number, phrase in enumerate(phrases) if len(phrase) > 2 and tokens.conjunctions(phrase) > 1}
    runs = [run for number in sorted(nested) for run in _runs(phrases[number])]
    sharing = set()
    if runs:
        words = PhraseWords(shard, runs)
        readings = zip(runs, words.conjuncts(read(words)), strict=True)
        sharing = {tuple(run) for run, conjuncts in readings if conjuncts and conjuncts[-1] != run[-1]}
    if PHRASES not in shard:  # a list that shares no head is best left whole, as `mentions` makes it one mention
        nested = {number for number in nested if tuple(phrases[number]) in sharing}
    return [
        list(_parts(phrase, tokens, lambda run: tuple(run) in sharing)) if number in nested else [phrase]
        for number, phrase in enumerate(phrases)
    ]


def _runs(phrase: Phrase) -> Iterator[Phrase]:
    """The runs of stretches whose last has a word to spare for a shared head."""
    for last, (start, end) in enumerate(phrase):
        if end - start > 1:
            yield from (phrase[first : last + 1] for first in range(max(last + 1 - _MOST_MEMBERS, 0), last))


def _parts(phrase: Phrase, tokens: "_Tokens", shares_head: Callable[[Phrase], bool]) -> Iterator[Phrase]:
    """A name or a shared head ends a part, which reaches as far to the left as the head is shared."""
    done = 0
    for end in range(2, len(phrase) + 1):
        runs = [phrase[first:end] for first in range(max(done, end - _MOST_MEMBERS), end - 1)]
        if runs and tokens.is_name(runs[-1]):
            part = runs[-1]
        else:
            part = next((run for run in runs if shares_head(run) and tokens.may_share_head(run)), [])
        if part:
            yield from _without_shared_head(phrase[done : end - len(part)], shares_head)
            yield part
            done = end
    yield from _without_shared_head(phrase[done:], shares_head)


def _without_shared_head(run: Phrase, shares_head: Callable[[Phrase], bool]) -> list[Phrase]:
    """The stretches between the parts stay together, since they may share a modifier."""
    end = len(run)
    while shares_head(run[:end]):
        end -= 1
    return [run[:end], *([each] for each in run[end:])] if run else []


class _Tokens:
    def __init__(self, shard: Shard) -> None:
        self.forms, tags = shard.strings(TOKENS, "form"), shard.strings(POS, "tag")
        self.is_comma = self.forms.among(",", ";")
        self.is_plural, self.is_determiner = tags.among(*PLURAL_TAGS), tags.among("DT", "PRP$")

    def conjunctions(self, run: Phrase) -> int:
        return sum(not self.is_comma[each.start - 1] for each in run[1:])

    def is_name(self, pair: Phrase) -> bool:
        first, (second, *rest) = (self.forms[slice(*each)].tolist() for each in pair)
        return self.conjunctions(pair) == 1 and is_one_name(first[-1], second, " ".join(rest))

    def may_share_head(self, run: Phrase) -> bool:
        """The resolver sees little of a list's inner members. A plural or a determiner there marks a whole phrase."""
        if self.is_comma[run[-1].start - 1]:
            return False
        if len(run) == 2:
            return not self.is_comma[run[0].end]  # `, and` ends a longer list
        return not any(self.is_plural[one.end - 1] or self.is_determiner[other.start] for one, other in pairwise(run))

"""Counts how corpora spell each word, and compiles the counts with dictionaries into `WordCases`."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from ...common.hashing import Hashes, mixes, short_keys
from ..common.word_cases import ALWAYS, NEVER, WordCases, word_hashes

Prose = Sequence[Sequence[str]]
"""A document in ordinary case, as sentences of token forms."""

_HABIT_STEPS = (0.02, 0.1, 0.3, 0.6, 0.85, 0.97)
_OPENER_STEPS = (0.02, 0.08, 0.2, 0.5)
_RESTARTS = frozenset({'"', ":", "(", "[", "--", "*", "•", "'"})


@dataclass
class Dictionary:
    """Entries are words, or two words with a space between, in lower case."""

    listed: defaultdict[str, int] = field(default_factory=lambda: defaultdict(int))
    spellings: dict[str, str] = field(default_factory=dict)
    """Spellings with capitals, for words that the corpora never capitalize."""
    certain: dict[str, str] = field(default_factory=dict)
    """Spellings that overrule the corpora."""


def count_spellings(documents: Iterable[Prose]) -> Counter[str]:
    """In how many documents each spelling of a word or pair stands where its case is its own."""
    counts: Counter[str] = Counter()
    for document in documents:
        seen: set[str] = set()
        for sentence in document:
            free = [
                word if before not in _RESTARTS and word[0].isalpha() else "" for before, word in pairwise(sentence)
            ]
            seen.update(free, (f"{first} {second}" for first, second in pairwise(free) if first and second))
        counts.update(seen - {""})
    return counts


def opener_shares(documents: Iterable[Prose]) -> dict[str, float]:
    """How often each word that is not rare starts a sentence, out of the times it could be taken to."""
    anywhere: Counter[str] = Counter()
    first: Counter[str] = Counter()
    for document in documents:
        for sentence in document:
            words = [word.lower() for word in sentence if word[0].isalpha()]
            anywhere.update(words)
            first.update(words[:1])
    return {word: first[word] / count for word, count in anywhere.items() if count >= 8}


def compile_cases(spellings: Counter[str], openers: Mapping[str, float], dictionary: Dictionary) -> WordCases:
    total: Counter[str] = Counter()
    capitalized: Counter[str] = Counter()
    usual = dict(dictionary.spellings)
    for spelling, count in sorted(spellings.items(), key=lambda item: (item[1], item[0])):
        entry = spelling.lower()
        total[entry] += count
        if all(not word.islower() for word in spelling.split()):
            capitalized[entry] += count
            usual[entry] = spelling
    for entry, spelling in dictionary.certain.items():
        total[entry], capitalized[entry], usual[entry] = 100, 100 * (spelling != entry), spelling
    entries = sorted({*dictionary.listed, *(entry for entry in total if " " not in entry or capitalized[entry])})
    seen = np.array([total[entry] for entry in entries])
    share = np.array([capitalized[entry] for entry in entries]) / np.maximum(seen, 1)
    opener = np.array([openers.get(entry, -1) for entry in entries])
    keys, rows = np.unique(short_keys(_entry_hashes(entries)), return_index=True)
    columns = (
        np.where(seen > 0, np.minimum(NEVER + np.digitize(share, _HABIT_STEPS), ALWAYS), 0).astype(np.uint8),
        np.digitize(seen, (1, 2, 4, 10, 40)).astype(np.uint8),
        np.digitize(opener, (0, *_OPENER_STEPS)).astype(np.uint8),
        np.array([dictionary.listed.get(entry, 0) for entry in entries], np.uint8),
        np.array([0 if " " in entry else _capital_bits(usual.get(entry, "")) for entry in entries], np.uint16),
    )
    return WordCases(np.insert(keys, 0, 0), *(np.insert(column[rows], 0, 0) for column in columns))


def _entry_hashes(entries: Sequence[str]) -> Hashes:
    firsts, spaces, seconds = zip(*(entry.partition(" ") for entry in entries), strict=True)
    hashes = word_hashes(firsts)
    return np.where(np.array(spaces) == " ", mixes(hashes, word_hashes(seconds)), hashes)


def _capital_bits(spelling: str) -> int:
    return sum(1 << place for place, letter in enumerate(spelling[:16]) if letter.isupper())

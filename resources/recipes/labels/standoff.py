"""Shows a text with numbered sentences, and turns chains written as `sentence:words` into offsets."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import cast

from .record import PRONOUNS, Kind, Label, Offsets, Reading, Refusal

# A rough cut, free of any model: the numbers only say where to look, and a mention may run past them.
_SENTENCE = re.compile(r"\S.*?(?:(?<=[a-z0-9)%]{3}[.?!])[\"”’']?(?=\s+[\"“‘']?[A-Z])|(?=\n\s*\n)|\Z)", re.DOTALL)
_NUMBERED = re.compile(
    rf"\b(?:{'|'.join(PRONOUNS.split())}|I|me|my|we|us|our|you|your|this|that|there)\b", re.IGNORECASE
)
_MENTION = re.compile(r"(\d+)([pi]?):\s*(\S.*)")
_PLAIN_QUOTES = str.maketrans("‘’“”", "''\"\"")


def sentences(text: str) -> list[Offsets]:
    return [match.span() for match in _SENTENCE.finditer(text)]


def numbered(text: str) -> str:
    """A line for each sentence. A pronoun that its sentence repeats is shown with its count, ready to copy."""
    lines = []
    for number, (start, end) in enumerate(sentences(text), 1):
        pieces = re.split(f"({_NUMBERED.pattern})", " ".join(text[start:end].split()), flags=re.IGNORECASE)
        totals, seen = Counter(pieces[1::2]), Counter[str]()
        for place in range(1, len(pieces), 2):
            if totals[word := pieces[place]] > 1:
                seen[word] += 1
                pieces[place] += f"#{seen[word]}"
        lines.append(f"{number} {''.join(pieces)}")
    return "\n".join(lines)


@dataclass
class _Wanted:
    written: str
    chain: int
    places: list[Label]
    """Where it could be."""


def read_chains(text: str, lines: Iterable[str]) -> Reading:
    finder, faults = _Finder(text), []
    wanted: list[_Wanted] = []
    reading = Reading(text)
    for line in filter(str.strip, lines):
        members = [each.strip() for each in re.split(r" \| | > (?=\d+:)", line)]
        found = [_Wanted(each, len(reading.chains), finder.places(each)) for each in members]
        faults += [f"not found: {each.written}" for each in found if not each.places]
        if re.search(r" > \d+:", line):
            reading.plurals.append([each.places[0].span for each in found if each.places])
        else:
            wanted += [each for each in found if each.places]
            reading.chains.append([])
    faults += [f"several places, so add #1 or #2: {each.written}" for each in _settle(wanted, reading)]
    if faults := [*dict.fromkeys(faults), *reading.faults()]:
        raise Refusal("\n".join(faults))
    return reading


def _settle(wanted: list[_Wanted], reading: Reading) -> list[_Wanted]:
    """Places each mention that the others leave only one place for, and returns the rest."""
    taken: set[Offsets] = set()
    while True:
        left = []
        for each in wanted:
            chain = reading.chains[each.chain]
            if len(each.places) > 1:
                free = [place for place in each.places if place.span not in taken]
                each.places = [place for place in free if not _repeats(place, chain, reading.text)] or each.places
            twins = sum(other.written == each.written and other.chain == each.chain for other in wanted)
            if len(each.places) <= twins:
                chain.append(each.places[0])
                taken.add(each.places[0].span)
            else:
                left.append(each)
        if len(left) == len(wanted):
            return left
        wanted = left


def _repeats(place: Label, chain: list[Label], text: str) -> bool:
    """Words inside a mention of their own chain are a part of that mention, unless they are a pronoun."""
    start, end = place.span
    inside = any(other.span[0] <= start and end <= other.span[1] for other in chain)
    return inside and not _NUMBERED.fullmatch(text[start:end])


class _Finder:
    def __init__(self, text: str) -> None:
        self.text = text.translate(_PLAIN_QUOTES)
        self.sentences = sentences(text)

    def places(self, written: str) -> list[Label]:
        match = _MENTION.fullmatch(written.translate(_PLAIN_QUOTES))
        if not match or not 0 < int(match[1]) <= len(self.sentences):
            return []
        number = int(match[1])
        start, end = self.sentences[number - 1]
        reach = self.sentences[min(number + 1, len(self.sentences) - 1)][1]
        halves = [[words.strip() for words in half.split(" ~ ")] for half in match[3].split(" = ")]
        firsts = [span for span in self._occurrences(halves[0][0], start, reach) if span[0] < end]
        found = (self._followed(first, halves, reach) for first in firsts)
        return [Label(parts, cast(Kind, match[2])) for parts in found if parts]

    def _followed(self, first: Offsets, halves: list[list[str]], reach: int) -> tuple[Offsets, ...]:
        """The halves, each further run of words being its nearest occurrence after the run before."""
        parts, last = [], first
        for place, half in enumerate(halves):
            runs = [first] if place == 0 else []
            for words in half[len(runs) :]:
                if not (following := self._occurrences(words, last[1], reach)):
                    return ()
                runs.append(last := following[0])
            parts.append((runs[0][0], runs[-1][1]))
        return tuple(parts)

    def _occurrences(self, words: str, start: int, end: int) -> list[Offsets]:
        plain = re.sub(r"(?<=\S)#\d+", "", words)
        pattern = r"\s+".join(map(re.escape, plain.split()))
        whole_words = r"(?<!\w)" * plain[:1].isalnum() + pattern + r"(?!\w)" * plain[-1:].isalnum()
        spans = [match.span() for match in re.compile(whole_words).finditer(self.text, start, end)]
        if len(spans) < 2 or not (count := re.search(r"(?<=\S)#(\d+)", words)):
            return spans
        # The count is that of the words before it: `her#2 nephew` may be the only nephew.
        counted = self._occurrences(words[: count.start()], start, end)[int(count[1]) - 1 :][:1]
        return [span for span in spans if counted and span[0] == counted[0][0]] or spans[int(count[1]) - 1 :][:1]

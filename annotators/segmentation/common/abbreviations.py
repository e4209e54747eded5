"""Tells an abbreviation, which keeps its full stop, from a word."""

import re

from ....pipeline.shipped import resource
from ...common.vocabulary.word_lists import word_map

ABBREVIATIONS = resource("lexicons/abbreviations.txt")
_DOTTED = re.compile(r"(?:[A-Za-z]\.){2,}|(?:[A-Z][a-z]?\.){2,}")


def abbreviation_kind(word: str) -> str:
    """For a word with its full stop: its kind in the list, `dotted` (U.S.), `initial` (J.), or empty for none."""
    if kind := word_map(ABBREVIATIONS).get(word.lower()):
        return kind
    if len(word) == 2 and word[0].isalpha() and word[1] == ".":
        return "initial"
    return "dotted" if _DOTTED.fullmatch(word) else ""


def is_also_a_word(kind: str) -> bool:
    """Whether the full stop after such an abbreviation is better taken for punctuation at the end of a sentence."""
    return kind == "initial" or kind.endswith("?")

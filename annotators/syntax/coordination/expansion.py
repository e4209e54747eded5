"""Rebuilds the phrases that a coordination shortens."""

import re
from collections.abc import Sequence

_CORRELATIVE = re.compile(r"(?i)(?:^|(?<= ))(?:both|either|neither)(?: |$)")
_ARTICLE = re.compile(r"(?i)(?:^|(?<= ))(a)n?$")
_VOWEL_SOUND = re.compile(r"(?i)(?!uni|us[eu]|uti|eu|one\b)[aeiou]|hour|hono|hone[s]|heir")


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

"""Asks for a judgement in plain words. The sentences are linguistics, so they come through an entry point."""

from collections.abc import Sequence
from functools import cache
from importlib.metadata import entry_points
from typing import NamedTuple, Protocol

from .results import Judgement

_LONGEST_QUOTE = 60
_UNKNOWN_TRUST = 0.5
_DEEDS = {"link": "links them", "evidence": "links them", "veto": "keeps them apart", "lost": "turned it down"}


class Wording(Protocol):
    """What an entry point of the group `mucoref.wordings` names, as a rule a module. None passes to the next."""

    def reason(self, judgement: Judgement, agreeing: Sequence[Judgement]) -> str | None:
        """One or two sentences. `agreeing` are other layers' links between the same two mentions."""

    def trust(self, judgement: Judgement) -> float | None:
        """For a link with no probability, how often the links of its rule are right."""


class _Plain(NamedTuple):
    """For a user's own rules, whose names and evidence are all that is known."""

    def reason(self, judgement: Judgement, agreeing: Sequence[Judgement]) -> str:
        rule = f"The rule {quoted(judgement.rule)} of the" if judgement.rule else "The"
        evidence = f": {judgement.evidence.rstrip('.')}" if judgement.evidence else ""
        return f"{rule} layer {quoted(judgement.layer)} {_DEEDS.get(judgement.verdict, 'judged them')}{evidence}."

    def trust(self, judgement: Judgement) -> float:
        return _UNKNOWN_TRUST


def reason(judgement: Judgement, agreeing: Sequence[Judgement] = ()) -> str:
    return next(filter(None, (each.reason(judgement, agreeing) for each in _wordings())))


def sureness(link: Judgement) -> float:
    """What orders links from the least sure up."""
    if link.probability is not None:
        return link.probability
    return next(trust for each in _wordings() if (trust := each.trust(link)) is not None)


def quoted(words: str) -> str:
    line = " ".join(words.split())
    return f"“{line if len(line) <= _LONGEST_QUOTE else line[:_LONGEST_QUOTE].rsplit(' ', 1)[0] + ' …'}”"


@cache
def _wordings() -> list[Wording]:
    points = sorted(entry_points(group="mucoref.wordings"), key=lambda point: point.name == "mucoref")
    return [*(point.load() for point in points), _Plain()]

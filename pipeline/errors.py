"""Errors meant for the user: each has a stable code, says what is wrong and gives the next step."""

from collections.abc import Iterable
from difflib import get_close_matches


class MucorefError(Exception):
    """An error that you can mend. `problem` says what is wrong, `advice` what to do, and `code` is a stable name."""

    def __init__(self, code: str, problem: str, advice: str) -> None:
        super().__init__(code, problem, advice)
        self.code, self.problem, self.advice = code, problem, advice

    def __str__(self) -> str:
        return f"{self.problem} {self.advice} [{self.code}]"


class UsageError(MucorefError):
    """Wrong arguments or settings, found before any work."""


class InputError(MucorefError):
    """A file or an article that cannot be read."""


class LayerError(MucorefError):
    """An annotator broke the layer contract."""


def choices_advice(wrong: str, known: Iterable[str]) -> str:
    names = list(known)
    guess = "".join(f"Did you mean '{name}'? " for name in get_close_matches(wrong, names, 1))
    return f"{guess}Choose from: {', '.join(names)}."

"""Errors meant for the user: each has a stable code, says what is wrong and gives the next step."""


class MucorefError(Exception):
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

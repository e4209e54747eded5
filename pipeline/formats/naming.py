"""Puts the file, or a place in it, into an error's message."""

from collections.abc import Iterator
from contextlib import contextmanager

from ..errors import InputError
from .characters import without_surrogates


def at(place: str, error: InputError) -> InputError:
    return InputError(error.code, f"{without_surrogates(place)}: {error.problem}", error.advice)


@contextmanager
def naming(place: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise at(place, error) from None

"""Warnings about the machine, which a run gives once however many processes it has."""

import logging
from collections.abc import Callable
from functools import cache

logger = logging.getLogger(__name__)
_may_speak: Callable[[], bool] | None = None


def share_voice(claim: Callable[[], bool]) -> None:
    """For a worker. `claim` succeeds for one worker alone, so the first with something to say speaks for all."""
    global _may_speak
    _may_speak = cache(claim)


@cache
def say_once(message: str) -> None:
    if _may_speak is None or _may_speak():
        logger.warning(message)

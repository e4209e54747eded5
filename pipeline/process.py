"""Tunes a process that is all ours: the command or a worker, never a user's own program."""

import atexit
import gc


def spare_the_collector() -> None:
    """Rows come by the million and make few cycles, so collect seldom, and not at all on the way out."""
    gc.set_threshold(500_000, 5, 5)
    atexit.register(gc.freeze)

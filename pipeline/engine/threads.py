"""Keeps the libraries' thread pools to one thread while annotators work: on our small products the rest only spin."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import lru_cache
from threading import Lock

from threadpoolctl import ThreadpoolController

_lock, _limit = Lock(), ExitStack()
_callers = 0


@contextmanager
def one_thread() -> Iterator[None]:
    """BLAS has one limit for the whole process, which the last of several callers lifts. OpenMP has one a thread."""
    global _callers
    blas, openmp = _pools(len(sys.modules))
    with _lock:
        if not _callers:
            _limit.enter_context(blas.limit(limits=1))
        _callers += 1
    try:
        with openmp.limit(limits=1):
            yield
    finally:
        with _lock:
            _callers -= 1
            if not _callers:
                _limit.close()


@lru_cache(maxsize=1)  # finding them takes milliseconds, and only an import brings new ones
def _pools(modules: int) -> tuple[ThreadpoolController, ThreadpoolController]:
    pools = ThreadpoolController()
    return pools.select(user_api="blas"), pools.select(user_api="openmp")

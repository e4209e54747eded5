"""Runs a task over shards, in this process or in a pool, and gives the results in order."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from itertools import chain, islice
from multiprocessing.synchronize import Semaphore

from ..layers import ArticleText
from ..notices import share_voice
from ..process import spare_the_collector
from .task import ShardResult, Task

Texts = Sequence[ArticleText]
Workers = Callable[[Iterable[Texts]], Iterator[ShardResult]]
SHARDS_AHEAD = 3
"""For each worker: enough to keep all busy, and no more in memory."""
_WORKER_DIED = "Its worker process died twice, perhaps for lack of memory. Try again with fewer --jobs."
_task: Task


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run_locally(task: Task, jobs: int, shards: Iterable[Texts]) -> Iterator[ShardResult]:
    waiting = iter(shards)
    first = list(islice(waiting, 2))
    if jobs == 1 or len(first) < 2:  # a pool would cost more to start than it saves
        yield from map(task, chain(first, waiting))
        return
    pool = _Pool(task, jobs)
    try:
        for texts in chain(first, waiting):
            pool.submit(texts)
            if len(pool.pending) > SHARDS_AHEAD * jobs:
                yield pool.next_result()
        while pool.pending:
            yield pool.next_result()
    finally:
        pool.close()


class _Pool:
    """A process pool that outlives the death of a worker."""

    def __init__(self, task: Task, jobs: int) -> None:
        self.task, self.jobs = task, jobs
        self.pending: deque[tuple[Texts, Future[ShardResult]]] = deque()
        self.context = multiprocessing.get_context("spawn")
        self.voice = self.context.Semaphore()
        self.executor = self._start()

    def _start(self) -> ProcessPoolExecutor:
        return ProcessPoolExecutor(self.jobs, self.context, _start_worker, (self.task, self.voice))

    def submit(self, texts: Texts) -> None:
        try:
            future = self.executor.submit(_work, texts)
        except BrokenProcessPool as error:
            future = Future()
            future.set_exception(error)
        self.pending.append((texts, future))

    def next_result(self) -> ShardResult:
        texts, future = self.pending.popleft()
        try:
            return future.result()
        except BrokenProcessPool:
            others = [each for each, _ in self.pending]
            self.pending.clear()
            self._restart()
            result = self._alone(texts)
            for each in others:
                self.submit(each)
            return result

    def _alone(self, texts: Texts) -> ShardResult:
        """With nothing else running, a second death is this shard's own."""
        try:
            return self.executor.submit(_work, texts).result()
        except BrokenProcessPool:
            self._restart()
            return ShardResult.lost(len(texts), _WORKER_DIED)

    def _restart(self) -> None:
        self.executor.shutdown()
        self.executor = self._start()

    def close(self) -> None:
        self.executor.shutdown(cancel_futures=True)


def _start_worker(task: Task, voice: Semaphore) -> None:
    global _task
    _task = task
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # on Ctrl-C, stop at once and leave the talking to the parent
    spare_the_collector()
    share_voice(partial(voice.acquire, False))
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _work(texts: Texts) -> ShardResult:
    return _task(texts)

"""Runs a task over shards, in this process or in a pool, and gives the results in order."""

import atexit
import multiprocessing
import os
import signal
import threading
import traceback
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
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
_SPAWN = multiprocessing.get_context("spawn")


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


class _Worker:
    """A process on a pipe of its own, which breaks when it dies. It starts when it is first needed."""

    def __init__(self, task: Task, voice: Semaphore) -> None:
        self.task, self.voice = task, voice
        self.running: tuple[BaseProcess, Connection] | None = None

    def __call__(self, texts: Texts) -> ShardResult | None:
        """None if the process died."""
        process, pipe = self.running = self.running or self._start()
        try:
            pipe.send(texts)
            answer: ShardResult | Exception = pipe.recv()
        except (EOFError, OSError):
            self.hang_up()
            process.join()
            return None
        if isinstance(answer, Exception):
            raise answer
        return answer

    def _start(self) -> tuple[BaseProcess, Connection]:
        near, far = _SPAWN.Pipe()
        with far:
            process = _SPAWN.Process(target=_serve, args=(far, self.task, self.voice))
            process.start()
        return process, near

    def hang_up(self) -> BaseProcess | None:
        """Gives the process, which will now end."""
        if not self.running:
            return None
        (process, pipe), self.running = self.running, None
        pipe.close()
        return process


class _Pool:
    """Outlives the death of a worker, after which `ProcessPoolExecutor` can wait for ever on its shared pipes."""

    def __init__(self, task: Task, jobs: int) -> None:
        self.pending: deque[tuple[Texts, Future[ShardResult | None]]] = deque()
        voice = _SPAWN.Semaphore()
        self.workers = [_Worker(task, voice) for _ in range(jobs)]
        self.idle = deque(self.workers)  # never empty: there are as many as threads
        self.threads = ThreadPoolExecutor(jobs)
        atexit.register(self.close)  # else a pool that is left open would keep Python from ending

    def submit(self, texts: Texts) -> None:
        self.pending.append((texts, self.threads.submit(self._work, texts)))

    def _work(self, texts: Texts) -> ShardResult | None:
        worker = self.idle.pop()
        try:
            return worker(texts)
        finally:
            self.idle.append(worker)

    def next_result(self) -> ShardResult:
        texts, future = self.pending.popleft()
        return future.result() or self._alone(texts) or ShardResult.lost(len(texts), _WORKER_DIED)

    def _alone(self, texts: Texts) -> ShardResult | None:
        """With no other process to take memory, a second death is this shard's own."""
        wait([future for _, future in self.pending])
        self._stop_workers()
        return self.threads.submit(self._work, texts).result()

    def _stop_workers(self) -> None:
        for process in [worker.hang_up() for worker in self.workers]:  # so that they end side by side
            if process:
                process.join()

    def close(self) -> None:
        self.threads.shutdown(cancel_futures=True)
        self._stop_workers()
        atexit.unregister(self.close)


def _serve(pipe: Connection, task: Task, voice: Semaphore) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # on Ctrl-C, stop at once and leave the talking to the parent
    spare_the_collector()
    share_voice(partial(voice.acquire, False))
    threading.Thread(target=_die_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):  # the parent has closed its end
        while True:
            pipe.send(_answer(task, pipe.recv()))


def _answer(task: Task, texts: Texts) -> ShardResult | Exception:
    try:
        return task(texts)
    except Exception as error:
        error.add_note(traceback.format_exc())  # pickling drops the traceback
        return error


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)

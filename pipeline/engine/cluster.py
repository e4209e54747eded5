"""Runs the task on a Dask cluster that shares the file system."""

import logging
import time
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from importlib.metadata import version
from typing import Any

from ..errors import MucorefError, UsageError
from ..layers.loading import loaded_code
from .task import ShardResult, Task
from .workers import SHARDS_AHEAD, Texts, Workers

logger = logging.getLogger(__name__)
Identity = dict[str, Any]
_PATIENCE_SECONDS = 15
_POLL_SECONDS = 2
_REMINDER_SECONDS = 300
_SAME_INSTALL = "Install the same mucoref, libraries, models and annotator files on every machine."


@contextmanager
def on_cluster(task: Task, address: str) -> Iterator[Workers]:
    expected = _identity(task)
    with _quiet_client(), _connect(address) as client:
        with _watching(address):
            _wait_for_a_worker(client, address)
            refusals = client.run(partial(_refuse_if_unlike, task, expected), on_error="return")
        for worker, refusal in refusals.items():
            if refusal is not None:
                cause = getattr(refusal, "problem", f"It cannot load this mucoref: {refusal}.")
                raise UsageError("unlike-worker", f"The worker at {worker} is refused. {cause}", _SAME_INSTALL)
        yield partial(_results, client, address, partial(_work, task, expected))


@contextmanager
def _quiet_client() -> Iterator[None]:
    """Dask logs a lost connection as errors, some with tracebacks. We report it in a line."""

    def is_shown(record: logging.LogRecord) -> bool:
        return (record.levelno < logging.ERROR and not record.exc_info) or logger.isEnabledFor(logging.DEBUG)

    theirs = [logging.getLogger(f"distributed.{name}") for name in ("client", "batched")]
    for each in theirs:
        each.addFilter(is_shown)
    try:
        yield
    finally:
        for each in theirs:
            each.removeFilter(is_shown)


@contextmanager
def _watching(address: str) -> Iterator[None]:
    from distributed.client import ClosedClientError, FutureCancelledError
    from distributed.comm import CommClosedError

    try:
        yield
    except (ClosedClientError, CommClosedError, ConnectionError, FutureCancelledError) as error:
        advice = "Start it and run the command again: the finished layers are kept."
        raise MucorefError("lost-scheduler", f"The Dask scheduler at {address} was lost.", advice) from error


def _threads(client: Any) -> int:
    """Counted each time, as workers come and go."""
    if client.status != "running":
        raise ConnectionError(client.status)
    try:
        return sum(client.nthreads().values())
    except (OSError, RuntimeError) as error:  # what a closing connection raises
        raise ConnectionError(error) from error


def _wait_for_a_worker(client: Any, address: str) -> None:
    """With no end, as a batch system may take hours to start one."""
    reminder = 0.0
    while not _threads(client):
        if time.monotonic() > reminder:
            logger.warning("Waiting for a Dask worker. Start one with `dask worker %s`, or press Ctrl-C.", address)
            reminder = time.monotonic() + _REMINDER_SECONDS
        time.sleep(_POLL_SECONDS / 10)


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError as error:
        advice = "In mucoref's folder, run: pip install '.[dask]'"
        raise UsageError("needs-dask", "--scheduler needs the extra [dask].", advice) from error
    try:
        return Client(address, timeout=_PATIENCE_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        advice = "Give the address that `dask scheduler` prints."
        raise UsageError("no-scheduler", f"No Dask scheduler answers at {address}: {error}.", advice) from error


def _results(client: Any, address: str, work: Any, shards: Iterable[Texts]) -> Iterator[ShardResult]:
    pending: deque[tuple[int, Any]] = deque()
    with _watching(address):
        for texts in shards:
            room = SHARDS_AHEAD * max(_threads(client), 1)
            pending.append((len(texts), client.submit(partial(work, texts), pure=False)))
            while len(pending) > room:
                yield _result(client, address, *pending.popleft())
        while pending:
            yield _result(client, address, *pending.popleft())


def _result(client: Any, address: str, articles: int, future: Any) -> ShardResult:
    """Dask gives a lost worker's shards to the others, and gives up only on one that kills worker after worker."""
    from distributed import KilledWorker

    while not future.done():
        with suppress(TimeoutError):
            future.exception(_POLL_SECONDS)
            break
        _wait_for_a_worker(client, address)
    try:
        return future.result()
    except KilledWorker:
        return ShardResult.lost(articles, "Every Dask worker that took it died, perhaps for lack of memory.")


def _work(task: Task, expected: Identity, texts: Texts) -> ShardResult:
    _refuse_if_unlike(task, expected)  # the worker may have joined since the start
    if not task.run.is_dir():
        raise UsageError("unshared-folder", f"A worker cannot see {task.run}.", "Put --out on a shared file system.")
    return task(texts)


def _identity(task: Task) -> Identity:
    layers = {f"{cause} of '{step.layer}'": digest for step in task.steps for cause, digest in step.causes.items()}
    return {"the version of mucoref": (version("mucoref"), loaded_code(__name__).digest()), **layers}


def _refuse_if_unlike(task: Task, expected: Identity) -> None:
    own = _identity(task)
    if differing := [cause for cause in expected | own if expected.get(cause) != own.get(cause)]:
        raise UsageError("unlike-worker", f"A worker differs in {differing[0]}.", _SAME_INSTALL)

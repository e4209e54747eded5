"""Runs the task on a Dask cluster that shares the file system."""

from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from importlib.metadata import version
from typing import Any

from ..errors import UsageError
from ..layers.code import code_digest
from .task import ShardResult, Task
from .workers import SHARDS_AHEAD, Texts, Workers

Identity = dict[str, Any]
_PATIENCE_SECONDS = 15
_SAME_INSTALL = "Install the same mucoref, models and annotator files on every machine."


@contextmanager
def on_cluster(task: Task, address: str) -> Iterator[Workers]:
    expected = _identity(task)
    with _connect(address) as client:
        for worker, refusal in client.run(partial(_refuse_if_unlike, task, expected), on_error="return").items():
            if refusal is not None:
                cause = getattr(refusal, "problem", f"It cannot load this mucoref: {refusal}.")
                raise UsageError("unlike-worker", f"The worker at {worker} is refused. {cause}", _SAME_INSTALL)
        yield partial(_results, client, task, expected)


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


def _results(client: Any, task: Task, expected: Identity, shards: Iterable[Texts]) -> Iterator[ShardResult]:
    pending: deque[tuple[int, Any]] = deque()
    for texts in shards:
        pending.append((len(texts), client.submit(partial(_work, task, expected, texts), pure=False)))
        # Counted each time, as workers come and go.
        while len(pending) > SHARDS_AHEAD * max(sum(client.nthreads().values()), 1):
            yield _result(*pending.popleft())
    while pending:
        yield _result(*pending.popleft())


def _result(articles: int, future: Any) -> ShardResult:
    """Dask gives a lost worker's shards to the others, and gives up only on one that kills worker after worker."""
    from distributed import KilledWorker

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
    return {"the version of mucoref": (version("mucoref"), code_digest(__name__)), **layers}


def _refuse_if_unlike(task: Task, expected: Identity) -> None:
    own = _identity(task)
    if differing := [cause for cause in expected | own if expected.get(cause) != own.get(cause)]:
        raise UsageError("unlike-worker", f"A worker differs in {differing[0]}.", _SAME_INSTALL)

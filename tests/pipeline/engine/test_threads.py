import pytest
from threadpoolctl import threadpool_info, threadpool_limits

import mucoref
from mucoref.annotators.syntax.parse.network import Network
from mucoref.pipeline.engine.threads import one_thread


def blas_threads():
    return {each["num_threads"] for each in threadpool_info() if "numpy" in each["filepath"]}


pytestmark = pytest.mark.skipif(not blas_threads(), reason="this numpy has no BLAS whose threads can be set")


def test_resolve_uses_one_thread_and_restores_the_users_setting(monkeypatch):
    seen, encode = [], Network.encode
    monkeypatch.setattr(Network, "encode", lambda *arguments: seen.append(blas_threads()) or encode(*arguments))
    with threadpool_limits(2):
        mucoref.resolve("Ida Prowse sold her mill.")
        assert (seen, blas_threads()) == ([{1}], {2})


def test_overlapping_callers_keep_the_limit_until_the_last_leaves():
    first, second = one_thread(), one_thread()
    with threadpool_limits(2):
        first.__enter__()
        second.__enter__()
        first.__exit__(None, None, None)
        assert blas_threads() == {1}
        second.__exit__(None, None, None)
        assert blas_threads() == {2}

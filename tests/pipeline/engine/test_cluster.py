import os

import pytest

from mucoref.pipeline.errors import UsageError

distributed = pytest.importorskip("distributed")

DIES_ONCE = """
class DiesOnce(Repeats):
    def annotate_article(self, article):
        mark = Path(__file__).with_name("died")
        if "Ida7 " in article.text and not mark.exists():
            mark.touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return super().annotate_article(article)
"""


@pytest.fixture(scope="module")
def address():
    options = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster:
        yield cluster.scheduler_address


def test_a_worker_with_other_models_is_refused(project, address):
    code = project.folder / "toy.py"
    # Each process finds a model of its own.
    code.write_text(code.read_text() + "MODEL = Path(__file__).with_name(str(os.getpid())) / 'model.txt'\n")
    (project.folder / str(os.getpid())).mkdir()
    (project.folder / str(os.getpid()) / "model.txt").write_text("weights")
    with pytest.raises(UsageError, match=r"is refused.*the file model\.txt"):
        project.run(scheduler=address)
    assert not project.out.exists()


def test_a_cluster_that_loses_a_worker_gives_what_one_process_gives(project, address):
    project.write_many(40)
    code = project.folder / "toy.py"
    code.write_text(code.read_text() + DIES_ONCE)
    swap = f"repeats={code}:DiesOnce"
    assert project.run(swap, scheduler=address).summary["failed"] == []
    assert (project.folder / "died").exists()
    project.run(swap, out=project.folder / "alone")
    assert project.output() == project.output(project.folder / "alone")


def test_a_wrong_address_is_a_usage_error(project):
    with pytest.raises(UsageError, match="No Dask scheduler"):
        project.run(scheduler="nonsense://127.0.0.1")

"""A run folder of each format version must open, whole, in every release. Never regenerate these fixtures."""

import shutil
from pathlib import Path

import pytest

import mucoref
from mucoref.pipeline.run_folder import FORMAT_VERSION
from mucoref.pipeline.shipped import resource

FIXTURES = Path(__file__).parents[2] / "fixtures"


@pytest.fixture(params=range(1, FORMAT_VERSION + 1))
def old_run(request, tmp_path):
    return mucoref.Run(shutil.copytree(FIXTURES / f"run-version-{request.param}", tmp_path / "run"))


def test_its_chains_links_and_layers_are_all_there(old_run):
    article = old_run["sample-ferry"]
    assert [mention.text for mention in article.chains[1]] == ["Deckhands", "They", "their"]
    assert article.link_of(article.chains[1][1]).antecedent.text == "Deckhands at Corrow Sound Ferries Ltd."
    assert article.shard.layers.keys() == old_run.manifest["pipeline"]["layers"].keys()
    assert "Deckhands want the company" in article.resolved


def test_it_can_be_scored_exported_and_reported(old_run, tmp_path):
    assert mucoref.score(resource("samples/keys/ferry.sgm"), old_run)["muc"].recall == 1
    mucoref.export(old_run, "conllu", tmp_path / "conllu")
    assert mucoref.score(old_run, tmp_path / "conllu")["conll"].f1 == 1
    assert mucoref.report(old_run).path.exists()


def test_its_articles_are_not_dropped_unasked_and_can_be_added_to(old_run, tmp_path):
    (new := tmp_path / "ferry.sgm").write_text("Una Lund said she won.")
    with pytest.raises(mucoref.MucorefError, match="1 article of files that may still exist"):
        mucoref.run(shutil.copy(new, tmp_path / "other.txt"), old_run)
    assert mucoref.run(new, old_run, add=True).docs == ["sample-ferry", "ferry"]


def test_it_can_be_run_into_again(old_run):
    assert mucoref.run(resource("samples/articles/ferry.sgm"), old_run).summary["failed"] == []
    assert not (old_run.path / "edited").exists()

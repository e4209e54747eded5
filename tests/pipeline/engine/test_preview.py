from mucoref.pipeline.engine.job import prepare
from mucoref.pipeline.engine.pipeline_file import load_pipeline
from mucoref.pipeline.engine.preview import preview
from mucoref.pipeline.engine.prune import prune


def forecast(project, *settings):
    job = prepare([project.articles], project.out, load_pipeline(project.pipeline, settings))
    return {name: (each.computed, each.perhaps, *each.reasons) for name, each in preview(job).items() if each.reasons}


def test_a_dry_run_writes_nothing(project):
    assert forecast(project)["chains"] == (2, 0, "new or changed articles")
    assert not project.out.exists()


def test_a_dry_run_names_the_cause_and_what_lies_downstream(project):
    project.run()
    assert forecast(project) == {}
    assert forecast(project, "repeats.shortest=3") == {
        "repeats": (2, 0, "the setting 'shortest' changed"),
        "chains": (0, 2, "it reads repeats"),
    }


def test_editing_an_imported_module_or_its_file_invalidates_only_its_users(project):
    (project.folder / "limit.txt").write_text("1")
    helper = project.folder / "limit_of_words.py"
    helper.write_text("from pathlib import Path\nLIMIT = Path(__file__).with_name('limit.txt')\n")
    code = (project.folder / "toy.py").read_text()
    (project.folder / "mine.py").write_text(f"{code}\nimport limit_of_words\n")
    swap = f"repeats={project.folder / 'mine.py'}:Repeats"
    project.run(swap)
    (project.folder / "limit.txt").write_text("22")
    assert forecast(project, swap)["repeats"] == (2, 0, "the file limit.txt changed")
    assert project.computed(swap) == {"repeats": 2}
    helper.write_text(helper.read_text() + "OTHER = 1\n")
    assert forecast(project, swap)["repeats"] == (2, 0, "the code changed")
    assert project.computed(swap) == {"repeats": 2}


def test_prune_deletes_unused_layers_and_nothing_else(project):
    project.run("repeats.shortest=3")
    project.run()
    [tokens] = (project.out / "layers/tokens").iterdir()
    own = [tokens.with_name("copy.parquet"), tokens.with_name(f"{'0' * 32}.parquet")]
    own[0].write_bytes(tokens.read_bytes())
    own[1].write_text("mine")
    assert len(prune(project.out, dry_run=True)) == 2
    assert sorted(path.parent.name for path in prune(project.out)) == ["chains", "repeats"]
    assert all(path.exists() for path in own)
    assert project.computed() == {}
    assert project.computed("repeats.shortest=3") == {"repeats": 2, "chains": 2}

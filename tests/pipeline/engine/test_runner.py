import json
import re
import shutil

import pyarrow.parquet as pq
import pytest

import mucoref
from mucoref.pipeline.errors import UsageError
from mucoref.pipeline.run_folder import locked


def test_a_run_writes_responses_chains_and_a_summary(project):
    project.write("README.md", "Notes.")
    summary = project.run().summary
    response = (project.out / "response/a.txt").read_text()
    assert response == '<COREF ID="1">Ida</COREF> met Bo. <COREF ID="2" TYPE="IDENT" REF="1">Ida</COREF> left.'
    assert project.clusters() == {"a": [[[0, 3], [12, 15]]], "b": [[[0, 2], [28, 30]], [[12, 15], [21, 24]]]}
    assert (summary["documents"], summary["words"], summary["failed"], summary["skipped"]) == (2, 13, [], ["README.md"])


def test_layers_are_read_only_parquet(project):
    project.run()
    [path] = (project.out / "layers/tokens").iterdir()
    table = pq.read_table(path).to_pydict()
    assert table["form"][:2] == ["Ida", "met"]
    assert table["article"] == [0] * 5 + [1] * 8
    assert not path.stat().st_mode & 0o222


def test_a_second_run_computes_nothing(project):
    assert set(project.computed()) == {"text", "sentences", "tokens", "repeats", "chains"}
    assert project.computed() == {}


def test_a_setting_reruns_what_lies_downstream_and_undoing_it_is_free(project):
    project.run()
    before = project.output()
    assert project.computed("repeats.shortest=3") == {"repeats": 2, "chains": 2}
    assert len(project.clusters()["b"]) == 1
    assert project.computed() == {}
    assert project.output() == before


def test_recomputing_stops_where_a_layer_comes_out_the_same(project):
    project.run()
    assert project.computed("repeats.shortest=2") == {"repeats": 2}


def test_a_word_list_counts_by_its_content(project):
    words = project.folder / "stop.txt"
    words.write_text("Ida")
    project.run(f"repeats.stop_words={words}")
    moved = words.rename(project.folder / "moved.txt")
    assert project.computed(f"repeats.stop_words={moved}") == {}
    moved.write_text("Una")
    assert project.computed(f"repeats.stop_words={moved}") == {"repeats": 2, "chains": 2}


def test_editing_an_annotator_reruns_it(project):
    project.run()
    code = project.folder / "toy.py"
    code.write_text(code.read_text().replace("same-word", "same-form"))
    assert project.run()["a"].mentions[1].rule == "same-form"


def test_an_article_keeps_its_layers_when_it_moves_in_its_file(project):
    document = "<DOC><DOCNO> x </DOCNO><TEXT>Al saw Al.</TEXT></DOC>"
    project.write("c.sgm", document)
    project.run()
    before = project.clusters()["x"]
    project.write("c.sgm", "\n\n" + document)
    assert project.computed() == {}
    assert project.clusters()["x"] == [[[start + 2, end + 2] for start, end in before[0]]]


def test_one_changed_article_redoes_one_shard(project):
    project.write_many(60)
    shards = [record["docs"] for record in project.run().shard_records()]
    assert len(shards) > 3
    project.write("many/030.txt", "Una and Bo saw Bo. " + "x" * 30_000)
    assert project.computed()["tokens"] == next(len(docs) for docs in shards if "030" in docs)


def test_two_workers_give_what_one_gives(project):
    project.write_many(40)
    project.run(jobs=2)
    project.run(out=project.folder / "alone")
    assert project.output() == project.output(project.folder / "alone")


def test_another_run_is_reused_and_left_as_it_was(project):
    project.run()
    before = {path: path.read_bytes() for path in project.out.rglob("*") if path.is_file()}
    new = project.folder / "new"
    assert project.computed("repeats.shortest=3", out=new, reuse_from=project.out) == {"repeats": 2, "chains": 2}
    assert before == {path: path.read_bytes() for path in project.out.rglob("*") if path.is_file()}
    shutil.rmtree(project.out)
    assert [len(article.chains) for article in mucoref.Run(new.rename(project.folder / "moved"))] == [1, 1]


@pytest.mark.parametrize("damage", [lambda data: data[: len(data) // 2], lambda data: b"", lambda data: data[::-1]])
def test_a_damaged_layer_is_computed_again(project, damage):
    project.run()
    [path] = (project.out / "layers/tokens").iterdir()
    content = path.read_bytes()
    path.unlink()
    path.write_bytes(damage(content))
    with pytest.raises(mucoref.MucorefError, match="damaged"):
        mucoref.Run(project.out)["a"]
    assert project.computed() == {"tokens": 2}


def test_a_deleted_article_leaves_no_response_and_a_users_file_stays(project):
    project.write("deep/c.txt", "Al")
    project.run()
    (project.out / "response/notes.txt").write_text("mine")
    (project.articles / "deep/c.txt").unlink()
    project.run()
    assert sorted(path.name for path in (project.out / "response").iterdir()) == ["a.txt", "b.txt", "notes.txt"]


def test_repeated_identifiers_are_numbered(project, caplog):
    project.write("x/a.txt", "Al")
    project.write("y/a.txt", "Al")
    assert project.run().docs == ["a", "b", "a~2", "a~3"]
    assert "a~2" in caplog.text


def test_an_unreadable_file_is_named_and_the_rest_go_on(project):
    (project.articles / "a.txt").write_bytes(bytes(range(256)) * 4)
    summary = project.run().summary
    assert [failure["source"] for failure in summary["failed"]] == ["a.txt"]
    assert list(project.clusters()) == ["b"]


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ("repeats.crash_on=Ida", "Repeats.*ZeroDivisionError: on purpose"),
        ("repeats.overshoot_on=Ida", "Repeats.*'end' outside"),
        ("tokens.crash_on=Ida", "Words.*cannot tokenize"),
    ],
)
def test_a_failing_annotator_costs_one_article_and_is_tried_again(project, setting, cause):
    [failure] = project.run(setting).summary["failed"]
    assert (failure["source"], failure["doc"]) == ("a.txt", "a")
    assert re.search(cause, failure["cause"])
    assert [len(chains) for chains in project.clusters().values()] == [0, 2]
    assert (project.out / "response/a.txt").read_text() == (project.articles / "a.txt").read_text()
    assert project.computed(setting) == {failure["layer"]: 1}


def test_a_reader_that_can_do_without_a_layer_goes_on(project):
    assert project.run("repeats.crash_on=Ida").summary["layers"]["chains"]["computed"] == 2


@pytest.mark.parametrize("open_run", [mucoref.Run, lambda run: mucoref.score(run, run)])
def test_whoever_opens_a_degraded_run_is_told_once(project, caplog, open_run):
    project.run()
    assert "failed layer" not in caplog.text
    project.run("repeats.crash_on=Ida")
    caplog.clear()
    open_run(project.out.rename(project.folder / "moved"))
    assert caplog.text.count("without a failed layer: 'repeats' in 1.") == 1


def test_a_killed_worker_costs_its_shard_alone(project):
    project.write_many(40)
    run = project.run("repeats.die_on=Ida7", jobs=2)
    failed = {failure["doc"] for failure in run.summary["failed"]}
    assert "007" in failed
    assert 0 < len(failed) < 30
    assert all(chains for doc, chains in project.clusters().items() if doc not in failed)


def test_a_run_inside_the_input_is_not_read(project):
    inside = project.articles / "run"
    project.run(out=inside)
    assert project.run(out=inside).docs == ["a", "b"]


def test_output_never_overwrites_input(project):
    project.run()
    with pytest.raises(UsageError, match="inside the run folder"):
        mucoref.run(project.out / "response", project.out, pipeline=project.pipeline)
    with pytest.raises(UsageError, match="neither empty nor a run"):
        project.run(out=project.articles)
    assert sorted(path.name for path in project.articles.iterdir()) == ["a.txt", "b.txt"]


def test_a_second_writer_is_refused(project):
    with locked(project.out), pytest.raises(UsageError, match="Another mucoref"):
        project.run()


def test_a_newer_run_folder_is_refused(project):
    project.run()
    (project.out / "run.json").write_text(json.dumps({"mucoref": "9", "format_version": 99}))
    for attempt in (project.run, lambda: mucoref.Run(project.out)):
        with pytest.raises(UsageError, match="Upgrade"):
            attempt()


def test_an_edited_response_is_set_aside_before_it_is_replaced_or_deleted(project, caplog):
    project.run()
    fresh = (project.out / "response/a.txt").read_text()
    (project.out / "response/a.txt").write_text("first correction")
    project.run("repeats.shortest=3")
    assert (project.out / "response/a.txt").read_text() == fresh
    (project.out / "response/a.txt").write_text("second correction")
    (project.articles / "a.txt").unlink()
    project.run()
    kept = {path.relative_to(project.out).as_posix(): path.read_text() for path in project.out.glob("edited/*/*")}
    assert kept == {"edited/1/a.txt": "first correction", "edited/2/a.txt": "second correction"}
    assert "It is kept as" in caplog.text


def test_a_zone_that_no_file_has_is_named(project, caplog):
    project.write("c.sgm", "<STORY><HEADING>Al</HEADING><CONTENT>Al won.</CONTENT></STORY>")
    project.run("reader.article=STORY", "reader.zones=[HEADING, CONTNT]")
    assert "No file has CONTNT," in caplog.text


def test_a_brat_folder_is_read_as_its_texts(project):
    mucoref.export(project.run(), "brat", project.folder / "brat")
    assert mucoref.run(project.folder / "brat", project.out, pipeline=project.pipeline).docs == ["a", "b"]


def test_a_run_behaves_as_a_path_and_a_collection_and_a_string_as_a_list_of_one(project):
    run = mucoref.run(
        project.articles, project.out, pipeline=project.pipeline, settings="repeats.shortest=3", include="b*"
    )
    assert ("a" in run, "b" in run, len(run["b"].chains)) == (False, True, 1)
    assert mucoref.score(run, run)["muc"].f1 == 1
    with pytest.raises(UsageError, match="no layer 'zz'"):
        run["b"].rows("zz")

"""No run drops articles unasked, and no failure replaces a good result."""

import json
import shutil
import zipfile

import pytest
from click.testing import CliRunner

import mucoref
from mucoref.pipeline.cli.main import main
from mucoref.pipeline.errors import UsageError


@pytest.fixture
def later(project):
    """The project after a first run, with a second folder of articles."""
    project.write("c.jsonl", "\n".join(json.dumps({"id": doc, "text": "Al saw Al."}) for doc in "cd"))
    project.run()
    project.first, project.articles = project.articles, project.folder / "later"
    project.write("e.txt", "Eve met Eve.")
    return project


def command(project, *options, inputs=None, input=None):
    arguments = ["run", inputs or project.articles, "--out", project.out, "--pipeline", project.pipeline, "--jobs=1"]
    return CliRunner().invoke(main, [*map(str, arguments), *options], input=input)


def together(project):
    mucoref.run([project.first, project.articles], project.folder / "together", pipeline=project.pipeline)
    return project.output(project.folder / "together")


@pytest.mark.parametrize("options", [[], ["--dry-run"]])
def test_a_run_that_would_drop_articles_is_refused(later, options):
    before, result = later.output(), command(later, *options)
    assert result.exit_code == 2
    assert all(words in result.stderr for words in ("4 articles", "--add", "--replace"))
    assert (later.output(), len(mucoref.Run(later.out))) == (before, 4)


def test_it_is_refused_after_the_project_has_moved_and_where_only_the_names_are_the_same(project, tmp_path_factory):
    project.run()
    moved = project.folder.rename(tmp_path_factory.mktemp("moved") / "project")
    copy = shutil.copytree(moved / "articles", moved / "copy")
    (copy / "a.txt").write_text("Another story.")
    with pytest.raises(UsageError, match=r"1 article of files that still exist \(a\.txt\)"):
        mucoref.run(copy, moved / "run", pipeline=moved / "toy.yaml")


def test_replace_drops_them(later, caplog):
    assert command(later, "--replace").exit_code == 0
    assert [path.name for path in (later.out / "response").iterdir()] == ["e.txt"]
    assert "Dropping 4 articles" in caplog.text


def test_add_gives_what_one_run_of_both_gives_however_often(later):
    assert [command(later, "--add").exit_code for _ in range(2)] == [0, 0]
    assert later.output() == together(later)


@pytest.mark.parametrize("settings", [[], ["repeats.shortest=3"]])
def test_add_keeps_articles_whose_files_are_gone_and_annotates_them_alike(later, settings):
    mucoref.run([later.first, later.articles], later.folder / "both", pipeline=later.pipeline, settings=settings)
    shutil.rmtree(later.first)
    for _ in range(2):
        later.run(*settings, add=True)
        assert later.output() == later.output(later.folder / "both")


def test_add_keeps_a_name_for_its_file_and_knows_a_moved_one(later):
    later.write("a.txt", "Flo met Flo.")
    later.run(add=True)
    later.articles = later.articles.rename(later.folder / "renamed")
    sources = later.run(add=True).sources()
    assert (sources["a"], sources["a~2"], len(sources)) == ("a.txt", "later/a.txt", 6)


def test_add_does_not_read_the_earlier_files_in_another_way(later):
    with pytest.raises(UsageError, match=r"reader\.encoding"):
        later.run("reader.encoding=latin2", add=True)


def test_an_article_whose_file_is_gone_goes_with_a_word(project, caplog):
    project.run()
    (project.articles / "a.txt").unlink()
    command(project, "--dry-run")
    assert "Would drop 1 article of files that are gone (a.txt)" in caplog.text
    assert project.run().docs == ["b"]
    assert "Dropping 1 article" in caplog.text


def test_the_files_of_an_archive_count_one_by_one(project):
    with zipfile.ZipFile(project.articles / "z.zip", "w") as archive:
        for name in "xyz":
            archive.writestr(f"{name}.txt", "Al saw Al.")
    project.run(exclude="z.txt")
    with pytest.raises(UsageError, match=r"1 article .*z\.zip/y\.txt"):
        project.run(exclude="[yz].txt")
    packed, project.articles = project.articles / "z.zip", project.folder / "later"
    project.write("e.txt", "Eve")
    assert project.run(add=True, include="e*").docs == ["a", "b", "x", "y", "e"]
    packed.unlink()
    assert project.run(add=True).docs == ["a", "b", "x", "y", "e"]
    assert (project.out / "response/z.zip/x.txt").exists()


def test_standard_input_can_be_added_to(project):
    for text in ("Al saw Al.", "Bo saw Bo."):
        command(project, "--add", inputs="-", input=text)
    assert [article.text for article in mucoref.Run(project.out)] == ["Al saw Al.", "Bo saw Bo."]
    assert command(project).exit_code == 2


def test_a_failure_keeps_the_good_response_and_the_rest_go_on(project):
    stories = "".join(f"<DOC><DOCNO>{n}</DOCNO><TEXT>{w} saw {w}.</TEXT></DOC>" for n, w in enumerate(["Al", "Ida"]))
    project.write("c.sgm", stories)
    project.run()
    good, clusters = (project.out / "response/a.txt").read_text(), project.clusters()
    for _ in range(2):
        failed = project.run("repeats.crash_on=Ida", "repeats.shortest=3").summary["failed"]
        assert [(each["doc"], each["kept"]) for each in failed] == [("a", True), ("1", True)]
        assert (project.out / "response/a.txt").read_text() == good
        assert (project.clusters()["0"], project.clusters()["1"]) == ([], clusters["1"])
        assert (project.out / "response/c.sgm").read_text().count("</COREF>") == 2
    project.run()
    assert "kept" not in (project.out / "chains.jsonl").read_text()


def test_but_not_one_to_another_text(project):
    project.run()
    project.write("a.txt", "Yet Ida met Ida.")
    project.run("repeats.crash_on=Ida")
    assert (project.out / "response/a.txt").read_text() == "Yet Ida met Ida."


def test_a_file_that_can_no_longer_be_read_keeps_its_response(project):
    project.run()
    good = (project.out / "response/a.txt").read_text()
    (project.articles / "a.txt").write_bytes(bytes(range(256)) * 4)
    assert "The earlier response is kept." in command(project).stderr
    assert (project.out / "response/a.txt").read_text() == good


@pytest.mark.parametrize("place", [None, "elsewhere"])
def test_a_report_says_when_a_later_run_has_outdated_it(project, caplog, place):
    index = mucoref.report(project.run(), out=place and project.folder / place).path

    def says_so():
        return {"is outdated" in page.read_text() for page in (index, index.parent / "pages/page.css")}

    project.run()
    assert (says_so(), "outdated" in caplog.text) == ({False}, False)
    run = project.run("repeats.shortest=3")
    assert (says_so(), f"{index.parent} is outdated" in caplog.text) == ({True}, True)
    mucoref.report(run, out=index.parent)
    assert says_so() == {False}

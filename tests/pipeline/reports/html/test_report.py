import shutil

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st
from lxml import html

import mucoref
from mucoref.pipeline.cli.main import main
from mucoref.pipeline.formats.plain import plain_article
from mucoref.pipeline.reports.html.nesting import Mark, blocks


def read(path):
    return html.fromstring(path.read_text(encoding="utf-8"))


def marked(path, name):
    return [each.text_content() for each in read(path).find_class("mention") if name in each.classes]


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_the_command_writes_scores_times_and_errors(story):
    result = CliRunner().invoke(main, ["report", str(story.out), "--key", str(story.key)])
    assert (result.exit_code, result.stdout) == (0, f"Open {story.out / 'report/index.html'}\n")
    assert "No key, so not scored: a, b" in result.stderr
    index, page = read(story.out / "report/index.html"), story.out / "report/pages/story.html"
    assert [cell.strip() for cell in index.xpath("//*[@id='scores']//tr[th='MUC']/td/text()")] == ["66.7"] * 3
    assert index.xpath("//*[@id='time']//tr[td/span]/th/text()") == list(mucoref.Run(story.out).summary["layers"])
    assert [marked(page, name) for name in ("wrong", "missed", "key-only")] == [["Una"], ["him"], ["Bo", "him"]]


def test_errors_are_placed_from_a_key_with_another_name_and_tokenization(story):
    words = ["Ida -", "met -", "Bo (0)", ". -", "Ida (0)", "left -", ". -"]
    rows = "".join(f"A 0 {number} {word}\n" for number, word in enumerate(words))
    key = story.folder / "key.conll"
    key.write_text(f"#begin document (A)\n{rows}\n#end document\n")
    mucoref.report(story.out, key)
    page = story.out / "report/pages/a.html"
    assert [marked(page, name) for name in ("wrong", "missed", "key-only")] == [["Ida"], ["Ida"], ["Bo"]]


def test_a_key_with_other_text_is_named_and_marks_nothing(story):
    story.key.write_text(story.key.read_text().replace("thanked", "greeted"))
    assert CliRunner().invoke(main, ["report", str(story.out), "--key", str(story.key)]).exit_code == 1
    assert 'The text of "story" differs' in read(story.out / "report/index.html").text_content()
    page = story.out / "report/pages/story.html"
    assert marked(page, "missed") == []
    assert "the key has other text" in read(page).find_class("notice")[0].text_content()
    assert not read(page).find_class("figures") + read(page).find_class("errors")


def test_failed_and_empty_articles_have_pages(project):
    project.write("empty.txt", "")
    report = mucoref.report(project.run("repeats.crash_on=Una")).path.parent
    assert read(report / "index.html").xpath("//*[@id='failures']//a/@href") == ["pages/b.html"]
    assert "on purpose" in read(report / "pages/b.html").find_class("notice")[0].text_content()
    assert "no text" in read(report / "pages/empty.html").text_content()


def test_a_link_shows_its_probability(project):
    toy = project.folder / "toy.py"
    scored = toy.read_text().replace('links("repeats")', 'Schema("repeats", ScoredLink)')
    scored = scored.replace("Link(token,", "ScoredLink(token,").replace('"same-word"', '"same-word", probability=0.625')
    toy.write_text(f"from mucoref.pipeline.layers import Schema, ScoredLink\n{scored}")
    assert "Probability 62%" in html.fromstring(project.run()["a"]._repr_html_()).text_content()


def test_a_second_report_drops_its_stale_pages_and_nothing_else(project):
    project.write("c.txt", "Una left.")
    report = mucoref.report(project.run()).path.parent
    shutil.copy(report / "pages/b.html", report / "pages/saved.html")
    (report / "pages/c.html").write_text((report / "pages/c.html").read_text("utf-8").replace("left", "went"), "utf-8")
    (report / "notes.txt").write_text("mine")
    for name in ("b.txt", "c.txt"):
        (project.articles / name).unlink()
    mucoref.report(project.run())
    fresh = contents(mucoref.report(project.out, out=project.folder / "fresh").path.parent)
    assert contents(report).keys() - fresh.keys() == {"notes.txt", "pages/saved.html", "pages/c.html"}
    assert fresh.items() <= contents(report).items()


@pytest.mark.parametrize("name", ["index.html", "pages/b.html", "pages/page.css", "pages"])
def test_a_users_file_is_never_overwritten(project, name):
    out = project.folder / "site"
    (out / name).parent.mkdir(parents=True)
    (out / name).write_text("mine")
    with pytest.raises(mucoref.MucorefError, match=name):
        mucoref.report(project.run(), out=out)
    assert contents(out) == {name: b"mine"}


def test_names_that_collide_get_pages_of_their_own(project, add_articles):
    docs = ["index", "A", "../a", "article.css", "x" * 300]
    add_articles(dict.fromkeys(docs, "Ida left."))
    pages = mucoref.report(project.run()).path.with_name("pages").glob("*.html")
    assert sorted(read(page).findtext(".//h1") for page in pages) == sorted(["a", "b", *docs])


def test_a_scoring_option_needs_a_key_and_a_key_needs_the_whole_run(story):
    with pytest.raises(mucoref.MucorefError, match="Add --key"):
        mucoref.report(story.out, singletons=True)
    (story.out / "response/a.txt").unlink()
    with pytest.raises(mucoref.MucorefError, match="do not hold all"):
        mucoref.report(story.out, story.key)


@given(st.text("ab \n", max_size=30), st.lists(st.tuples(st.integers(0, 29), st.integers(1, 12)), max_size=6))
def test_marks_nest_and_cover_just_their_own_letters(text, spans):
    marks = [Mark(number, start, start + length) for number, (start, length) in enumerate(spans)]
    article, shown = plain_article(text), []
    for block in blocks(article, marks):
        stack = []
        for piece in block.pieces:
            shown += [(letter, set(stack)) for letter in piece.text if letter.strip()]
            stack = [*stack, piece.opens.number] if piece.opens else stack[:-1]
        assert not stack
        shown += [(letter, set()) for letter in block.rest if letter.strip()]
    letters = [(at, letter) for at, letter in enumerate(article.text) if letter.strip()]
    assert shown == [(letter, {each.number for each in marks if each.start <= at < each.end}) for at, letter in letters]

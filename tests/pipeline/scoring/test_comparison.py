import json
import re

from click.testing import CliRunner

import mucoref
from mucoref.pipeline.cli.main import main
from mucoref.pipeline.scoring.api import from_clusters
from mucoref.pipeline.scoring.significance import changes


def scores(right_in_second, articles):
    right, wrong = [[(0, 1), (2, 3)]], [[(0, 1), (4, 5)]]

    def side(how_many):
        return [from_clusters(str(n), "a b c", right if n < how_many else wrong) for n in range(articles)]

    return mucoref.score(side(articles), side(0)), mucoref.score(side(articles), side(right_in_second))


def test_a_gain_in_many_articles_is_significant_and_one_in_a_single_article_is_not():
    many, single = changes(*scores(15, 30))["muc"], changes(*scores(1, 30))["muc"]
    assert 0.25 < many.low < many.change == 0.5 < many.high < 0.75
    assert many.p < 0.01
    assert (single.low, single.p) == (0, 1)


def test_p_is_near_its_exact_value():
    # Four articles differ, all one way: 2 of the 16 arrangements are as extreme.
    assert abs(changes(*scores(4, 10))["muc"].p - 2 / 16) < 0.025


def test_two_runs_differ_in_the_swapped_layers_and_their_links(project):
    a = project.run()
    project.write("c.txt", "New.")
    b = project.run("repeats.shortest=3", out=project.folder / "b")
    result = mucoref.compare(a, b)
    assert [(each.layer, each.articles) for each in result.layers] == [("repeats", 1), ("chains", 1)]
    assert [(each.doc, each.only_in, each.mention.text) for each in result.links] == [("b", "A", "Bo")]
    assert result.only_in_b == ["c"]
    assert result.settings == [("repeats.shortest", 1, 3)]
    command = ["compare", str(a.path), str(b.path), "--key", str(a.path / "response")]
    assert "1 link only in A" in CliRunner().invoke(main, command).stdout
    assert re.search(r"repeats.shortest +1 +3", CliRunner().invoke(main, command).stdout)
    muc = json.loads(CliRunner().invoke(main, [*command, "--json"]).stdout)["metrics"]["muc"]
    assert (muc["before"], muc["after"]) == (1, 0.8)


def test_a_file_that_changed_under_its_name_is_a_setting_that_differs(project):
    words, runs = project.folder / "stop.txt", []
    for word in ("Ida", "Una"):
        words.write_text(word)
        runs.append(project.run(f"repeats.stop_words={words}", out=project.folder / word))
    assert [each.setting for each in mucoref.compare(*runs).settings] == ["repeats: the setting 'stop_words'"]

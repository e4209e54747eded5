import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from mucoref.pipeline.cli.main import main

KEY = """<DOC>
<DOCNO> mill </DOCNO>
<TXT>
<COREF ID="1" MIN="mill">The old mill</COREF> shut. <COREF ID="2" REF="1">Its</COREF> owner sold \
<COREF ID="3" REF="2">it</COREF>.
</TXT>
</DOC>
"""
RESPONSE = KEY.replace('<COREF ID="1" MIN="mill">The old ', 'The old <COREF ID="1">').replace(' REF="2"', "")


@pytest.fixture
def run_score(tmp_path):
    def invoke(*options, key=KEY, response=RESPONSE):
        (tmp_path / "key").write_text(key)
        (tmp_path / "response").write_text(response)
        return CliRunner().invoke(main, ["score", str(tmp_path / "key"), str(tmp_path / "response"), *options])

    return invoke


def rows(result):
    return [line.split() for line in result.stdout.splitlines()]


def test_the_table_has_a_row_for_each_article_and_a_total(run_score):
    result = run_score()
    assert (result.exit_code, result.stderr) == (0, "")
    for name in ("mill", "Total"):
        assert [name, "1/2", "50.0", "1/1", "100.0", "66.7"] in [row[:6] for row in rows(result)]


def test_json_holds_every_metric_as_fractions(run_score):
    printed = json.loads(run_score("--json", "--errors").stdout)
    assert [printed["muc"][name] for name in ("recall", "precision", "f1")] == pytest.approx([0.5, 1, 2 / 3])
    assert all(0 < printed[name]["f1"] < 1 for name in ("mentions", "bcub", "ceafm", "ceafe", "blanc", "lea", "conll"))
    assert (printed["choices"]["match"], printed["articles"][0]["doc"]) == ("min", "mill")
    assert [(each["verdict"], each["anaphor"]["text"]) for each in printed["errors"]] == [("missed", "it")]


def test_the_official_table(run_score):
    total = rows(run_score("--format", "official"))[-1]
    assert " ".join(total) == "TOTALS: 1 1 1 / 2 50.0 1 / 1 100.0 66.7"


@pytest.mark.parametrize("view", ["table", "official", "mentions"])
def test_every_view_states_the_choices(run_score, view):
    first = run_score("--format", view, "--match", "exact", "--singletons", "--require-optional").stdout.split("\n")[0]
    assert first == "Matching: exact span. Singletons: kept. Optional mentions: required. Zones left out: none."


def test_errors_are_shown_in_their_sentences(run_score):
    printed = run_score("--errors").stdout
    assert "Missed links: pronoun (1)" in printed
    assert "Its owner sold [[it]]." in printed


def test_a_garbled_response_fails_but_is_counted(run_score):
    result = run_score("--json", response=RESPONSE.replace("shut", "shot"))
    assert (result.exit_code, json.loads(result.stdout)["muc"]["recall"]) == (1, 0)
    assert "line 4" in result.stderr


@pytest.mark.parametrize(
    ("key", "message"),
    [(KEY.replace("it</COREF>", "it"), "line 4"), ("#begin document (a)\nit (1\n#end document", "line 2")],
)
def test_a_broken_key_is_an_error_with_file_and_line(run_score, tmp_path, key, message):
    result = run_score(key=key)
    assert (result.exit_code, result.stdout) == (1, "")
    assert str(tmp_path / "key") in result.stderr
    assert message in result.stderr


def test_missing_articles_are_named(run_score):
    assert "scored as empty: pond" in run_score(key=KEY + KEY.replace("> mill <", "> pond <")).stderr


@pytest.mark.parametrize("options", [("--encoding", "klingon"), ("--match", "head")])
def test_wrong_usage_is_found_before_scoring(run_score, options):
    result = run_score(*options)
    assert (result.exit_code, result.stdout) == (2, "")


def test_scoring_loads_no_heavy_library():
    code = "import sys, mucoref.pipeline.cli.score, mucoref.pipeline.scoring.api; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"scipy", "numba", "pyarrow", "sklearn", "rich"} & set(loaded)

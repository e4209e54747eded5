import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from mucoref.pipeline.cli.main import main
from mucoref.pipeline.shipped import resource

SAMPLES = resource("samples")


def mucoref(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    out = tmp_path_factory.mktemp("cli") / "run"
    result = mucoref("run", SAMPLES / "articles", "--out", out, "--pipeline", "penn")
    assert (result.exit_code, result.stdout.split(",")[0]) == (0, "3 articles")
    return out


def test_a_run_is_scored_against_the_sample_keys(run):
    assert json.loads(mucoref("score", SAMPLES / "keys", run, "--json").stdout)["muc"]["f1"] > 0.75


def test_show_brackets_and_lists_the_chains(run):
    shown = " ".join(mucoref("show", run, "sample-tarnwick").stdout.split())
    assert "[Tarnwick Glass Corp.]1 said" in shown
    assert "Tarnwick | Tarnwick Glass Corp. | it" in shown


def test_layers_lists_a_runs_layers_and_sets_an_articles_side_by_side(run):
    assert ["pronouns", "cogniac", "3", "0"] in [
        line.split()[:4] for line in mucoref("layers", run).stdout.splitlines()
    ]
    lines = mucoref("layers", run, "sample-tarnwick", "--layer", "pos", "--layer", "pos_hmm").stdout.splitlines()
    assert lines[0].split() == ["#", "word", "pos", "pos_hmm"]
    assert ["said", "VBD", "VBD"] in [line.split()[1:] for line in lines]
    assert "pleonastic" in mucoref("layers", run, "sample-tarnwick").stdout.splitlines()[0]


def test_explain_gives_the_rule_and_the_losers(run):
    explained = " ".join(mucoref("explain", run, "sample-tarnwick", "she", "--nth", "1").stdout.split())
    assert "Linked to “Ms. Okafor” (sentence" in explained
    assert "Nearest rival: “" in explained
    assert "pronouns/" not in explained
    details = " ".join(mucoref("explain", run, "sample-tarnwick", "she", "--nth", "1", "--details").stdout.split())
    assert "The layer pronouns made the link with “Ms. Okafor”" in details
    assert "passed over “the company”" in details


def test_explain_tells_why_two_mentions_share_a_chain(run):
    explained = mucoref("explain", run, "sample-tarnwick", "she", "--nth", "1", "--and", "Okafor").stdout
    assert " both refer to " in " ".join(explained.split())
    assert "1. “she”" in explained


def test_explain_finds_a_mention_by_its_offset_in_the_source(run):
    offset = (SAMPLES / "articles/tarnwick.sgm").read_text().index("It is unclear")
    assert "refers to nothing" in mucoref("explain", run, "sample-tarnwick", "--at", offset).stdout


def test_explain_says_when_there_is_nothing_to_explain(tmp_path):
    (tmp_path / "word.txt").write_text("Hello.")
    mucoref("run", tmp_path / "word.txt", "--out", tmp_path / "run")
    assert mucoref("explain", tmp_path / "run", "word").stdout.strip() == "No chains."


def test_swapping_the_pronouns_recomputes_two_layers(run, tmp_path):
    swap = ("--pipeline", "penn", "--set", "pronouns=recency", "--from", run)
    assert "Computed pronouns, chains;" in mucoref("run", SAMPLES / "articles", "--out", tmp_path, *swap).stdout


def test_changing_the_scheme_recomputes_only_the_chains(run, tmp_path):
    change = ("--pipeline", "penn", "--scheme", "muc6", "--from", run)
    assert "Computed chains;" in mucoref("run", SAMPLES / "articles", "--out", tmp_path, *change).stdout


def test_wrong_usage_exits_with_2_and_a_message(run, tmp_path):
    for arguments, message in [
        (("run", tmp_path / "nothing", "--out", tmp_path / "run"), "does not exist"),
        (("run", SAMPLES / "articles", "--out", tmp_path / "run", "--pipeline", "pen"), "Did you mean 'penn'"),
        (("show", run, "sample-ferri"), "Did you mean 'sample-ferry'"),
        (("show", tmp_path), "not a run folder"),
        (("explain", run, "sample-ferry", "zebra"), "no mention 'zebra'"),
    ]:
        result = mucoref(*arguments)
        assert (result.exit_code, result.stdout) == (2, "")
        assert message in result.stderr


def test_a_failed_file_exits_with_1(project):
    (project.articles / "picture.png").write_bytes(b"\x89PNG\0\0\0" + bytes(range(256)))
    result = mucoref("run", project.articles, "--out", project.out, "--pipeline", project.pipeline)
    assert result.exit_code == 1
    assert "picture.png" in result.stderr


def test_an_articles_control_codes_and_markup_stay_text_in_the_terminal(project):
    project.write("a.txt", "Ida [bold]met[/bold] \x1b[2J Ida.")
    project.run()
    shown = mucoref("show", project.out, "a").stdout
    assert "[bold]met[/bold]" in shown
    assert "\x1b" not in shown


@pytest.mark.parametrize("command", [(), ("run",)])
def test_help_has_a_short_option(command):
    assert mucoref(*command, "-h").stdout == mucoref(*command, "--help").stdout != ""


def test_help_loads_no_heavy_library():
    code = "import sys, mucoref.pipeline.cli.main; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "click" in loaded
    assert not {"numpy", "numba", "pyarrow", "pydantic", "rich"}.intersection(loaded)

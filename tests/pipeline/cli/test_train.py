import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

import mucoref
from mucoref.pipeline.cli.main import main
from mucoref.pipeline.shipped import resource

SAMPLES = resource("samples")
VERSION_1_MODEL = Path(__file__).parents[2] / "fixtures/linker-version-1.npz"
PEOPLE = ["Ida Prowse", "Anna Holt", "Mary Quill", "Ruth Venn", "Jane Orr"]


def command(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def chains(text, model):
    return [[each.text for each in chain] for chain in mucoref.resolve(text, settings=[f"linker.model={model}"]).chains]


def test_it_reports_the_gain_reuses_layers_and_writes_a_model_that_runs(tmp_path):
    mucoref.run(SAMPLES / "articles", tmp_path / "run")
    result = command("train", SAMPLES / "keys", "--out", tmp_path / "new/mine", "--from", tmp_path / "run")
    assert result.exit_code == 0
    for words in ("Held out: 1 of 3 keys", "before", "after", f"--set linker.model={tmp_path / 'new/mine'}"):
        assert words in result.stdout
    assert int(result.stdout.split()[1]) >= 15
    assert [path.name for path in (tmp_path / "new").iterdir()] == ["mine"]
    assert chains("Ida Prowse said she would stay.", tmp_path / "new/mine") == [["Ida Prowse", "she"]]


@pytest.mark.parametrize("from_scratch", [False, True])
def test_it_learns_the_habit_of_the_keys(tmp_path, from_scratch):
    """These keys never link `she`, only repeated names."""
    with (tmp_path / "keys.jsonl").open("w") as file:
        for number in range(60):
            name = PEOPLE[number % len(PEOPLE)]
            text = f"{name} said she would stay. {name} added that she was tired."
            clusters = [[[at, at + len(name)] for at in (0, text.rindex(name))]]
            print(json.dumps({"doc": str(number), "text": text, "clusters": clusters}), file=file)
    settings = ["linker.trusted={}"]
    done = mucoref.train(tmp_path / "keys.jsonl", tmp_path / "mine.npz", from_scratch=from_scratch, settings=settings)
    assert (done.scheme, len(done.after.articles)) == ("ontonotes", 12)
    assert done.before["muc"].f1 < 0.6 < 0.95 < done.after["muc"].f1


@pytest.mark.parametrize("options", [[], ["--from-scratch"]])
def test_one_key_is_enough(tmp_path, options):
    result = command("train", SAMPLES / "keys/ferry.sgm", "--out", tmp_path / "mine.npz", *options)
    assert (result.exit_code, "not measured" in result.stdout) == (0, True)
    assert ["Ida Prowse", "Ida Prowse"] in chains("Ida Prowse left. Ida Prowse came back.", tmp_path / "mine.npz")


def test_a_key_that_the_starting_model_learned_is_not_held_out(tmp_path):
    model = tmp_path / "mine.npz"
    settings = [f"linker.model={model}"]
    mucoref.train(SAMPLES / "keys/tarnwick.sgm", model)
    done = mucoref.train(SAMPLES / "keys", model, settings=settings)
    assert [each.doc for each in done.before.articles] == ["sample-orchard"]
    result = command("train", SAMPLES / "keys", "--out", model, "--set", *settings)
    assert "new to the model to hold out, so the gain is not measured" in result.stdout


def test_a_score_on_the_keys_that_a_model_learned_says_so(tmp_path):
    mucoref.train(SAMPLES / "keys/ferry.sgm", tmp_path / "first.npz")
    settings = [f"linker.model={tmp_path / 'first.npz'}"]
    mucoref.train(SAMPLES / "keys/orchard.sgm", tmp_path / "second.npz", settings=settings)
    moved = (tmp_path / "second.npz").rename(tmp_path / "moved.npz")
    plain = mucoref.run(SAMPLES / "articles", tmp_path / "plain")
    tuned = mucoref.run(SAMPLES / "articles", tmp_path / "tuned", settings=[f"linker.model={moved}"], reuse_from=plain)
    moved.unlink()
    key = SAMPLES / "keys"
    assert "trained" not in command("score", SAMPLES / "keys", plain.path).stderr
    for arguments in (
        ["score", key, tuned.path],
        ["compare", plain.path, tuned.path, "--key", key],
    ):
        assert "the model of 'linker' was trained on 2 of these 3 keys" in command(*arguments).stderr


@pytest.mark.parametrize(
    ("articles", "key"), [("articles/%s.sgm", "keys/%s.sgm"), ("text/%s.txt", "ontonotes-key.jsonl")]
)
def test_so_does_a_score_on_the_keys_of_the_shipped_models(data, tmp_path, articles, key):
    for split, doc, warnings in [("train", "GUM_news_worship", 1), ("dev", "GUM_news_iodine", 0)]:
        run = mucoref.run(data / "eval" / split / (articles % doc), tmp_path / split)
        result = mucoref.score(data / "eval" / split / key.replace("%s", doc), run)
        assert sum("was trained on" in warning for warning in result.warnings) == warnings


def test_a_model_is_replaced_and_nothing_else(tmp_path):
    notes, model = tmp_path / "notes.txt", Path(shutil.copy(VERSION_1_MODEL, tmp_path))
    notes.write_text("Keep me.")
    for target in (notes, tmp_path):
        result = command("train", SAMPLES / "keys", "--out", target)
        assert (result.exit_code, "not a model" in result.stderr) == (2, True)
    assert notes.read_text() == "Keep me."
    assert command("train", SAMPLES / "keys/ferry.sgm", "--out", model).exit_code == 0
    assert model.read_bytes() != VERSION_1_MODEL.read_bytes()


@pytest.mark.parametrize(
    ("arguments", "code"),
    [([SAMPLES / "articles"], "no-links"), ([SAMPLES / "keys", "--pipeline=penn"], "not-trainable")],
)
def test_nothing_to_learn_is_said_plainly(tmp_path, arguments, code):
    result = command("train", *arguments, "--out", tmp_path / "mine.npz")
    assert result.exit_code and code in result.stderr
    assert not list(tmp_path.iterdir())


def test_a_version_1_model_still_opens():
    assert chains("Ida Prowse said she would stay.", VERSION_1_MODEL) == [["Ida Prowse", "she"]]


def test_a_newer_foreign_or_damaged_file_is_refused_before_any_work(tmp_path):
    np.savez(tmp_path / "newer.npz", format_version=99, kind="linker")
    np.savez(tmp_path / "hollow.npz", format_version=1, kind="linker")
    np.save(tmp_path / "array.npy", np.zeros(3))
    (tmp_path / "cut.npz").write_bytes(VERSION_1_MODEL.read_bytes()[:500])
    (tmp_path / "empty").touch()
    for model in (*tmp_path.iterdir(), resource("models/sentences.npz"), SAMPLES / "README.md"):
        result = command("run", SAMPLES / "articles", "--out", tmp_path / "run", "--set", f"linker.model={model}")
        assert result.exit_code == 2 and str(model) in result.stderr
        assert ("Upgrade" if model.stem == "newer" else "not a linker model") in result.stderr
    assert not (tmp_path / "run").exists()


def test_the_command_that_it_suggests_keeps_the_settings(tmp_path):
    settings = ["--set", "chains.conventions=[]", "--set", f"linker.model={VERSION_1_MODEL}"]
    result = command("train", SAMPLES / "keys/ferry.sgm", "--out", tmp_path / "mine.npz", *settings)
    assert result.stdout.endswith(f"... --set 'chains.conventions=[]' --set linker.model={tmp_path / 'mine.npz'}\n")

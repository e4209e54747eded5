import pytest

from mucoref.pipeline.engine.pipeline_file import load_pipeline
from mucoref.pipeline.engine.plan import plan
from mucoref.pipeline.errors import UsageError


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("pronouns=recncy", "Did you mean 'recency'"),
        ("pronouns.gess=true", "no setting 'gess'.*guess"),
        ("pronouns.guess=perhaps", "valid boolean"),
        ("pronuons.guess=true", "Did you mean 'pronouns'"),
        ("pronouns=vote", "writes the layer 'pos'"),
        ("parse=none", "reads the layer 'parse', which nothing writes"),
        ("chains=none", "reads the layer 'chains'"),
        ("chains.links=[names, pronuons]", "reads the layer 'pronuons'"),
        ("agreement.words=missing.txt", "missing.txt, which is not a file"),
        ("pronouns=missing.py", "cannot be loaded"),
        ("reader.zone=[P]", "no setting 'zone'"),
        ("pronouns", "is no setting"),
    ],
)
def test_a_wrong_setting_is_refused_with_advice(setting, message):
    with pytest.raises(UsageError, match=message):
        plan(load_pipeline("penn", [setting]))


@pytest.mark.parametrize(
    ("content", "message"),
    [("layers: [", "not valid YAML"), ("layer: {}", "no setting 'layer'"), ("extends: mine.yaml", "extends itself")],
)
def test_a_wrong_pipeline_file_is_refused(tmp_path, content, message):
    (tmp_path / "mine.yaml").write_text(content)
    with pytest.raises(UsageError, match=message):
        load_pipeline(tmp_path / "mine.yaml")


def test_wrong_settings_are_found_before_anything_is_written(project):
    with pytest.raises(UsageError):
        project.run("repeats.longest=3")
    assert not project.out.exists()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_amends_the_pipeline_that_it_extends(tmp_path, encoding):
    content = "extends: penn\r\nlayers:\r\n  pronouns: {guess: true}\r\n"
    (tmp_path / "mine.yaml").write_bytes(content.encode(encoding))
    choice = load_pipeline(tmp_path / "mine.yaml").layers["pronouns"]
    assert (choice.annotator, choice.options) == ("cogniac", {"guess": True})


def test_a_path_in_a_file_starts_from_that_file(project):
    (project.folder / "stop.txt").write_text("Ida")
    mine = project.folder / "mine.yaml"
    mine.write_text("extends: toy.yaml\nlayers:\n  repeats: {stop_words: stop.txt}")
    [step] = [step for step in plan(load_pipeline(mine)) if step.layer == "repeats"]
    assert step.annotator.stop_words == project.folder / "stop.txt"


def test_a_circle_of_layers_is_refused(project):
    code = project.folder / "toy.py"
    code.write_text(code.read_text().replace("reads = (SENTENCES,)", "reads = (SENTENCES, REPEATS)"))
    with pytest.raises(UsageError, match="tokens -> repeats -> tokens"):
        project.run()


def test_an_undeclared_layer_cannot_be_read(project):
    code = project.folder / "toy.py"
    code.write_text(code.read_text().replace("reads = (SENTENCES,)", "reads = ()"))
    assert "Declare it in `reads`" in project.run().summary["failed"][0]["cause"]


@pytest.mark.parametrize("name", ["penn", "default"])
def test_every_step_comes_after_its_inputs(name):
    done = set()
    for step in plan(load_pipeline(name)):
        assert done.issuperset(step.inputs)
        done.add(step.layer)
    assert "chains" in done

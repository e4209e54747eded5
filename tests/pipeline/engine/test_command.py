import json
import sys

import pytest

from mucoref.pipeline.errors import UsageError

SCRIPT = """
import json, sys, time
for line in sys.stdin:
    forms = [token["form"] for token in json.loads(line)["layers"]["tokens"]]
    row = {"start": len(forms) - 1, "end": len(forms), "antecedent_start": 0, "antecedent_end": 1, "rule": sys.argv[1]}
    if "Ida" in forms:
        %s
    print(json.dumps({"rows": [row]}))
"""


def with_command(project, fault="pass", rule="ends"):
    (project.folder / "link.py").write_text(SCRIPT % fault)
    entry = {"annotator": "command", "command": [sys.executable, "link.py", rule], "timeout": 1.5}
    (project.folder / "mine.yaml").write_text(json.dumps({"extends": "toy.yaml", "layers": {"repeats": entry}}))
    project.pipeline = project.folder / "mine.yaml"
    return project


def test_a_command_writes_a_layer_and_no_shell_reads_its_arguments(project):
    run = with_command(project, rule="$(echo x); *").run()
    assert [(each.text, each.rule) for each in run["a"].mentions] == [("Ida", ""), ("left", "$(echo x); *")]


def test_editing_its_script_reruns_it(project):
    with_command(project).run()
    assert project.computed() == {}
    assert with_command(project, "row['rule'] = 'other'").computed() == {"repeats": 2, "chains": 2}


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("row['end'] = 99", "'end' outside"),
        ("del row['rule']", "missing 1 required positional argument: 'rule'"),
        ("row['start'] = 'four'", "needs int values in 'start'"),
        ("sys.exit('gave up')", "status 1: gave up"),
        ("print('chatter')", "printed 2 lines for 1"),
        ("time.sleep(30)", "over 1.5 seconds"),
    ],
)
def test_a_fault_is_reported_with_the_annotator_and_the_article(project, fault, cause):
    [failure] = with_command(project, fault).run().summary["failed"]
    assert (failure["doc"], failure["layer"]) == ("a", "repeats")
    assert cause in failure["cause"]
    assert project.clusters()["b"]


def test_a_missing_program_is_found_before_any_work(project):
    with pytest.raises(UsageError, match="'no-such-program' of 'repeats' is not found"):
        project.run("repeats=command", "repeats.command=no-such-program --fast")

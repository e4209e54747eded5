import json

import pytest
from click.testing import CliRunner

import mucoref
from mucoref.pipeline.cli.main import main

ROWS = [("Ida", "(1)"), ("met", "-"), ("<Bo>", "-"), ("&", "-"), ("Ida", "(1)"), ("left", "-")]
TEXT = " ".join(word for word, _ in ROWS)
CONLL = "".join(f"mill 1 {number} {word} {marks}\n" for number, (word, marks) in enumerate(ROWS))
CONLL = f"#begin document (mill); part 001\n{CONLL}#end document\n"
INPUTS = {
    "key.v4_gold_conll": CONLL,
    "key.jsonl": json.dumps({"doc": "mill#1", "text": TEXT}),
    "mill#1.html": "<html><nav>Home</nav><p>Ida met &lt;Bo> &amp; Ida left</p></html>",
}


def command(*arguments, input=None):
    result = CliRunner().invoke(main, list(map(str, arguments)), input=input)
    assert result.exit_code == 0, result.output
    return result.stdout


def run_on(project, *inputs, input=None):
    options = ["--pipeline", project.pipeline, "--set", "sentences=sentences", "--set", "tokens=tokens", "--jobs", 1]
    command("run", *inputs, "--out", project.out, *options, input=input)
    return list(map(json.loads, (project.out / "chains.jsonl").read_text().splitlines()))


@pytest.mark.parametrize("name", INPUTS)
def test_every_command_works_on_extracted_text(project, name):
    key, folder = project.folder / "key", project.folder
    key.write_text(CONLL)
    project.write(name, INPUTS[name])
    [record] = run_on(project, project.articles / name)
    assert (record["doc"], record["text"], record["clusters"]) == ("mill#1", TEXT, [[[0, 3], [15, 18]]])
    for format in ("conll", "csv"):
        command("export", project.out, "--format", format, "--out", folder / format)
    [exported] = (folder / "conll").iterdir()
    assert exported.read_text().startswith("#begin document (mill); part 001\n")
    for response in (project.out, project.out / "response", folder / "conll", folder / "csv"):
        assert json.loads(command("score", key, response, "--json"))["muc"]["f1"] == 1
    assert "refers to “Ida”. Chain 1" in command("explain", project.out, "mill#1", "--at", 16)
    assert "MUC" in command("compare", project.out, project.out, "--key", key)


def test_offsets_count_each_articles_own_text(project):
    project.write("many.jsonl", f"{INPUTS['key.jsonl']}\n" * 2)
    first, second = run_on(project, project.articles / "many.jsonl")
    assert (second["doc"], second["clusters"]) == ("mill#1~2", first["clusters"])


def test_a_change_in_given_annotation_is_a_change_of_input(project):
    project.write("key", CONLL)
    project.run()
    project.write("key", CONLL.replace("met -", "met (2)"))
    assert "text" in project.computed()


@pytest.mark.parametrize("content", [TEXT, *INPUTS.values()])
def test_standard_input_is_read_in_any_format(project, content):
    [record] = run_on(project, "-", input=content)
    assert (record["source"], record["clusters"]) == ("stdin", [[[0, 3], [15, 18]]])
    assert (project.out / "response/stdin").read_text().count("</COREF>") == 2
    assert mucoref.score(project.out, project.out).articles

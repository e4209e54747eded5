import json

from mucoref.pipeline.scoring.api import score
from mucoref.pipeline.scoring.mistakes import mistakes, mistakes_json


def test_a_run_scores_one_against_its_own_responses(project):
    project.write("many.sgm", "<DOC><DOCNO>x</DOCNO><TEXT>Bo &amp; Una met Bo here</TEXT></DOC>\n" * 2)
    project.run()
    for key, response in [(project.out / "response", project.out), (project.out, project.out / "response")]:
        result = score(key, response)
        assert len(result.articles) == 4
        assert (result["conll"].f1, result.failures, result.warnings) == (1, [], [])
    assert score(project.out, project.out / "chains.jsonl")["muc"].f1 == 1


def test_a_key_is_read_with_the_runs_reader_settings(project):
    story = "<item>\n<ref>{}</ref>\n<copy>{} met Bo and {} left</copy>\n</item>\n"
    project.write("own.sgm", story.format("n1", "Ida", "Ida") + story.format("n2", "Una", "Una"))
    project.run("reader.article=item", "reader.identifier=ref", "reader.zones=copy")
    key = project.folder / "key.sgm"
    key.write_text(story.format("n2", '<COREF ID="1">Una</COREF>', '<COREF ID="2" REF="1">Una</COREF>'))
    result = score(key, project.out)
    assert [(each.doc, each["muc"].f1) for each in result.articles] == [("n2", 1)]
    assert "n1" in result.without_key


def test_a_json_lines_key_matches_exactly_and_mistakes_name_their_rule(project):
    project.run()
    key = project.folder / "key.jsonl"
    key.write_text(json.dumps({"doc": "a", "text": "Ida met Bo. Ida left.", "clusters": [[[8, 10], [12, 15]]]}))
    result = score(key, project.out)
    assert (result.choices.match, result.counts["muc"]) == ("exact", (0, 1, 0, 1))
    [record] = [each for each in map(json.loads, (project.out / "chains.jsonl").open()) if each["doc"] == "a"]
    made = record["mentions"][0][1]
    assert [(each.verdict, each.layer, each.rule) for each in mistakes(result)][-1] == (
        "wrong",
        made["layer"],
        made["rule"],
    )
    assert [tally["wrong"] for tally in mistakes_json(result)["by_rule"].values()] == [1]


def test_a_lost_response_file_is_named_and_the_rest_are_scored(project):
    project.run()
    (project.out / "response/a.txt").unlink()
    result = score(project.out / "response", project.out)
    assert result["muc"].f1 == 1
    assert "a.txt" in result.failures[0]

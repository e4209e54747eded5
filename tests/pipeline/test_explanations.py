import json
import re
from pathlib import Path

import pytest
import yaml

import mucoref
from mucoref.annotators.linking import reasons
from mucoref.annotators.linking.linker.attributes import ATTRIBUTES
from mucoref.annotators.linking.linker.pairs import PAIR_ATTRIBUTES, PAIR_CHOICES
from mucoref.annotators.rules.cogniac.rules import GUESSES, RULES
from mucoref.annotators.rules.descriptions.rules import VETOES
from mucoref.annotators.rules.names import rules as name_rules
from mucoref.annotators.rules.patterns.annotator import SHIPPED_PATTERNS
from mucoref.pipeline.results import Judgement, Span
from mucoref.pipeline.scoring.mistakes import mistakes_json
from mucoref.pipeline.wording import reason, sureness

ROOT = Path(mucoref.__file__).parent
TEXT = "Ida Prowse met the chairman. The engineer spoke. Later she left. Bo Lund stayed."
# Token positions. `she` links to two earlier mentions, so `The engineer` has no link of its own.
LINKS = """
from mucoref.pipeline.layers import TOKENS, ArticleAnnotator, Schema, ScoredLink

class Mine(ArticleAnnotator):
    reads = (TOKENS,)
    writes = Schema("mine", ScoredLink)

    def annotate_article(self, article):
        yield ScoredLink(3, 5, 0, 2, "office", "link", "she holds {it}", 0.8)
        yield ScoredLink(11, 12, 0, 2, "first", "link", "", 0.9)
        yield ScoredLink(11, 12, 6, 8, "second", "link", "", 0.55)
        yield ScoredLink(11, 12, 3, 5, "same-entity", "lost", "", 0.4)
        yield ScoredLink(11, 12, 14, 16, "too-late", "lost", "", 0.2)
"""


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mine")
    (folder / "a.txt").write_text(TEXT)
    (folder / "mine.py").write_text(LINKS)
    (folder / "mine.yaml").write_text("extends: penn\nlayers: {mine: mine.py, chains: {links: [mine]}}")
    return mucoref.run(folder / "a.txt", folder / "run", pipeline=folder / "mine.yaml")


def judgement(layer, rule, evidence="", verdict="link", words=("the firm", "Tarvell")):
    return Judgement(Span(words[0], 20, 28), Span(words[1], 0, 7), layer, rule, verdict, evidence, None)


def test_a_users_link_names_the_entity_the_rule_and_a_rival_outside_the_chain(run):
    article = run["a"]
    _, chairman, _, she = article.mentions
    assert article.explain(chairman).reason == "The rule “office” of the layer “mine” links them: she holds {it}."
    why = article.explain(she)
    assert (why.entity, why.other.text, why.probability) == ("Ida Prowse", "Ida Prowse", 0.9)
    assert "Nearest rival: “Bo Lund” (sentence 4), at 20%." in str(why)


def test_a_mention_in_mid_chain_has_the_link_that_joined_it(run):
    article = run["a"]
    assert "Linked from “she” (sentence 3). The rule “second”" in str(article.explain(article.mentions[2]))


def test_two_mentions_are_joined_by_a_path_with_a_weakest_link(run):
    article = run["a"]
    connection = article.connection(*article.mentions[1:3])
    assert [step.link.rule for step in connection.steps] == ["office", "first", "second"]
    assert "Link 3 is the weakest" in str(connection)
    apart = str(article.connection(article.mentions[3], article.span(14, 16)))
    assert "do not share a chain" in apart
    assert "“too-late”" in apart


def test_a_wrong_link_has_the_ends_and_the_rule_that_made_it(run, tmp_path):
    ida, chairman, engineer, she = ([each.start, each.end] for each in run["a"].mentions)
    key = tmp_path / "key.jsonl"
    key.write_text(json.dumps({"doc": "a", "text": TEXT, "clusters": [[ida, chairman], [engineer, she]]}))
    found = mistakes_json(mucoref.score(key, run))
    [error] = found["errors"]
    assert (error["anaphor"]["text"], error["antecedent"]["text"], error["rule"]) == ("she", "Ida Prowse", "first")
    assert found["by_rule"].keys() == {"mine/office", "mine/first", "mine/second"}


def test_the_same_words_are_told_apart():
    article = mucoref.resolve("Tarvell said Tarvell would grow.", pipeline="penn")
    why = article.explain(article.mentions[1])
    assert (why.mention.place, why.other.place) == ("sentence 1, use 2 of 2", "sentence 1, use 1 of 2")
    assert reason(judgement("descriptions", "same noun", words=("the mill", "The mill"))) == (
        "This “the mill” repeats the noun of the earlier “The mill”."
    )


def test_the_linker_says_what_weighed_most_in_order_and_nothing_that_weighed_against():
    evidence = "wordnet=broader type=definite +0.8; before=; antecedent.zone=headline +0.3; sentences=0 -0.1"
    assert reason(judgement("linker", "learned", evidence)) == (
        "What weighed most is that “the firm” is a more general word for “Tarvell”, "
        "and that “Tarvell” is in the headline."
    )
    assert "no one clue" in reason(judgement("linker", "learned", "sentences=0 type=it -0.1"))


def test_a_neural_link_claims_no_grounds_but_cites_a_rule_that_agrees():
    link = judgement("neural_linker", "likeliest-entity")
    assert reason(link).endswith("cannot say what swayed it.")
    assert "A rule agrees: “the firm” stands in for a name" in reason(link, [judgement("pronouns", "noun-as-pronoun")])


def test_every_built_in_rule_has_its_sentence():
    patterns = [each["rule"] for each in yaml.safe_load(SHIPPED_PATTERNS.read_text("utf-8"))["patterns"]]
    names, vetoes = (
        [rule.__name__.replace("_", "-") for rule in rules]
        for rules in ((*name_rules.PERSON_RULES, *name_rules.OTHER_RULES), name_rules.VETOES)
    )
    for verdict, rules in (
        ("link", [*patterns, *names, *(rule.name for rule in RULES + GUESSES)]),
        ("lost", [*vetoes, *VETOES]),
    ):
        assert [rule for rule in rules if not reasons.reason(judgement("names", rule, verdict=verdict), ())] == []
    assert sureness(judgement("descriptions", "new words")) < sureness(judgement("names", "same-name"))


def test_every_clue_names_attributes_and_values_that_the_linker_has():
    for name, values in (each for clue in reasons.all_clues() for each in clue.conditions.items()):
        assert name.removeprefix("antecedent.") in (*ATTRIBUTES, *PAIR_ATTRIBUTES, "pronoun")
        assert set(values) <= set(PAIR_CHOICES.get(name, values))


@pytest.mark.parametrize("pipeline", ["penn", "default", "version 1"])
def test_every_link_is_explained_without_code_names(pipeline, tmp_path):
    if pipeline == "version 1":
        run = mucoref.Run(ROOT / "tests/fixtures/run-version-1")
    else:
        run = mucoref.run(ROOT / "resources/samples/articles", tmp_path / "run", pipeline=pipeline)
    explanations = [article.explain(each) for article in run for chain in article.chains for each in chain[1:]]
    assert len(explanations) > 10
    for why in explanations:
        assert why.entity
        assert why.other
        assert not re.search(r"[=_{]|layer", str(why))


def test_a_brat_export_comes_back_as_a_perfect_key(run, tmp_path):
    mucoref.export(run, "brat", tmp_path / "brat")
    assert mucoref.report(run, tmp_path / "brat", tmp_path / "report").score.counts["muc"] == (3, 3, 3, 3)
    assert mucoref.train(tmp_path / "brat", tmp_path / "mine.npz").scheme == "muc7"

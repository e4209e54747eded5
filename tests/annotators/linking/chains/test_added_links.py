import pytest

import mucoref
from mucoref.pipeline.engine.pipeline_file import load_pipeline
from mucoref.pipeline.engine.plan import plan

PIPELINES = ["penn", "default", "neural"]
CODE = """
from mucoref.pipeline.layers import CHAINS, TOKENS, ArticleAnnotator, Link, links


class Mine(ArticleAnnotator):
    reads = (TOKENS,)
    writes = links("mine")

    anaphor: str = ""
    antecedent: str = ""
    verdict: str = "link"

    def annotate_article(self, article):
        one, other = map(article.column(TOKENS, "form").index, (self.anaphor, self.antecedent))
        yield Link(one, one + 1, other, other + 1, "mine", self.verdict)


class Late(Mine):
    reads = (TOKENS, CHAINS)
    writes = links("late")


class First(Mine):
    reads_links = True
    writes = links("first")


class Second(First):
    writes = links("second")
"""
TEXT = "Ida bought a boat. She paid in cash. The cashier thanked Walter."


@pytest.fixture
def code(tmp_path):
    (tmp_path / "mine.py").write_text(CODE)
    return tmp_path / "mine.py"


def chains(code, pipeline, anaphor, antecedent, *settings, text=TEXT):
    own = [f"mine={code}:Mine", f"mine.anaphor={anaphor}", f"mine.antecedent={antecedent}"]
    article = mucoref.resolve(text, pipeline=pipeline, settings=[*own, *settings])
    return [[mention.text for mention in chain] for chain in article.chains]


@pytest.mark.parametrize("pipeline", PIPELINES)
def test_an_added_link_counts_and_the_pronoun_takes_no_second_antecedent(code, pipeline):
    found = chains(code, pipeline, "she", "Ida", text="Ida was away. Martha bought a boat, and she paid in cash.")
    assert found == [["Ida", "she"]]


@pytest.mark.parametrize("pipeline", PIPELINES)
def test_an_added_veto_holds(code, pipeline):
    for verdict, is_joined in (("lost", True), ("veto", False)):
        found = chains(code, pipeline, "She", "Ida", f"mine.verdict={verdict}")
        assert any({"Ida", "She"} <= set(chain) for chain in found) == is_joined


def test_an_explicit_list_counts_only_what_it_names(code):
    assert chains(code, "penn", "Walter", "Ida", "chains.links=[pronouns]") == [["Ida", "She"]]
    assert chains(code, "penn", "Walter", "Ida", "chains.links=[mine]") == [["Ida", "Walter"]]


def test_no_annotator_is_given_a_layer_that_depends_on_it(code):
    settings = [f"late={code}:Late", f"first={code}:First", f"second={code}:Second"]
    inputs = {step.layer: set(step.inputs) for step in plan(load_pipeline("penn", settings))}
    added = {"late", "first", "second"}
    assert inputs["second"] & added == {"late", "first"}
    assert "names" in inputs["first"] and "second" not in inputs["first"]
    assert "late" not in inputs["chains"]


PART = """
from mucoref.pipeline.layers import TOKENS, ArticleAnnotator, Link, links


class Part(ArticleAnnotator):
    reads = (TOKENS,)
    writes = links("part")
    word: str
    verdict: str

    def annotate_article(self, article):
        forms = article.column(TOKENS, "form")
        pronoun, part = forms.index("He" if self.verdict == "link" else "She"), forms.index(self.word)
        yield Link(pronoun, pronoun + 1, part, part + 1, rule="part", verdict=self.verdict)
"""


@pytest.mark.parametrize("pipeline", ["penn", "default"])
@pytest.mark.parametrize("word", ["Nora", "Quill"])
@pytest.mark.parametrize(("verdict", "pronoun"), [("link", "He"), ("veto", "She")])
def test_any_part_of_a_name_stands_for_the_name(tmp_path, pipeline, word, verdict, pronoun):
    (tmp_path / "part.py").write_text(PART)
    settings = {"part": str(tmp_path / "part.py"), "part.word": word, "part.verdict": verdict}
    article = mucoref.resolve(f"Nora Quill sold a mill. {pronoun} moved away.", pipeline=pipeline, settings=settings)
    chains = [[mention.text for mention in chain] for chain in article.chains]
    assert (["Nora Quill", pronoun] in chains) == (verdict == "link")

import pytest

import mucoref
from mucoref.annotators.common.schemas.parse import PARSE, RELATIONS, Arc
from mucoref.annotators.common.schemas.tags import POS
from mucoref.annotators.syntax.parse.annotator import shipped_network
from mucoref.annotators.syntax.spacy_trees import universal
from mucoref.pipeline.errors import LayerError, UsageError

CODE = """
from mucoref.annotators.common.schemas.parse import PARSE, Arc
from mucoref.annotators.common.schemas.tags import POS, Tag, tags
from mucoref.pipeline.layers import TOKENS, ArticleAnnotator


class Tagger(ArticleAnnotator):
    reads = (TOKENS,)
    writes = POS
    label: str = "FW"

    def annotate_article(self, article):
        return [Tag(self.label) for _ in article.rows(TOKENS)]


class Voter(Tagger):
    writes = tags("pos_mine")


class Parser(Tagger):
    writes = PARSE

    def annotate_article(self, article):
        return [Arc(-1, self.label) for _ in article.rows(TOKENS)]
"""


@pytest.fixture
def code(tmp_path):
    (tmp_path / "swaps.py").write_text(CODE)
    return tmp_path / "swaps.py"


@pytest.mark.parametrize(
    ("layer", "kind", "label", "message"),
    [
        ("pos", "Tagger", "NOUN", "'NOUN'.*not a Penn Treebank tag"),
        ("pos_mine", "Voter", "VERB", "'VERB'.*not a Penn Treebank tag"),
        ("parse", "Parser", "pobj", "'pobj'.*not a Universal Dependencies relation"),
    ],
)
def test_a_foreign_label_is_refused_by_name(annotated, code, layer, kind, label, message):
    with pytest.raises(LayerError, match=message):
        annotated("Ida left.", layer, settings=[f"{layer}={code}:{kind}", f"{layer}.label={label}"])


@pytest.mark.parametrize("choice", ["", ":Taggr"])
def test_an_unclear_choice_of_class_lists_those_in_the_file(code, choice):
    with pytest.raises(UsageError, match=r"Name one of: swaps.py:Tagger, swaps.py:Voter, swaps.py:Parser"):
        mucoref.resolve("Ida left.", settings=[f"pos={code}{choice}"])


def test_the_parser_writes_only_declared_relations():
    assert set(shipped_network().relations) <= set(RELATIONS)


def test_an_added_tagger_votes_and_breaks_ties(annotated, code):
    def voted(pipeline, *others):
        settings = [f"pos_mine={code}:Voter", *others]
        return annotated("Ida left.", "pos", settings=settings, pipeline=pipeline).column(POS, "tag")

    assert voted("penn") == ["NNP", "VBD", "."]
    assert voted("default") == ["FW"] * 3
    assert voted("default", "pos_hmm=pos_hmm") == voted("penn")


@pytest.mark.parametrize(
    ("clear", "expected"),
    [
        (
            "ida/NNP/1/nsubj is/VBZ/-1/ROOT head/NN/1/attr of/IN/2/prep sales/NNS/3/pobj ././1/punct",
            "2/nsubj 2/cop -1/root 4/case 2/nmod 2/punct",
        ),
        ("it/PRP/1/nsubj is/VBZ/-1/ROOT in/IN/1/prep ohio/NNP/2/pobj", "3/nsubj 3/cop 3/case -1/root"),
        ("there/EX/1/expl are/VBP/-1/ROOT mills/NNS/1/attr", "1/expl -1/root 1/nsubj"),
        (
            "tea/NN/-1/ROOT ,/,/0/punct jam/NN/0/conj and/CC/2/cc rum/NN/2/conj",
            "-1/root 2/punct 0/conj 4/cc 0/conj",
        ),
        (
            "sold/VBN/-1/ROOT by/IN/0/agent us/PRP/1/pobj for/IN/0/prep $/$/5/nmod 5/CD/3/pobj",
            "-1/root 2/case 0/obl:agent 4/case 0/obl 4/nummod",
        ),
        (
            "won/VBD/-1/ROOT by/IN/0/prep trying/VBG/1/pcomp to/TO/4/aux run/VB/2/xcomp",
            "-1/root 2/mark 0/advcl 4/mark 2/xcomp",
        ),
    ],
)
def test_clearnlp_trees_become_universal(clear, expected):
    words, tags, heads, relations = zip(*(word.split("/") for word in clear.split()), strict=True)
    arcs = universal(list(map(Arc, map(int, heads), relations)), words, tags)
    assert " ".join(f"{head}/{relation}" for head, relation in arcs) == expected


def test_a_spacy_model_in_a_folder_supplies_tags_and_trees(annotated, tmp_path):
    spacy = pytest.importorskip("spacy")
    from spacy.training import Example

    words, nlp = ["Ida", "went", "to", "Ohio"], spacy.blank("en")
    gold = {"tags": ["NNP", "VBD", "TO", "NNP"], "heads": [1, 1, 1, 2], "deps": ["nsubj", "ROOT", "prep", "pobj"]}
    nlp.to_disk(tmp_path / "blank")
    nlp.add_pipe("tagger")
    nlp.add_pipe("parser", config={"min_action_freq": 1})
    spacy.util.fix_random_seed(0)
    examples = [Example.from_dict(nlp.make_doc(" ".join(words)), gold)]
    optimizer = nlp.initialize(lambda: examples)
    for _ in range(30):
        nlp.update(examples, sgd=optimizer)
    nlp.to_disk(tmp_path / "toy")
    settings = [
        "pos=spacy_tags",
        "parse=spacy_trees",
        *(f"{each}.model={tmp_path / 'toy'}" for each in ("pos", "parse")),
    ]
    article = annotated("Ida went to Ohio", "pos", "parse", settings=settings)
    assert article.column(POS, "tag") == ["NNP", "VBD", "IN", "NNP"]
    assert article.rows(PARSE) == [(1, "nsubj"), (-1, "root"), (3, "case"), (1, "obl")]
    (tmp_path / "mine.yaml").write_text("layers: {pos: {annotator: spacy_tags, model: toy}}")
    assert annotated("Ida went", "pos", pipeline=tmp_path / "mine.yaml").column(POS, "tag")[0] == "NNP"
    for model, message in (("blank", "sets no token.tag"), ("absent", "cannot find the model")):
        with pytest.raises(UsageError, match=message):
            mucoref.resolve("Ida left.", settings=["pos=spacy_tags", f"pos.model={tmp_path / model}"])

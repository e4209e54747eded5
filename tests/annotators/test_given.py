import re

import pytest

from mucoref.annotators.syntax.given_trees.constituents import BrokenTreeError, dependencies
from mucoref.pipeline.engine.memory import annotate
from mucoref.pipeline.errors import MucorefError
from mucoref.pipeline.formats.plain import plain_article
from mucoref.pipeline.formats.source import read_source
from mucoref.pipeline.layers import Shard
from mucoref.pipeline.layers.text import GivenWord

CONLL = """#begin document (mill); part 000
m 0 0 Ida NNP (TOP(S(NP(NP* (1
m 0 1 Prowse NNP *) -
m 0 2 of IN (PP* -
m 0 3 Duluth NNP (NP*))) 1)
m 0 4 sold VBD (VP* -
m 0 5 a DT (NP* -
m 0 6 well-run JJ * -
m 0 7 mill NN *) -
m 0 8 to TO (PP* -
m 0 9 us. PRP (NP*))))) -

m 0 0 she PRP (TOP(S(NP*) (1)
m 0 1 liked VBD (VP* -
m 0 2 her PRP$ (NP* (1)|(2
m 0 3 mill NN * -
m 0 4 - HYPH * -
m 0 5 pond NN *) 2)
m 0 6 and CC * -
m 0 7 the DT (NP* -
m 0 8 mill NN *)))) -
#end document
"""
ALL_GIVEN = ["pos=given_tags", "parse=given_trees", "mentions=given_mentions"]


def text_of(content):
    return read_source(content.encode(), "a").articles[0].text


def conllu(*words):
    """Each word is `form tag head relation`."""
    rows = (each.split() for each in words)
    return "".join(
        f"{n}\t{form}\t_\tX\t{tag}\t_\t{head}\t{name}\t_\t_\n" for n, (form, tag, head, name) in enumerate(rows, 1)
    )


def column(content, layer, name, settings=ALL_GIVEN):
    return annotate(Shard([text_of(content)]), layer, settings=settings).layers[layer].values(name, 0)


def test_sentences_and_tokens_are_kept_in_a_mixed_shard():
    plain = plain_article("A well-run mill. It sold.")
    shard = annotate(Shard([plain, text_of(CONLL), text_of("#begin document\n#end document"), plain]), "tokens")
    tokens = shard.layers["tokens"]
    assert tokens.values("form", 1)[5:11] == ["a", "well-run", "mill", "to", "us.", "she"]
    assert tokens.values("sentence", 1) == [0] * 10 + [1] * 9
    assert tokens.values("continues", 1) == [False] * 14 + [True, True] + [False] * 3
    assert tokens.values("form", 2) == []
    assert (
        tokens.values("form", 0)
        == tokens.values("form", 3)
        == ["A", "well", "-", "run", "mill", ".", "It", "sold", "."]
    )


def test_one_document_of_a_key_may_have_no_mentions():
    assert column(f"#begin document\n0 Yes -\n#end document\n{CONLL}", "mentions", "start", ALL_GIVEN[2:]) == []


def test_given_tags_are_brought_to_one_dialect():
    assert column(CONLL, "pos", "tag")[6:10] == ["JJ", "NN", "IN", "PRP"]


def test_given_dependencies_get_current_names_and_one_root():
    content = conllu("Sell VB 0 root", "it PRP 1 dobj", "today NN 1 obl:tmod", "please UH 0 root")
    assert column(content, "parse", "head") == [-1, 0, 0, 0]
    assert column(content, "parse", "relation") == ["root", "obj", "obl:unmarked", "parataxis"]


@pytest.mark.parametrize("pipeline", ["penn", "default"])
@pytest.mark.parametrize("scheme", ["muc7", "ontonotes"])
@pytest.mark.parametrize("settings", [ALL_GIVEN, ALL_GIVEN[2:]])
def test_chains_have_the_given_spans_and_no_others(pipeline, scheme, settings):
    shard = annotate(
        Shard([text_of(CONLL)]), "chains", pipeline=pipeline, settings=[*settings, f"chains.scheme={scheme}"]
    )
    mentions, chains = (
        list(zip(shard.layers[name].values("start", 0), shard.layers[name].values("end", 0), strict=True))
        for name in ("mentions", "chains")
    )
    assert mentions == [(0, 4), (10, 11), (12, 16), (12, 13)]
    assert chains == [(0, 4), (10, 11), (12, 13)]


@pytest.mark.parametrize(
    ("text", "layer", "message"),
    [
        *((plain_article("Ida left."), *each) for each in [("pos", "no tags"), ("parse", "no trees")]),
        (text_of(conllu("Ida NNP 0 root")), "mentions", "no mentions"),
        (text_of("#begin document\n0 Ida -\n#end document"), "pos", "no tags"),
        (text_of("#begin document\n0 Ida -\n#end document"), "parse", "no trees"),
        (text_of(conllu("Ida PROPN 0 root")), "pos", "universal tags"),
        (text_of(conllu("Ida NNP 2 nsubj", "left VBD 1 acl")), "parse", "circle"),
        (text_of(conllu("Ida NNP 5 nsubj")), "parse", "no head"),
        (text_of(conllu("at IN 0 root", "home NN 1 pobj")), "parse", "not of Universal"),
        (text_of(CONLL.replace("*)))) -\n#", "*))) -\n#")), "parse", 'starts "she liked.*bracket open'),
    ],
)
def test_what_an_article_lacks_is_named(text, layer, message):
    with pytest.raises(MucorefError, match=message):
        annotate(Shard([text]), layer, settings=ALL_GIVEN)


TREES = {
    "(S (NP (NP Ida/NNP 's/POS) old/JJ mill/NN) (VP was/VBD (VP sold/VBN (PP by/IN (NP us/PRP)))) ./.)": (
        "nmod:poss>mill case>Ida amod>mill nsubj:pass>sold aux:pass>sold root case>us obl:agent>sold punct>sold"
    ),
    "(S (NP (NP Ida/NNP) ,/, (NP the/DT chief/NN)) (VP has/VBZ (VP been/VBN (NP a/DT miller/NN))))": (
        "nsubj>miller punct>Ida det>chief appos>Ida aux>miller cop>miller det>miller root"
    ),
    "(S (NP Ida/NNP ,/, Bo/NNP and/CC Una/NNP) (VP sell/VBP (NP us/PRP) (NP two/CD oat/NN cakes/NNS)))": (
        "nsubj>sell punct>Bo conj>Ida cc>Una conj>Ida root iobj>sell nummod>cakes compound>cakes obj>sell"
    ),
    "(S (NP Bo/NNP) (VP said/VBD (SBAR that/IN (S (NP there/EX) (VP is/VBZ (NP oil/NN))))))": (
        "nsubj>said root mark>is expl>is ccomp>said nsubj>is"
    ),
    "(NP (NP men/NNS) (SBAR (WHNP who/WP) (S (VP named/VBD (S (NP her/PRP) (NP chief/NN)) (NP today/NN)))))": (
        "root nsubj>named acl:relcl>men obj>named xcomp>named obl:unmarked>named"
    ),
    "(SINV (S (NP It/PRP) (VP sold/VBD)) (VP said/VBD) (NP-SBJ Bo/NNP))": "nsubj>sold ccomp>said root nsubj>said",
    "(S (SBAR If/IN (S (NP it/PRP) (VP burns/VBZ))) (NP we/PRP) (VP try/VBP (S (VP to/TO (VP go/VB)))))": (
        "mark>burns nsubj>burns advcl>try nsubj>try root mark>go xcomp>try"
    ),
}


@pytest.mark.parametrize(("tree", "expected"), TREES.items())
def test_constituents_become_dependencies(tree, expected):
    leaves = re.findall(r"((?:\([\w-]+ )*)(\S+)/([^\s)]+)(\)*)", tree)
    words = [GivenWord(0, 0, tag, f"{opened.replace(' ', '')}*{closed}") for opened, _, tag, closed in leaves]
    forms = [leaf[1] for leaf in leaves]
    arcs = dependencies(words, forms)
    assert " ".join(f"{name}>{forms[head]}" if head >= 0 else name for head, name in arcs) == expected


def test_a_bracket_too_many_is_refused():
    with pytest.raises(BrokenTreeError, match="never opened"):
        dependencies([GivenWord(0, 0, "NN", "(NP*))")], ["mill"])

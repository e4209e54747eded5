"""No built-in pipeline fails on any text, under any scheme."""

import os

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import mucoref
from mucoref.pipeline.engine.compute import compute
from mucoref.pipeline.engine.pipeline_file import load_pipeline
from mucoref.pipeline.engine.plan import plan
from mucoref.pipeline.formats.plain import plain_article
from mucoref.pipeline.layers import Shard
from mucoref.resources.recipes.corpora.coreference import gap_keys

EXAMPLES = int(os.environ.get("MUCOREF_EXAMPLES", 6))
NOUN_PHRASES = [
    *("Ida Prowse", "Ms. Prowse", "Walter J. Hesketh Jr.", "Tarvell Corp.", "TVC", "St. Oren's", "Duluth, Minn."),
    *("Lena Jo (Lolo) Prowse", "Tom and Una Lund", "Ida Lund Hesketh", "the 12th U.S. Senator Otto K. Lund"),
    *("the company", "its chief", "a mill-owner", "the Oslo-based firm", "two of them", "all that", "1994", "$4.5"),
    *("he", "she", "it", "they", "I", "we", "you", "him", "herself", "this", "one", "the former", "last May"),
]
PATTERNS = ["%s, %s,", "%s (%s)", "%s's %s", "%s and %s", "%s of %s", "%s-%s", "%s, who saw %s", '%s "%s"', "%s %s"]
PATTERNS += ["%s and First Lady %s", "%s's daughter %s", "%s, and sister to %s"]
VERBS = ["is", "was born in", "said", "sold", "and", "married", "known as", "told", ":", "–", "has been called"]
ODD = [
    "\n",
    "\n\n",
    "\r\n",
    "\t",
    "\xa0",
    "\u200b",
    "\u2028",
    "🎉",
    "e\u0301",
    "İ",
    "ß",
    "“",
    "’",
    "(",
    "]",
    "...",
    "--",
]


def phrases(parts):
    return st.builds(lambda pattern, *two: pattern % two, st.sampled_from(PATTERNS), parts, parts)


noun_phrases = st.recursive(st.sampled_from(NOUN_PHRASES), phrases, max_leaves=4)
clauses = st.builds("{} {} {}".format, noun_phrases, st.sampled_from(VERBS), noun_phrases)
sentences = st.builds(
    lambda clause, case, frame: frame % case(clause),
    clauses,
    st.sampled_from([lambda clause: clause[0].upper() + clause[1:]] * 4 + [str.upper, str.lower, str.title]),
    st.sampled_from(["%s. "] * 4 + ["%s\n\n", '"%s," she said. ', "HESKETH: %s?\n", "%s", "* %s;"]),
)
noise = st.sampled_from(ODD) | st.text(max_size=6)
texts = st.lists(st.one_of(sentences, sentences, sentences, noise), max_size=8).map("".join)


def assert_every_scheme_runs(pipeline, batch):
    """Each scheme starts from the layers that the scheme does not touch."""
    shard, before = Shard(list(map(plain_article, batch))), {}
    for scheme in ("muc7", "muc6", "ontonotes"):
        changed = set()
        for step in plan(load_pipeline(pipeline, scheme=scheme)):
            if before.get(step.layer) != step.annotator.model_dump() or changed.intersection(step.inputs):
                shard, before[step.layer] = shard.plus(step.layer, compute(step, shard)), step.annotator.model_dump()
                changed.add(step.layer)
        for index, text in enumerate(batch):
            article = mucoref.AnnotatedArticle("", shard, index)
            assert all(each.start <= each.min_start < each.min_end <= each.end for each in article.mentions), text
            assert all(len(chain) > 1 for chain in article.chains), text
            assert bool(article.resolved_text(descriptions=True)) == bool(article.text)


@pytest.mark.parametrize("pipeline", ["penn", "default", "neural"])
@settings(max_examples=EXAMPLES, suppress_health_check=list(HealthCheck))
@given(st.lists(texts, min_size=20, max_size=20))
def test_invented_texts(pipeline, batch):
    assert_every_scheme_runs(pipeline, batch)


def test_spans_that_the_neural_linker_revises():
    names = ["Lena Prowse Marsh", "Mary Hesketh Marsh", "Tom Prowse Marsh", "Paul Lund Marsh"]
    kin = ["her younger sister", "his older brother"]
    assert_every_scheme_runs("neural", [f"{one} won. Cole envied {who} {one}'s luck." for one in names for who in kin])


def test_wikipedia_snippets(data):
    assert_every_scheme_runs("neural", [key.text.text for key in gap_keys("train")[: 10 * EXAMPLES]])

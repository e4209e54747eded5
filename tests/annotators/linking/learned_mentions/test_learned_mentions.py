from hypothesis import given, settings
from hypothesis import strategies as st

from mucoref.annotators.common.keys import Coverage, Key, KeyMention
from mucoref.annotators.common.schemas.mentions import MENTIONS
from mucoref.annotators.linking.learned_mentions.annotator import revise
from mucoref.annotators.linking.learned_mentions.training import train
from mucoref.pipeline.engine.memory import annotate
from mucoref.pipeline.formats.plain import plain_article
from mucoref.pipeline.layers import TOKENS, Shard

LEARNED = ["mentions=learned_mentions"]
WORDS = [
    "the",
    "mill",
    "of",
    "Ida",
    "Prowse",
    ",",
    "and",
    "her",
    "(",
    ")",
    "sold",
    "'s",
    "in",
    "May",
    ".",
    "which",
    '"',
]


def phrases(article):
    forms = article.column(TOKENS, "form")
    return [" ".join(forms[each.start : each.end]) for each in article.rows(MENTIONS)]


def test_plain_phrases_keep_their_spans(annotated):
    article = annotated("The owner of the mill sold her barge.", "mentions", settings=LEARNED)
    assert phrases(article) == ["The owner of the mill", "the mill", "her barge", "her"]


def test_the_threshold_drops_nouns_but_never_names_or_pronouns(annotated):
    text = "For example, Ida Prowse sold her barge."
    kept = [phrases(annotated(text, "mentions", settings=[*LEARNED, f"mentions.threshold={each}"])) for each in (0, 1)]
    assert kept == [["example", "Ida Prowse", "her barge", "her"], ["Ida Prowse", "her"]]


def test_it_learns_where_a_key_ends_its_phrases_and_what_it_leaves_out():
    texts = [f"The {noun} of the mill left in fact." for noun in ("owner", "manager", "keeper", "heir") * 30]
    coverage = Coverage("muc", has_whole_phrases=True, has_singletons=True)
    keys = [
        Key("", "user", plain_article(text), [KeyMention(0, at, 0), KeyMention(at + 4, at + 12, 1)], coverage)
        for text in texts
        for at in [text.index(" of")]
    ]
    shard = annotate(Shard([key.text for key in keys]), "mentions")
    revised = shard.plus(MENTIONS.name, revise(train(shard, keys), shard, threshold=0.3))
    assert phrases(next(iter(shard)))[0] == "The owner of the mill"
    assert phrases(next(iter(revised))) == ["The owner", "the mill"]


@settings(max_examples=30)
@given(st.lists(st.sampled_from(WORDS), max_size=25))
def test_spans_stay_distinct_ordered_and_around_their_heads(annotated, words):
    mentions = annotated(" ".join(words), "mentions", settings=LEARNED).rows(MENTIONS)
    spans = [(each.start, -each.end) for each in mentions]
    assert spans == sorted(set(spans))
    for each in mentions:
        assert each.start <= each.min_start < each.min_end <= each.end
        assert each.start <= each.head < each.end >= each.core_end

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import mucoref

SENTENCES = [
    "Nora Quill sold her mill.",
    "She'll move to Duluth.",
    "Quill thanked the miners.",
    "They're glad.",
    "Halvor Corp. bought it.",
    '"The company will keep its name," Ivan Roke said.',
    "\r\n\r\n",
]


@settings(max_examples=25)
@given(st.lists(st.sampled_from(SENTENCES), max_size=8).map(" ".join), st.integers(1, 30))
def test_replacements_offsets_and_chunks_agree_with_the_text(text, max_words):
    article = mucoref.resolve(text, pipeline="penn")
    rebuilt, shift = text, 0
    for start, end, words, _ in article.replacements:
        assert article.original_span(start + shift, start + shift + len(words)) == (start, end)
        rebuilt = rebuilt[: start + shift] + words + rebuilt[end + shift :]
        shift += len(words) - (end - start)
    assert rebuilt == article.resolved
    assert article.original_span(0, len(rebuilt)) == (0, len(text))
    chunks, sentences = (
        article.chunks(max_words=max_words),
        {(each["start"], each["end"]) for each in article.rows("sentences")},
    )
    assert " ".join(text[each.start : each.end] for each in chunks).split() == text.split()
    assert all(len(each.text.split()) <= max_words or each[1:] in sentences for each in chunks)


def test_each_chunk_names_its_entities_in_full():
    text = "Halvor Corp hired Nora Quill in May. The company paid Quill well. Quill thanked Halvor. Quill left."
    assert [each.text for each in mucoref.resolve(text).chunks(max_words=7)] == [
        "Halvor Corp hired Nora Quill in May.",
        "Halvor Corp paid Nora Quill well.",
        "Nora Quill thanked Halvor Corp. Quill left.",
    ]


def test_own_tokens_are_kept():
    sentences = [["Nora Quill", "co-owns", "a", "mill", "."], [], ["She", "won't", "sell", "it"]]
    article = mucoref.resolve(sentences=sentences)
    assert [article.text[each["start"] : each["end"]] for each in article.rows("tokens")] == [
        *sentences[0],
        *sentences[2],
    ]
    assert [article.token_span(each.start, each.end) for each in article.chains[0]] == [(0, 1), (5, 6)]


@pytest.mark.parametrize("kind", [dict, pd.Series])
def test_keys_become_docs_and_an_error_names_its_row(kind):
    texts = {7: SENTENCES[0], 3: SENTENCES[4]}
    assert [(each.doc, each.text) for each in mucoref.resolve_all(kind(texts))] == list(texts.items())
    with pytest.raises(mucoref.MucorefError, match=r"Row 'b'.*missing"):
        list(mucoref.resolve_all(kind({"a": "Fine.", "b": None})))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"turns": [("Ann", "Hi."), "Hi"]}, "Turn 2"),
        ({"sentences": ["She left."]}, "Sentence 1"),
        ({"sentences": [["She", " "]]}, "word 2"),
        ({"text": "Hi.", "turns": []}, "one article"),
    ],
)
def test_bad_values_are_named(arguments, message):
    with pytest.raises(mucoref.MucorefError, match=message):
        mucoref.resolve(**arguments)


def test_pandas_takes_the_tables_as_they_are():
    article = mucoref.resolve(" ".join(SENTENCES))
    assert list(pd.DataFrame(article.entities)) == ["name", "type", "aliases", "mentions", "documents"]
    assert list(pd.DataFrame(article.quotes)) == ["doc", "speaker", "start", "end", "text"]
    assert list(pd.DataFrame(article.replacements)) == ["start", "end", "text", "probability"]


@pytest.mark.parametrize("settings", [{"chains.singletons": True}, {"chains": {"singletons": True}}])
def test_settings_can_be_a_mapping(settings):
    article = mucoref.resolve("It is raining. Nora Quill sold her mill.", settings=settings)
    assert [[each.text for each in chain] for chain in article.chains] == [["Nora Quill", "her"], ["her mill"]]


@pytest.mark.parametrize("texts", [SENTENCES, {"a": SENTENCES[0]}, pd.Series(SENTENCES)])
def test_resolve_sends_many_texts_to_resolve_all(texts):
    with pytest.raises(mucoref.MucorefError, match="resolve_all"):
        mucoref.resolve(texts)


def test_words_in_place_of_a_mention_get_advice():
    article = mucoref.resolve(SENTENCES[0])
    with pytest.raises(mucoref.MucorefError, match="A mention is needed, not str"):
        article.explain("her")
    with pytest.raises(mucoref.MucorefError, match="A mention is needed, not Chain"):
        article.connection(article.mentions[0], article.chains[0])

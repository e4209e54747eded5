import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import mucoref
from mucoref.pipeline.engine.memory import annotate
from mucoref.pipeline.formats.plain import plain_article
from mucoref.pipeline.layers import TOKENS, Shard


@pytest.mark.parametrize(
    ("written", "reading"),
    [
        ("the com-\npany of Lind-\r\n  qvist", "the company of Lindqvist"),
        (
            "a Duluth-\nbased, well-\nliked son-in-\nlaw of Rolls-\nRoyce",
            "a Duluth-based, well-liked son-in-law of Rolls-Royce",
        ),
        ("a co-\nop is a co-op", "a co-op is a co-op"),
        ("its four-\nteen or fourteen", "its fourteen or fourteen"),
        ("both pre-\nand post-war", "both pre- and post-war"),
        ("the ﬁrm's sta\xadﬀ", "the firm's staff"),
        ("Zoe\u0308 won", "Zoë won"),
        ("\x1b[1;32mGreta\x1b[0m won", "Greta won"),
        ("> Greta sold\n> her barn", "Greta sold her barn"),
    ],
)
def test_how_a_text_is_read(prose, written, reading):
    assert prose(written, "a.txt") == [f"a|{reading}"]


def test_the_wire_breaks_a_line_only_at_a_true_hyphen(prose):
    assert prose("<DOC><TEXT>the oil-\nproducing states</TEXT></DOC>", "a") == ["a|the oil-producing states"]


def test_offsets_count_the_text_as_written():
    text = "\x1b[1mGreta Lind-\nqvist\x1b[0m said that \x1b[32mshe\x1b[0m won. Ms. Lindqvist left."
    article = mucoref.resolve(text)
    [chain] = article.chains
    assert [text[each.start : each.end] for each in chain] == ["Greta Lind-\nqvist", "she", "Ms. Lindqvist"]
    assert article.resolved == text.replace("she", "Greta Lindqvist")


@settings(max_examples=60)
@given(
    st.lists(
        st.lists(st.sampled_from(["ab", " ", "-\n", "\n\n", "ﬁ", "\x1b[1m", "\n> ", "."])).map("".join),
        min_size=1,
        max_size=3,
    )
)
def test_every_token_of_a_shard_leads_back_to_its_letters(texts):
    shard = annotate(Shard(list(map(plain_article, texts))), "tokens")
    for article, content in zip(shard, shard.texts, strict=True):
        for token in article.rows(TOKENS):
            assert content.reading(token.start, token.end).lower() == token.form.lower() or not token.form.isalpha()


def test_colour_codes_in_markup_are_no_words(prose):
    assert prose("<DOC><TEXT>\x1b[32mGreta\x1b[0m won</TEXT></DOC>", "a") == ["a|Greta won"]

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mucoref.annotators.segmentation.sentences import MaxentSentences
from mucoref.annotators.segmentation.tokens import TreebankTokens
from mucoref.pipeline.layers import TOKENS, ArticleText, Paragraph, Shard
from mucoref.pipeline.layers.check import check_layer


def article(body, headline=""):
    text = f"{headline}\n{body}"
    paragraphs = Paragraph(0, len(headline), "headline"), Paragraph(len(headline) + 1, len(text), "body")
    return ArticleText(text, text, paragraphs, ())


def tokens(*articles):
    shard = Shard(articles)
    shard = shard.plus("sentences", MaxentSentences().annotate(shard))
    layer = TreebankTokens().annotate(shard)
    check_layer(TOKENS, layer, shard)
    return [word for each in shard.plus("tokens", layer) for word in each.rows(TOKENS)]


def forms(body, headline=""):
    return " ".join(word.form for word in tokens(article(body, headline)))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("``I can't,'' she said.", '" I ca n\'t , " she said .'),
        ("“We’ll see”—maybe…", '" We \'ll see " -- maybe ...'),
        ("Mr. O'Hara cannot join AT&T Inc.", "Mr. O'Hara can not join AT&T Inc."),
        ("The answer was no.", "The answer was no ."),
        ("Tarn <TARN.L> rose 6-1/2 to $1,200.50, or 3%.", "Tarn < TARN.L > rose 6-1/2 to $ 1,200.50 , or 3 % ."),
        ("a U.S.-based non-profit e-mail firm", "a U.S. - based non-profit e-mail firm"),
        (
            "See https://example.org/a-b?c=1, or ann@example.org.",
            "See https://example.org/a-b?c=1 , or ann@example.org .",
        ),
        ("good👍🏽 :) #win", "good 👍🏽 :) #win"),
        ("the miners' union in the '80s", "the miners ' union in the '80s"),
        ("Mary's lunch at McDonald's", "Mary 's lunch at McDonald's"),
        ("Standard & Poor's and Moody's agree", "Standard & Poor's and Moody's agree"),
        ("Tolly's Inc said that Tolly's grew", "Tolly's Inc said that Tolly's grew"),
        ("Ann Moody left, and Moody's seat is free", "Ann Moody left , and Moody 's seat is free"),
    ],
)
def test_splitting(text, expected):
    assert forms(text) == expected


def test_a_part_is_markable_where_it_also_stands_alone():
    words = tokens(article("Apple likes the Apple-Tarn venture"))[3:]
    assert [word.continues for word in words] == [False, True, True, False]
    assert [word.markable for word in words] == [True, False, False, True]


@pytest.mark.parametrize(
    "prose",
    [
        "The police said that Maria Quispe was arrested in San Salvador on Monday.",
        "The National Liberation Front (FLNX) denied it. The FLNX didn't say why.",
        'On 3 May the mayor said, "The roads may close."',
        "McDonald's told the FBI and NATO that the U.S. plan had failed.",
    ],
)
def test_capitals_read_like_prose(prose):
    assert forms(prose.upper()) == forms(prose)


@pytest.mark.parametrize("style", [str.upper, str.title])
def test_a_headline_follows_its_body(style):
    body = "The board of Gentle Pump approved the sale."
    assert forms(body, style("Bank buys Gentle Pump shares")).startswith("Bank buys Gentle Pump shares The")


def test_tickers_and_the_body_s_spellings_are_kept():
    body = "TarnCo and AMAX agreed."
    assert forms(body, "AMAX <ALL> SUES TARNCO").startswith("AMAX < ALL > sues TarnCo TarnCo")


def test_a_dateline_is_restored():
    assert forms("LIMA, Peru (AP) _ Miners struck.") == "Lima , Peru ( AP ) -- Miners struck ."


def test_a_capital_forced_by_a_full_stop_is_lowered():
    assert forms("Both U.S. And Japanese ships met the U.S. Navy") == "Both U.S. and Japanese ships met the U.S. Navy"


def test_ordinary_text_is_left_alone():
    headline, body = "Miners defy Big Steel", "They saw THE END of the Gentle Pump era"
    assert forms(body, headline) == f"{headline} {body}"


def test_nothing_to_read():
    assert tokens() == tokens(article("")) == []


PIECES = st.sampled_from([*"aZ1.-'’<>()&ßİ👍 \n", " ", "'s", "U.S.", "Moody", "THE ", "Inc", "n't", "non-", "\u00ad"])
TEXTS = st.lists(PIECES, max_size=14).map("".join)


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.lists(st.builds(article, TEXTS, TEXTS), max_size=3))
def test_no_character_is_lost_and_neighbours_do_not_matter(articles):
    alone = [tokens(each) for each in articles]
    assert tokens(*articles) == [word for words in alone for word in words]
    for each, words in zip(articles, alone, strict=True):
        assert "".join(each.text[word.start : word.end] for word in words) == "".join(each.text.split())

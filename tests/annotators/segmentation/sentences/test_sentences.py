import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mucoref.annotators.segmentation.sentences import MaxentSentences
from mucoref.pipeline.layers import SENTENCES, ArticleText, Paragraph, Shard


def article(text, *paragraphs):
    return ArticleText(text, text, paragraphs or (Paragraph(0, len(text), "body"),), ())


def sentences(*articles, **options):
    shard = Shard(articles)
    shard = shard.plus("sentences", MaxentSentences(**options).annotate(shard))
    return [each.text[row.start : row.end] for each in shard for row in each.rows(SENTENCES)]


PROSE = [
    ["Gov. Ann Reyes met Dr. J. R. Okafor on Jan. 12.", "They did not agree."],
    ["Tarn Corp. Chairman Lee Voss resigned.", "He gave no reason."],
    ["She works for Tarn Inc.", "The company makes pumps."],
    ["Talks between U.S. And Japanese officials ended.", "Nobody spoke."],
    ["He moved to the U.S.", "She stayed."],
    ["The U.S. Navy sent a ship."],
    ["``Is it over?'' she asked.", "``It is.''", "Then he left!"],
    ["It sank in 1911. [4]", "Divers found it later."],
    ["It sank in a storm. 4", "The wreck is still there."],
    ["Prices rose 3.5 pct.", "Wages fell."],
    ["GEN. PAZ MET THE U.S. ENVOY.", "HE SAID NOTHING."],
    ["LIMA, Peru (AP) _", "Miners went on strike."],
    ["LIMA, 3 MAY 90 (EFE) -- [TEXT]", "MINERS WENT ON STRIKE."],
    ["IBM -- the computer maker -- said nothing."],
    ["NATO Secretary Ann Reyes -- a lawyer -- said nothing."],
]


@pytest.mark.parametrize("expected", PROSE)
@pytest.mark.parametrize("space", [" ", "\r\n", "\u00a0"])
def test_prose(expected, space):
    assert sentences(article(space.join(expected))) == expected


@pytest.mark.parametrize(
    "lines",
    [
        ["Shr 12 cts vs 9 cts", "Net 410,000 vs 305,000", "Revs 7.1 mln vs 6.4 mln"],
        ["MAY7  512 OFF 3", "JUL7 UNTRD", "SEP7  530 UP 1"],
    ],
)
def test_each_line_of_a_table_is_a_sentence(lines):
    table = article("\n".join(lines))
    assert sentences(table) == lines
    assert sentences(table, tables=False) == [table.text]


def test_wrapped_figures_are_not_a_table():
    text = "Sales rose to 5.2 mln dlrs in 1986 from 4.1 mln in 1985 and\n3.9 mln in 1984, said Tarn."
    assert sentences(article(text)) == [text]


def test_only_paragraphs_are_read():
    text = "Big news\nX-17 It rained"
    assert sentences(article(text, Paragraph(0, 8, "headline"), Paragraph(14, 23, "body"))) == ["Big news", "It rained"]


def test_an_abbreviation_does_not_cut_a_headline():
    text = "U.S. CONSIDERING NEW TAX"
    assert sentences(article(text, Paragraph(0, len(text), "headline"))) == [text]


def test_nothing_to_read():
    assert sentences() == sentences(article(""), article(" \n")) == []


WORDS = st.sampled_from(["Mr.", "U.S.", "The", "it", "ran.", '"', "4", "--", "LIMA,", "(AP)", "\n", "?", "[1]"])


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(st.lists(WORDS, max_size=10).map(" ".join).map(article), max_size=3))
def test_no_word_is_lost_and_neighbours_do_not_matter(articles):
    together = sentences(*articles)
    assert together == [sentence for each in articles for sentence in sentences(each)]
    assert " ".join(together).split() == [word for each in articles for word in each.text.split()]

from itertools import combinations

import pytest
from lxml import etree

from mucoref.pipeline.formats.response import place, response_bytes

NITF = """<nitf><head><title>Barn Sold</title><docdata><doc-id id-string="n7"/></docdata>
<pubdata date.publication="20010501T000000"/></head><body><body.head><hedline><hl1>Barn Sold</hl1></hedline>
<byline>By Bo</byline><abstract><p>Sold (S)</p></abstract></body.head><body.content>
<block class="lead_paragraph"><p>Greta sold it.</p></block>
<block class="full_text"><p>Greta sold it.</p><p>She left.</p></block></body.content></body></nitf>"""
RCV1 = """<newsitem itemid="r7" id="root" date="2001-05-01"><title>UK: Barn sold.</title>
<headline>Barn sold.</headline><text><p>Greta sold it.</p></text><copyright>Ours</copyright></newsitem>"""
JATS = """<article><front><journal-meta><journal-title>Barns</journal-title></journal-meta><article-meta>
<article-id>j7</article-id><title-group><article-title>On <italic>barns</italic></article-title></title-group>
<pub-date><day>1</day><month>5</month><year>2001</year></pub-date><abstract><p>We count.</p></abstract></article-meta>
</front><body><sec><label>1</label><title>Method</title><p>Holm<sup><xref ref-type="bibr">1</xref>,<xref>2</xref></sup>
and <xref ref-type="bibr">Orr (1999)</xref> sold<fn><p>For cash.</p></fn> it<xref ref-type="fn">a</xref>, as in Figure
<xref ref-type="fig">2</xref>.</p></sec></body><back><ref><article-title>Oats</article-title></ref></back></article>"""
TEI = """<TEI xml:id="t7"><teiHeader><title>Barn</title><note>Ours.</note>
<date when="2001-05-01">May Day</date></teiHeader>
<text><body><head>Sold</head><p>Greta<note>Piet <hi>denies</hi> it.</note> sold
<choice><orig>hir</orig><reg>her</reg></choice>
<del>old</del> <abbr>Co.</abbr> in Du-
<lb break="no"/>luth<lb/>today.</p></body></text></TEI>"""
EXPECTED = {
    NITF: "n7|#Barn Sold|Greta sold it.|She left.",
    RCV1: "r7|#Barn sold.|Greta sold it.",
    JATS: "j7|#On barns|We count.|#Method|Holm and Orr (1999) sold it, as in Figure 2.|For cash.",
    TEI: "t7|#Sold|Greta sold her Co. in Duluth today.|Piet denies it.",
}
vocabularies = pytest.mark.parametrize("content", EXPECTED, ids=["nitf", "rcv1", "jats", "tei"])


@vocabularies
def test_each_vocabulary_gives_its_story_once(read, prose, saved, content):
    assert prose(saved(content), "a.xml") == [EXPECTED[content]]
    assert read(saved(content), "a.xml").articles[0].text.date == "2001-05-01"


@vocabularies
def test_a_file_may_hold_many(prose, content):
    assert prose(f"<all>{content}{content}</all>", "a.xml") == [EXPECTED[content]] * 2


@vocabularies
def test_a_response_stays_well_formed_whatever_the_spans(read, content):
    file = read(content, "a.xml")
    [article] = file.articles
    for first, last, _ in article.text.paragraphs:
        for start, end in list(combinations(range(first, last + 1), 2))[::3]:
            spans = place(file, article, [(start, end, start, start + 1, 0), (0, 1, 0, 1, 0)])
            etree.fromstring(response_bytes(file, [[list(filter(None, spans))]]))


def test_a_lead_with_no_full_text_is_the_story(prose):
    assert prose(NITF.replace("full_text", "rest"), "a.xml")[0].count("Greta sold it.") == 2


@pytest.mark.parametrize(
    "body",
    [
        "<POST><POSTER> Greta </POSTER><POSTDATE>2001</POSTDATE>\nI won.\n</POST>"
        "<TURN><SPEAKER>Piet:</SPEAKER> I lost.</TURN>",
        '<post author="Greta">I won.<quote orig_author="Piet">I lost.</quote></post>',
        '<u who="#Greta">I won.</u><sp><speaker>Piet</speaker><l>I lost.</l></sp>',
    ],
)
def test_markup_states_its_speakers(read, body):
    [article] = read(f"<DOC><TEXT>{body}</TEXT></DOC>", "a").articles
    text = article.text.text
    assert [(name, text[start:end]) for start, end, name in article.text.speakers] == [
        ("Greta", "I won."),
        ("Piet", "I lost."),
    ]
    assert "2001" not in text


def test_a_caption_alone_is_an_article(prose):
    assert prose("<DOC><DOCNO>c</DOCNO><GRAPHIC><P>Greta at her barn</P></GRAPHIC></DOC>", "a") == [
        "c|Greta at her barn"
    ]


def test_a_comparison_is_no_tag(prose):
    text = "If a<b then she wins, but b>c."
    assert prose(f"<DOC><TEXT>{text}<F P = 1 bold x></F></TEXT></DOC>", "a") == [f"a|{text}"]


@pytest.mark.parametrize(
    ("marks", "reading"),
    [
        (" [<xref>1</xref>]", ""),
        (" [<xref>1</xref>, <xref>3</xref>&#x02013;<xref>5</xref>]", ""),
        (" (<xref>1</xref>)", ""),
        (" (<xref>1</xref> and others)", " ( and others)"),
    ],
)
def test_brackets_go_with_the_citation_marks_that_fill_them(prose, marks, reading):
    article = f"<article><article-meta/><body><p>Orr{marks} sold it{marks}.</p></body></article>"
    assert prose(article, "a.xml") == [f"a|Orr{reading} sold it{reading}."]


def test_a_note_after_a_name_leaves_no_space(prose):
    text = "<TEI><text><p><persName>Orr</persName><note>So.</note>'s barn fell.</p></text></TEI>"
    assert prose(text, "a.xml") == ["a|Orr's barn fell.|So."]


@pytest.mark.parametrize(
    ("element", "articles"), [("story", ["1|Bo won.", "2|He left."]), ("div", ["a|Bo won.|He left."])]
)
def test_stories_of_bare_paragraphs_are_articles_and_sections_are_not(prose, element, articles):
    parts = (f'<{element} id="{n}"><p>{text}</p></{element}>' for n, text in enumerate(["Bo won.", "He left."], 1))
    assert prose(f"<all>{''.join(parts)}</all>", "a.xml") == articles

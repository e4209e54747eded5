import gzip
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from mucoref.pipeline.errors import InputError
from mucoref.pipeline.formats import limits
from mucoref.pipeline.formats.response import response_bytes
from mucoref.pipeline.formats.settings import ReaderSettings
from mucoref.pipeline.formats.source import read_source

MUC6 = """<DOC>
<DOCID> wsj95_101.0007 </DOCID>
<DOCNO> 950612-0042. </DOCNO>
<HL> Café Names
@New Chief </HL>
<DD> = 950612 </DD>
<DD> 06/12/95 </DD>
<SO> EXAMPLE DAILY </SO>
<TXT>
<p>
<s>Orr & Sons hired “Ida
Prowse.”</s><s>She agreed.</s>
</p>
<p>
@  Sales     $4,100,000
It grew.
</p>
</TXT>
</DOC>
"""
MUC7 = """<DOC>
<DOCID> nyt960311.0099 </DOCID>
<STORYID cat=f pri=u> A1234 </STORYID>
<SLUG fv=taf-z> BC-MILL&A </SLUG>
<DATE> 03-11 </DATE>
<PREAMBLE>
MILL SOLD
By A. WRITER
</PREAMBLE>
<TEXT>
<p>
DULUTH &MD; It sold. &QL;
<p>
@ That is all.
</TEXT>
</DOC>"""
TREC = """<DOC><DOCNO>AP880212-0001</DOCNO><HEAD>Mill Sold</HEAD><BYLINE>By Us</BYLINE>
<TEXT>
   The mill was
<!-- page 2 -->
sold <F P=105>today</F>.
   It was old.
</TEXT><TEXT>More.</TEXT></DOC>"""
GIGAWORD = """<DOC id="XYZ_ENG_20030405.0007" type="story" >
<HEADLINE>
Mill sold
</HEADLINE>
<TEXT>
<P>
Orr &amp; Sons sold it.
</P>
</TEXT>
</DOC>"""
REUTERS = """<!DOCTYPE lewis SYSTEM "lewis.dtd">
<REUTERS OLDID="9" NEWID="7">
<DATE> 5-MAR-1987 09:07:54.17</DATE><UNKNOWN>&#5;junk</UNKNOWN>
<TEXT>&#2;
{}&#3;</TEXT>
</REUTERS>"""
REUTERS_STORY = """<TITLE>ORR &lt;ORR> SOLD</TITLE>
<DATELINE>    DULUTH, March 5 - </DATELINE><BODY>It was sold, Orr told
Reuters.
    It was old.
 Reuter
&#3;</BODY>"""
IEER = """<IEER_DOC type="NEWSWIRE">
<DOC>
<DOCNO> X1 </DOCNO>
<DATE_TIME> 03/14/1998 10:36:00 </DATE_TIME>
<BODY>
<HEADLINE>
Mill sold
</HEADLINE>
<TEXT>
\t   <b_enamex type="ORGANIZATION">Orr &AMP; Sons<e_enamex>'s mill
was sold.
<ANNOTATION>
\t   (CUT HERE)
</ANNOTATION>
\t   &UR; It was old.
</TEXT>
</BODY>
</DOC>
</IEER_DOC>"""
XHTML = """<?xml version="1.0"?><html xmlns="http://www.w3.org/1999/xhtml" id="R-1"><head>
<meta name="DC.date" content="1989-11-12"/><title>R-1</title></head><body><p>R-1</p><h1>Mill</h1>
<script>if (a<b) go("<p>")</script><p>It <b>w</b>as
   sold.<br/>Truly.</p></body></html>"""
OWN = """<ARCHIVE>
<STORY day="1 May 2001"><KEY>a</KEY><HEADING>Mill</HEADING><CONTENT>It sold.</CONTENT></STORY>
<STORY><KEY>b</KEY><CONTENT>It burned.</CONTENT></STORY>
</ARCHIVE>"""
WIRE_DATE = "5-MAR-1987 09:07:54.17"


def read(content, name="news", **reader):
    return read_source(content if isinstance(content, bytes) else content.encode(), name, ReaderSettings(**reader))


def outline(file):
    """Each article as `doc|date|zone:paragraph|...`."""
    return [
        "|".join([each.doc, each.text.date, *(f"{zone}:{each.text.text[a:b]}" for a, b, zone in each.text.paragraphs)])
        for each in file.articles
    ]


FORMATS = {
    MUC6: "950612-0042.|06/12/95|headline:Café Names\nNew Chief|date:06/12/95"
    "|body:Orr & Sons hired “Ida\nProwse.”  She agreed.|body:It grew.",
    MUC7: "nyt960311.0099|1996-03-11|headline:BC-MILL&A|date:03-11|headline:MILL SOLD|headline:By A. WRITER"
    "|body:DULUTH — It sold.|body:@ That is all.",
    TREC: "AP880212-0001|1988-02-12|headline:Mill Sold|body:The mill was\nsold today.|body:It was old.|body:More.",
    GIGAWORD: "XYZ_ENG_20030405.0007|2003-04-05|headline:Mill sold|body:Orr & Sons sold it.",
    REUTERS.format(REUTERS_STORY): f"7|{WIRE_DATE}|headline:ORR <ORR> SOLD|dateline:DULUTH, March 5 -"
    "|body:It was sold, Orr told\nReuters.|body:It was old.",
    REUTERS.format("***<TITLE>ORR SOLD\n</TITLE>Blah blah blah.\n"): f"7|{WIRE_DATE}|headline:ORR SOLD",
    REUTERS.format("OATS 11\n MAY 662\n REUTER...\n"): f"7|{WIRE_DATE}|body:OATS 11|body:MAY 662",
    IEER: "X1|03/14/1998 10:36:00|headline:Mill sold|body:Orr & Sons's mill\nwas sold.|body:It was old.",
    XHTML: "R-1|1989-11-12|headline:Mill|body:It was\nsold. Truly.",
    '<?xml version="1.0"?><note><text><![CDATA[It sold.]]></text></note>': "news||body:It sold.",
}
VARIANTS = {
    "clean": str.encode,
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16-le": lambda text: f"\ufeff{text}".encode("utf-16-le"),
    "utf-16-be": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "cp1252": lambda text: text.encode("cp1252"),
    "lower-case tags": lambda text: re.sub(r"</?\w+", lambda tag: tag[0].lower(), text).encode(),
    "unclosed paragraphs": lambda text: re.sub("</[pP]>", "", text).encode(),
    "padding": lambda text: f"\n \n{text}\n\n\t\n".encode(),
}


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("content", FORMATS, ids=range(len(FORMATS)))
def test_every_format_gives_its_zones_however_it_was_saved(content, variant):
    data = VARIANTS[variant](content)
    file = read(data)
    assert (outline(file), file.failures) == ([FORMATS[content]], [])
    assert file.content.startswith(file.articles[0].text.source, file.articles[0].offset)
    assert response_bytes(file, [[]]) == data


def test_a_gzip_stands_for_its_content():
    file = read(gzip.compress(b"It sold."), "in/story.txt.gz")
    assert (outline(file), response_bytes(file, [[]])) == (["story||body:It sold."], b"It sold.")


@pytest.mark.parametrize(
    "text",
    [
        "<script> is the tag that she typed.\nIt failed.",
        "<script>go()</script> is what she typed, and then <script>stop()</script>",
        "<script>\ngo()\n</script>\nThat is what she typed.",
        "<ida@mill.example> wrote:\nIt sold.",
        "Each story starts with <DOC> and ends with </DOC>",
        "She typed this:\n<DOC>\n<TEXT>Hello</TEXT>\n</DOC>\nIt failed.",
        "",
        " \n",
    ],
)
def test_plain_text_may_mention_tags(text):
    assert [article.text.text for article in read(text, "note.txt").articles] == [text]


@pytest.mark.parametrize("name", ["own", "own.txt", "own.sgm", "own.xml"])
def test_markup_with_no_known_zone_shows_the_setting(name):
    with pytest.raises(InputError, match=rf"^{name}: .*CONTENT.*reader\.zones"):
        read(OWN, name)


def test_a_known_headline_does_not_hide_an_unknown_body():
    with pytest.raises(InputError, match="no-zone"):
        read(f"<DOC><HL>Mill</HL><CONTENT>{'word ' * 200}</CONTENT></DOC>")


def test_settings_describe_a_users_own_markup():
    own = {"article": "story", "identifier": "KEY", "date": "day", "zones": {"heading": "headline", "CONTENT": "body"}}
    assert outline(read(OWN, **own)) == ["a|1 May 2001|headline:Mill|body:It sold.", "b||body:It burned."]
    assert outline(read(OWN, article="STORY", zones=["CONTENT"])) == ["news||body:It sold.", "news||body:It burned."]
    assert outline(read(MUC6, **own)) == [FORMATS[MUC6]]


def test_a_repeated_element_around_known_zones_is_the_article():
    stories = '<all><story id="a"><text>One.</text></story><story id="b"><text>Two.</text></story></all>'
    assert outline(read(stories, "all.xml")) == ["a||body:One.", "b||body:Two."]


@pytest.mark.parametrize("wrong", [{"encoding": "rot13"}, {"artcle": "A"}, {"article": "<A>"}, {"zones": {"A": "x"}}])
def test_wrong_settings_are_refused(wrong):
    with pytest.raises(ValidationError):
        ReaderSettings(**wrong)


def test_a_named_encoding_lets_stray_bytes_survive():
    file = read(b"caf\xc3\xa9 \x81", encoding="utf-8")
    assert (file.articles[0].text.text, response_bytes(file, [[]])) == ("café \ufffd", b"caf\xc3\xa9 \x81")


def test_a_broken_key_can_still_be_annotated():
    file = read('One\n<COREF ID="1">mill.', "key.txt")
    assert file.content == "One\nmill."
    with pytest.raises(InputError, match=r"key\.txt: On line 2"):
        _ = file.marks


@pytest.mark.parametrize("rest", [GIGAWORD[:-10], GIGAWORD[:9], GIGAWORD[60:], GIGAWORD.replace("</DOC>", "") + MUC6])
def test_a_broken_article_costs_only_itself(rest):
    file = read(MUC6 + rest)
    assert set(outline(file)) == {FORMATS[MUC6]}
    assert [failure.code for failure in file.failures] == ["broken-article"]


def test_a_cut_off_article_is_named():
    for data in (f"{MUC6}{GIGAWORD[:-10]}".encode(), gzip.compress(f"{MUC6}{GIGAWORD}".encode())[:-20]):
        assert "news: article XYZ_ENG_20030405.0007, line 20" in str(read(data).failures[0])
    assert "cut off" in str(read(XHTML[:-20]).failures[0])


@pytest.mark.parametrize("data", [bytes(range(256)), b"PK\3\4\0\0", b"%PDF-1.4 obj", b"\x1f\x8bnot a gzip at all"])
def test_a_binary_file_is_a_named_failure(data):
    with pytest.raises(InputError, match=r"^photo: "):
        read(data, "photo")


def test_a_stray_control_character_is_no_failure():
    assert outline(read(GIGAWORD.replace("sold it", "sold\0 it") + "\x1a")) == [FORMATS[GIGAWORD]]


def test_external_entities_are_never_loaded(tmp_path):
    (other := tmp_path / "other.txt").write_text("elsewhere")
    xml = f'<?xml version="1.0"?><!DOCTYPE a [<!ENTITY x SYSTEM "{other.as_uri()}"><!ENTITY y "<b>y</b>">]>'
    assert outline(read(f"{xml}<a><text>See &x; now.</text></a>")) == ["news||body:See &x; now."]


def test_limits_refuse_only_what_is_past_them(monkeypatch):
    def nested(depth):
        return read(f"<DOC><TEXT>{'<b>' * (depth - 2)}x{'</b>' * (depth - 2)}</TEXT></DOC>")

    assert nested(1000).articles
    assert [failure.code for failure in nested(1001).failures] == ["nested-too-deep"]
    monkeypatch.setattr(limits, "MAX_ARTICLE_WORDS", 10)
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 1000)
    assert read("word " * 10).articles
    with pytest.raises(InputError, match="article-too-long"):
        read("word " * 11)
    with pytest.raises(InputError, match="file-too-large"):
        read(gzip.compress(b" " * 1001))


FRAGMENTS = "<DOC>|</DOC>|<TXT>|</TXT>|<HL>|<p>|</b>|<!--|-->|<|>|&|&amp;|&#3;|&x;|\n|\r|@| |word|é|<![CDATA[|]]>"


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from(FRAGMENTS.split("|"))).map("".join))
def test_any_markup_gives_trimmed_paragraphs_that_lead_back_to_the_source(middle):
    for article in read(f"<DOC>\n<TXT>{middle}</TXT></DOC>", encoding="utf-8").articles:
        text = article.text
        assert all(text.text[start:end] == text.text[start:end].strip() != "" for start, end, _ in text.paragraphs)
        for word in re.finditer("word", text.text):
            assert text.source[slice(*text.source_span(*word.span()))] == "word"

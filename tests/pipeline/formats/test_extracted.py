import gzip
import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mucoref.pipeline.formats.response import response_bytes
from mucoref.pipeline.formats.settings import ReaderSettings
from mucoref.pipeline.formats.source import read_source
from mucoref.pipeline.layers.text_layer import article_texts, text_layer

CONLL = """#begin document (mill); part 002
mill 2 0 Ida NNP (TOP(S(NP*) - - - Bo * (1)
mill 2 1 left VBD (VP*))) - - - Bo * -

mill 2 0 -LRB- -LRB- (TOP(NP* - - - Una * (2
mill 2 1 She PRP *)) - - - Una * (1)|2)
#end document
"""
CONLLU = (
    "# newdoc id = mill\n1\tIda\t_\tPROPN\tNNP\t_\t0\troot\t_\tSpaceAfter=No\n2\t!\t_\tPUNCT\t.\t_\t1\tpunct\t_\t_\n\n"
)
STORY = "<p>Ida Prowse sold <a href='/m'>the mill</a> to Orr &amp; Sons on Monday.<p>She had run it for forty years."
BODY = ["body:Ida Prowse sold the mill to Orr & Sons on Monday.", "body:She had run it for forty years."]
PAGE = f"""<!DOCTYPE html><html><head><title>Mill sold | Gazette</title><style>p {{}}</style>
<meta property="article:published_time" content="2001-05-01T09:00"><script>let a = "<p>no</p>"</script></head>
<body><header><h1>Gazette</h1></header><nav>Home</nav><div id="cookieNotice">We bake cookies.</div>
<div class="page has-sidebar"><article><h1>Mill is sold</h1><p class="byline">By Bo</p>{STORY}<p hidden>No.</p>
<ul><li><a href="/a">Another story about a mill</a></ul><!-- no --></article>
<div class="comments"><article>What a shame.</article></div></div><footer>Ours.</footer></body></html>"""


def read(content, name="news", **reader):
    return read_source(content if isinstance(content, bytes) else content.encode(), name, ReaderSettings(**reader))


def outline(article):
    return [f"{zone}:{article.text.text[start:end]}" for start, end, zone in article.text.paragraphs]


def lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


def test_conll_keeps_its_annotation_but_not_its_chains():
    [article] = read(CONLL, "notes.txt").articles
    words, sentences, mentions, original = article.text.given
    assert [original.content.splitlines()[line].split()[-1] for line in original.lines] == ["-"] * 4
    assert (article.doc, outline(article)) == ("mill#2", ["body:Ida left", "body:( She"])
    assert [(word.tag, word.tree) for word in words[:2]] == [("NNP", "(TOP(S(NP*)"), ("VBD", "(VP*)))")]
    assert (sentences, mentions) == (((0, 2), (2, 4)), ((0, 1), (2, 4), (3, 4)))
    assert article.text.speakers == ((0, 8, "Bo"), (9, 14, "Una"))
    assert read(CONLL.replace("(1)|", "(7)|")).articles == [article]
    assert article_texts(text_layer([article.text])) == [article.text]


def test_conllu_keeps_its_spacing_and_trees():
    [article] = read(CONLLU).articles
    assert (article.doc, article.text.source) == ("mill", "Ida!")
    assert [(word.head, word.relation) for word in article.text.given.words] == [(0, "root"), (1, "punct")]


@pytest.mark.parametrize(("content", "fault", "line"), [(CONLL, "(1)|2)", 13), (CONLLU, "\t0\troot", 6)])
def test_a_broken_document_is_named_and_costs_no_other(content, fault, line):
    file = read(content + content.replace(fault, " 9)") + content)
    assert len(file.articles) == 2
    assert [failure.problem.partition(":")[0] for failure in file.failures] == [f"news, line {line}"]


@pytest.mark.parametrize("content", [CONLL, CONLLU, PAGE, lines({"id": 1, "text": "Café"}, {"text": "Mill"})])
def test_ordinary_variants_give_the_clean_articles(content):
    def as_read(file):
        """Less the original lines, which keep the blank ones."""
        return [(each.doc, replace(each.text, given=each.text.given and each.text.given[:3])) for each in file.articles]

    variants = [content.replace("\n", "\r\n"), content.replace("\n", "\r"), f"\ufeff\n\n{content}\n\n"]
    for variant in (*variants, content.encode("utf-16"), gzip.compress(content.encode())):
        file = read(variant)
        assert (as_read(file), file.failures, file.is_extracted) == (as_read(read(content)), [], True)


def test_json_lines_have_usual_field_names():
    file = read(
        lines({"ID": 7, "Body": " A\u2028b ", "date": "1 May 2001"}, {"text": ""}, {"sentences": [["Ida", "!"]]})
    )
    found = [(each.doc, each.text.source, each.text.date) for each in file.articles]
    assert found == [("7", " A\u2028b ", "1 May 2001"), ("news", "", ""), ("news", "Ida !", "")]
    assert file.articles[2].text.given.sentences == ((0, 2),)


def test_json_fields_can_be_named():
    content = lines({"meta": {"ref": "a"}, "story": "It sold.", "title": "Mill", "text": "No."})
    [article] = read(content, text="story", headline="title", identifier="meta.ref").articles
    assert (article.doc, outline(article)) == ("a", ["headline:Mill", "body:It sold."])


def test_bad_json_lines_are_named_and_the_rest_go_on():
    file = read('{"id": \n[1]\n' + lines({"id": "b", "story": "x"}, {"text": "Ida"}) + "[" * 9999, "a.jsonl")
    assert [each.text.text for each in file.articles] == ["Ida"]
    places = [failure.problem.partition(":")[0] for failure in file.failures]
    assert places == ["a.jsonl, line 1", "a.jsonl, line 2", "a.jsonl, line 3, article b", "a.jsonl, line 5"]
    assert '"story"' in file.failures[2].problem


def test_a_page_gives_its_title_date_and_main_text():
    [article] = read(PAGE).articles
    assert (outline(article), article.text.date) == (["headline:Mill is sold", *BODY], "2001-05-01")


@pytest.mark.parametrize(
    "page",
    [
        f"<title>Mill sold - Gazette</title><div><a href=/>Home</a></div><div>{STORY}</div><div>Ours</div>",
        f"<HTML><meta property=og:title content='Mill sold'><table><tr><td>{STORY}</table>",
        f"<html><h1>Mill sold</h1><article>{STORY.replace('<p>', '<br> <br>')}</article></html>",
        f'<html xmlns="http://www.w3.org/1999/xhtml"><body><h1>Mill sold</h1>{STORY}</body></html>',
    ],
)
def test_pages_without_an_article_element(page):
    assert outline(read(page, "a.html").articles[0]) == ["headline:Mill sold", *BODY]


@pytest.mark.parametrize(
    "markup",
    ['<script type="application/ld+json">{"datePublished": "2001-05-01"}</script>', "<time datetime=2001-05-01>"],
)
def test_other_places_for_the_date_of_a_page(markup):
    assert read(markup + STORY, "a.htm").articles[0].text.date == "2001-05-01"


@pytest.mark.parametrize("root", ["<html>", '<html xmlns="http://www.w3.org/1999/xhtml">'])
def test_no_external_entity_is_loaded(tmp_path, root):
    (tmp_path / "note").write_text("private")
    doctype = f'<!DOCTYPE html [<!ENTITY file SYSTEM "{(tmp_path / "note").as_uri()}">]>'
    [article] = read(f"{doctype}{root}<body><p>Ida &file; left.</p></body></html>", "a.html").articles
    assert article.text.text.endswith("Ida &file; left.")


def test_well_formed_xhtml_keeps_its_markup():
    page = '<html xmlns="http://www.w3.org/1999/xhtml"><body><p>Ida left.</p></body></html>'
    assert response_bytes(read(page, "a.html"), [[]]) == page.encode()


def test_the_response_is_the_text_as_sgml():
    file = read(lines({"id": "a&b", "text": "</TEXT> <COREF>A&B</COREF>"}), "a.jsonl")
    assert response_bytes(file, [[[(0, 7), (15, 18)]]]).decode() == (
        '<DOC>\n<DOCNO>a&amp;b</DOCNO>\n<TEXT>\n<COREF ID="1">&lt;/TEXT&gt;</COREF> &lt;COREF&gt;'
        '<COREF ID="2" TYPE="IDENT" REF="1">A&amp;B</COREF>&lt;/COREF&gt;\n</TEXT>\n</DOC>\n'
    )


@given(
    st.lists(st.sampled_from(["Ida", " ", "\n", "&amp;", "<", "</TEXT>", "</DOC>", "<!--", "\n#begin document", "é"])),
    st.sampled_from(["a.jsonl", "a.conllu", "a.html"]),
)
def test_a_response_reads_back_as_the_same_words(parts, name):
    file = read(lines({"id": "x", "title": "A & B", "text": "".join(parts)}), headline="title")
    [article] = read(response_bytes(file, [[]]), name).articles
    assert (article.doc, article.text.text.split()) == ("x", file.articles[0].text.text.split())
    assert outline(article)[0] == "headline:A & B"

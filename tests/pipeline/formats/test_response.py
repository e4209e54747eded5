import random
import re

import pytest
from lxml import etree

from mucoref.pipeline.formats.folders import find_inputs
from mucoref.pipeline.formats.response import place, response_bytes, response_name
from mucoref.pipeline.formats.source import read_file, read_source


def respond(content, *phrases, name="news", chains=None):
    """The response with brackets for tags. A phrase is its text, or its text and its minimal text."""
    file = read_source(content.encode(), name)
    text = file.articles[0].text.text
    mentions = []
    for phrase, chain in zip(phrases, chains or [0] * len(phrases), strict=True):
        full, least = (phrase, phrase) if isinstance(phrase, str) else phrase
        mentions.append((*re.search(full, text).span(), *re.search(least, text).span(), chain))
    spans = [span for span in place(file, file.articles[0], mentions) if span]
    return re.sub("<COREF[^>]*>", "[", response_bytes(file, [[spans]]).decode()).replace("</COREF>", "]")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_tags_are_spliced_in_the_files_encoding(encoding):
    file = read_source("\ufeff🎉 Ida sold her mill.\r\nIt fell.".encode(encoding), "a.txt")
    assert response_bytes(file, [[[(11, 19), (22, 24)], [(2, 5), (11, 14)]]]).decode(encoding) == (
        '\ufeff🎉 <COREF ID="1">Ida</COREF> sold <COREF ID="2"><COREF ID="3" TYPE="IDENT" REF="1">her</COREF> mill'
        '</COREF>.\r\n<COREF ID="4" TYPE="IDENT" REF="2">It</COREF> fell.'
    )


def test_a_span_takes_in_the_adjoining_half_of_an_element():
    content = "<DOC><TEXT>Dr. <b_enamex>Ida<e_enamex> said <b>her</b> mill fell.</TEXT></DOC>"
    assert "[Dr. <b_enamex>Ida<e_enamex>] said [<b>her</b> mill]" in respond(content, "Dr. Ida", "her mill")


def test_only_xml_shrinks_a_span_that_crosses_an_element():
    content = "<DOC><TEXT><i>See the old</i> mill. It fell.</TEXT></DOC>"
    assert "the old</i> [mill]. [It]" in respond(content, ("the old mill", "mill"), "It", name="a.xml")
    assert "[" not in respond(content, "the old mill", "It", name="a.xml")
    assert "[the old</i> mill]. [It]" in respond(content, ("the old mill", "mill"), "It")


def test_an_entity_is_never_split():
    assert "[&firm;] and [A&amp;]B" in respond("<DOC><TEXT>&firm; and A&amp;B</TEXT></DOC>", "firm", "A&")


def test_crossing_doubled_and_stranded_mentions_are_left_out():
    assert respond("a b c d", "a b", "b c", "a b", "d") == "[a b] c [d]"
    assert respond("a b c d e", "a b", "e", "b c", "d", chains=[0, 0, 1, 1]) == "[a b] c d [e]"


def test_a_gzips_response_is_named_for_its_content():
    assert [response_name(name) for name in ("in/a.sgm.gz", "a.txt", ".gz")] == ["in/a.sgm", "a.txt", ".gz"]


def random_cluster(file, article, rng):
    words = [word.span() for word in re.finditer(r"\w+|\S", article.text.text)]
    firsts = rng.sample(range(len(words)), min(len(words), 6))
    mentions = [(words[i][0], words[min(i + rng.randrange(5), len(words) - 1)][1], *words[i], 0) for i in firsts]
    return [span for span in place(file, article, mentions) if span]


def test_xml_responses_are_well_formed():
    rng = random.Random(0)
    xml = (
        b"<a><text><p>A <b>b <i>c</i></b>d &amp; <x/>e</p><p><i>f g</i> <![CDATA[h < i]]> j<!-- > --> k</p></text></a>"
    )
    file = read_source(xml, "a.xml")
    for _ in range(300):
        response = response_bytes(file, [[random_cluster(file, file.articles[0], rng)]])
        assert etree.fromstring(response).tag == "a"


def test_every_real_article_is_byte_exact(data):
    rng, articles = random.Random(0), 0
    for path, name in find_inputs([data / "sgml"]).files:
        file = read_file(path, name)
        clusters = [random_cluster(file, article, rng) for article in file.articles]
        response = response_bytes(file, [[cluster] for cluster in clusters])
        assert not file.failures
        assert re.sub(rb"</?COREF[^>]*>", b"", response) == path.read_bytes()
        assert {mark[:2] for mark in read_source(response, name).marks} == {s for spans in clusters for s in spans}
        if file.is_xml:
            etree.fromstring(response)
        articles += len(file.articles)
    assert articles == 3727

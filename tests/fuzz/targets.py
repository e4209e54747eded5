"""What must hold for any bytes: a reader gives sound documents, or refuses with an `InputError`."""

import html
import re
from contextlib import suppress

from mucoref.annotators.mentions.speakers.labels import labelled_turns
from mucoref.annotators.mentions.speakers.replies import reply_turns
from mucoref.annotators.mentions.speakers.stretch import overlaid
from mucoref.annotators.syntax.given_trees.constituents import BrokenTreeError, dependencies
from mucoref.pipeline.errors import InputError
from mucoref.pipeline.formats.brat import read_brat
from mucoref.pipeline.formats.cluster_lines import read_cluster_lines
from mucoref.pipeline.formats.conll import read_conll
from mucoref.pipeline.formats.conllu import read_conllu
from mucoref.pipeline.formats.coref_tags import without_coref
from mucoref.pipeline.formats.mention_table import read_mention_table, table_header
from mucoref.pipeline.formats.muc_key import read_muc_key
from mucoref.pipeline.formats.response import place, response_bytes
from mucoref.pipeline.formats.settings import ReaderSettings
from mucoref.pipeline.formats.source import READER_FAILED, read_source
from mucoref.pipeline.layers import Shard

UTF_8 = ReaderSettings(encoding="utf-8")
BRAT_TEXT = "Ida sold her mill.\r\nShe left."
SEEDS = {
    "sgml": [
        "<DOC>\n<DOCNO>ap960311.1</DOCNO><HL>Orr &amp; Co</HL>\n<TXT>\n<p>Ida <b>sold</b>&#32;it.\n@ 1</TXT></DOC>",
        '<REUTERS NEWID="7">\n<TEXT><TITLE>&lt;O></TITLE><BODY>It sold.\n    So.\n Reuter\n</BODY></TEXT></REUTERS>',
        '<?xml version="1.0"?><html xmlns="x"><body><!-- a --><p>Ida <![CDATA[sold]]> it.<br/></p></body></html>',
    ],
    "key": [
        '<DOC>\n<TXT><COREF ID="1" MIN="Ida|a b">Ida</COREF> <COREF ID=2 REF="1" STATUS="OPT">she</COREF></TXT></DOC>'
    ],
    "conll": [
        "#begin document (a); part 001\na 0 0 Ida NNP (TOP(S(NP*) - - - Bo * (1)\na 0 1 is VBZ (VP* - - - Bo * -\n"
        "a 0 2 there EX (NP* - - - Bo * (2|(1)\na 0 3 and CC * - - - Bo * -\na 0 4 it PRP *)))) - - - Bo * 2)\n\n"
        "#end document\n#begin document\n0 It (1)\n#end document\n"
    ],
    "conllu": [
        "# newdoc id = a\n# global.Entity = eid-head\n# newpar\n1-2\tab\t_\t_\t_\t_\t_\t_\t_\t_\n"
        "1\ta\t_\tX\tNN\t_\t0\troot\t_\tEntity=(e1[1/2]-1)(e2-2\n1.1\t_\t_\t_\t_\t_\t_\t_\t_\tEntity=(e3-1)\n"
        "2\tb\t_\tX\tNN\t_\t1\tobj\t_\tEntity=(e1[2/2]-1)e2)|SpaceAfter=No\n\n"
    ],
    "brat": [
        "T1\tM 0 3\tIda\nT2\tM 9 12;13 17\ther mill\nT3\tM 20 23\tShe\n*\tCoref T1 T3\nR1\tSame Arg1:T1 Arg2:T2\n"
    ],
    "csv": ['doc,chain,start,end,text,kind\n\'a,0,0,3,Ida,name\na,0,9,12,"her",\n'],
    "jsonl": [
        '{"doc": "a", "date": "1", "text": "Ida & her", "clusters": [[[0, 3], [6, 9]]],'
        ' "mentions": [[{"head": [0, 3]}, {}]]}\n',
        '{"doc_key": "a", "sentences": [["Ida", "her"]], "clusters": [[[0, 0], [1, 1]]]}\n',
    ],
    "xml": [
        '<TEI xml:id="a"><date when="1"/><text><sp who="#a"><speaker>A</speaker><p>Ida<note>So<note>x</note></note> '
        '<choice><sic>a</sic><corr>b</corr></choice> c-\n<lb break="no"/>d</p></sp></text></TEI>',
        "<article><article-meta><pub-date><year>1</year></pub-date></article-meta><body><p>Ida<sup><xref>1</xref></sup>"
        "<fn>x</fn> a<xref>Orr</xref></p></body></article>",
        '<nitf><doc-id id-string="a"/><body.content><block class="lead_paragraph">a</block><block class="full_text">a'
        "</block></body.content></nitf>",
        '<DOC><TEXT><POST author="a"><POSTER>B</POSTER>I<QUOTE>so</QUOTE> x<y a b>z</POST></TEXT></DOC>',
        '<rss><channel><item><guid>a</guid><title>A</title><description>&lt;p>I<b xmlns="x">a</b><pre><code>b</code>'
        "</pre></description></item></channel></rss>",
    ],
    "txt": [
        "\x1b[1mIda\x1b[0m com-\npany ﬁ\xad\nx e\u0301\n\nOn 1 May, Bo <b@c> wrote:\n> I\n> a\n>\n>> b\nFrom: A\nTo: B",
        "[10:02] bo: I\n<al> I?\nIda Orr  00:01\nI\nMR. ORR. I\nQ. So?\nIda\nI",
    ],
    "md": [
        "---\ndate: 1\n---\n# A *b*\n\n> - [a `b`](c) ![d *e*](f) &amp; \\* <b>\n>   www.g ~~h~~\n\n|a\\||b|\n|-|-|\n"
    ],
    "tsv": ['x\nid\ttext\na\t"b\nc\t"d ""e""\nf"\n', 'sep=;\nText;date\n"<p>a&amp;</p>";1\n;\nb;c;d\n'],
    "json": ['[{"id": "a", "text": "Ida"},\n "her", {"all": [{"text": ["a"]}]}]\n[]', '{\n"text": "a"\n}{"body": ""}'],
    "mbox": [
        "From a@b May 1 09:00\nFrom: =?utf-8?q?Zo=C3=AB?= <a@b>\nDate: 1 May 2001 09:00\nContent-Type: multipart/mixed;"
        " boundary=x\n\n--x\nContent-Type: text/html; charset=koi8-r\n\n<blockquote>I\n>From é\n--x\n"
        "Content-Type: message/rfc822\n\nFrom: b (B)\nContent-Transfer-Encoding: base64\n\nSQ==\n--x--\n"
    ],
    "vtt": ["WEBVTT\n\n1\n00:01.000 --> 00:02.000\n<v A>I<c>a</c></v><v B>&amp;\n- Bo: I\n2\n00:02 --> 00:03\n>> a\n"],
    "html": [
        '<!doctype html><title>A | B</title><meta name="date" content="1"><nav>x</nav><main class="ad"><h1>A</h1>'
        '<p>Ida <a href="x">&amp;</a><br><br>her<pre>a\n\nb</pre><script>"datePublished":"1"</script></main>'
    ],
}
WORDS = [
    *("<DOC>", "</DOC>", "<TEXT>", "</TEXT>", "<COREF ", "</COREF>", "<!--", "-->", "]]>", "&#0;", "&nbsp;", "</body>"),
    *("#begin document", "#end document", "# newdoc", "Entity=", "[1/2]", "(NP*", "(1)", "\r", "\ufeff", "\u2029", "²"),
    *('""', "[]", "{}", "null", "true", "1.5", "NaN", "\\ud800", "9" * 30, "İ"),
    *("<note>", "</note>", "<speaker>", "</speaker>", "-\n", "\x1b[0m", "\n> ", "**", "](", "```", "-->", "=?", "\0"),
]
_KEY_READERS = {
    "conll": read_conll,
    "conllu": read_conllu,
    "jsonl": read_cluster_lines,
    "brat": lambda content, file: [read_brat(content, BRAT_TEXT, file)],
    "key": lambda content, file: read_muc_key(read_source(_encoded(content), file, UTF_8), file),
}


def exercise(format, data):
    content = data.decode(errors="surrogateescape")
    with suppress(InputError):
        if format == "csv" and (header := table_header(content)):
            read_mention_table(content, "a.csv", header)
        for document in _KEY_READERS[format](content, "a") if format in _KEY_READERS else ():
            _check_mentions(document)
    if format not in ("brat", "key"):
        try:
            file = read_source(data, f"a.{format}", UTF_8)
        except InputError as error:
            assert error.code != READER_FAILED, error
        else:
            assert READER_FAILED not in [failure.code for failure in file.failures], file.failures
            _check_source(file)


def _check_mentions(document):
    for mention in document.mentions:
        for start, end in (mention[:2], *mention.minimal, *([mention.head] if mention.head else [])):
            assert type(start) is type(end) is int
            assert 0 <= start < end <= len(document.text)


def _check_source(file):
    clusters = []
    for article in file.articles:
        text = article.text.text
        [prose] = Shard([article.text]).as_read(()).texts
        turns = overlaid(
            labelled_turns(prose.text, lambda *span: True), reply_turns(prose.text, prose.paragraphs, False)
        )
        for spans in (article.text.paragraphs, article.text.speakers, article.text.respellings):
            _check_order(spans, text)
        for spans in (prose.paragraphs, prose.speakers, turns):
            _check_order(spans, prose.text)
        (article.doc + text + article.text.date).encode()
        words = [match.span() * 2 for match in re.finditer(r"\w+", text)]
        clusters.append([list(filter(None, place(file, article, [(*word, 0) for word in words])))])
        _check_trees(article.text)
    response = response_bytes(file, clusters).decode(errors="surrogateescape")
    if file.is_extracted:
        assert response.count("</TEXT>") == len(file.articles)
        readable = html.unescape(re.sub("</?COREF[^>]*>|</HEADLINE>\n<TEXT>", "", response))
        assert all(article.text.source in readable for article in file.articles)
    else:
        assert _encoded(without_coref(response)) == _encoded("\ufeff" * file.has_bom + file.content)


def _check_order(spans, text):
    edges = [0, *(edge for span in spans for edge in span[:2]), len(text)]
    assert edges == sorted(edges)


def _check_trees(article):
    for first, stop in article.given.sentences if article.given else ():
        words = article.given.words[first:stop]
        with suppress(BrokenTreeError):
            heads = [arc.head for arc in dependencies(words, [article.text[each.start : each.end] for each in words])]
            assert heads.count(-1) == 1
            for word in range(len(heads)):
                for _ in heads:
                    word = heads[word] if word >= 0 else word
                assert word == -1


def _encoded(content):
    return content.encode(errors="surrogateescape")

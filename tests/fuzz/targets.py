"""What must hold for any bytes: a reader gives sound documents, or refuses with an `InputError`."""

import html
import re
from contextlib import suppress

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
from mucoref.pipeline.formats.source import read_source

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
    "html": [
        '<!doctype html><title>A | B</title><meta name="date" content="1"><nav>x</nav><main class="ad"><h1>A</h1>'
        '<p>Ida <a href="x">&amp;</a><br><br>her<pre>a\n\nb</pre><script>"datePublished":"1"</script></main>'
    ],
}
WORDS = [
    *("<DOC>", "</DOC>", "<TEXT>", "</TEXT>", "<COREF ", "</COREF>", "<!--", "-->", "]]>", "&#0;", "&nbsp;", "</body>"),
    *("#begin document", "#end document", "# newdoc", "Entity=", "[1/2]", "(NP*", "(1)", "\r", "\ufeff", "\u2029", "²"),
    *('""', "[]", "{}", "null", "true", "1.5", "NaN", "\\ud800", "9" * 30, "İ"),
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
    with suppress(InputError):
        if format not in ("brat", "csv", "key"):
            _check_source(read_source(data, f"a.{format}", UTF_8))


def _check_mentions(document):
    for mention in document.mentions:
        for start, end in (mention[:2], *mention.minimal, *([mention.head] if mention.head else [])):
            assert type(start) is type(end) is int
            assert 0 <= start < end <= len(document.text)


def _check_source(file):
    clusters = []
    for article in file.articles:
        text = article.text.text
        edges = [edge for paragraph in article.text.paragraphs for edge in paragraph[:2]]
        assert edges == sorted(edges)
        assert all(0 <= edge <= len(text) for edge in edges)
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

"""The worked example of the MUC procedure, and what surrounds it."""

import re
from dataclasses import replace

import pytest

from mucoref.pipeline.errors import UsageError
from mucoref.pipeline.layers.marked import Mention
from mucoref.pipeline.reports.score_tables import mention_listing
from mucoref.pipeline.scoring.api import from_clusters, read_key, score
from mucoref.pipeline.scoring.mistakes import mistakes
from mucoref.pipeline.scoring.trimming import trim

KEY = """<DOC>
<DOCNO> 950612-0042. </DOCNO>
<HL> <COREF ID="1">Tarvell</COREF> Names New Chief </HL>
<DD> <COREF ID="2">06/12/95</COREF> </DD>
<TXT>
<p>
<COREF ID="3" TYPE="IDENT" REF="1" MIN="Tarvell & Sons Inc.">Tarvell & Sons
Inc., <COREF ID="4" TYPE="IDENT" REF="3" MIN="maker">the boiler maker,</COREF></COREF>
said <COREF ID="5" TYPE="IDENT" REF="2">today</COREF> that
<COREF ID="6" TYPE="IDENT" REF="3">it</COREF> hired
<COREF ID="7" MIN="Ida Prowse|Prowse">Dr. Ida Prowse</COREF> as
<COREF ID="8" TYPE="IDENT" REF="7" STATUS="OPT">chairman</COREF>.
<COREF ID="9" TYPE="IDENT" REF="7">She</COREF> starts in July.
</p>
</TXT>
</DOC>
"""
FIRM = ["Tarvell", "Tarvell & Sons\nInc.", "boiler maker", "it"]
DAY = ["06/12/95", "today"]
CHIEF = ["Prowse", "She"]


@pytest.fixture
def saved(tmp_path):
    def save(content, name="key.sgm"):
        (tmp_path / name).write_bytes(content.encode())
        return tmp_path / name

    return save


def answer(key, *chains):
    """The key's article, with chains of the phrases given."""
    [document] = read_key(key)

    def span(phrase):
        return list(re.finditer(re.escape(phrase), document.text))[phrase.startswith("Tarvell &") * -1].span()

    mentions = [Mention(*span(phrase), chain) for chain, phrases in enumerate(chains) for phrase in phrases]
    return replace(document, mentions=mentions)


@pytest.mark.parametrize(
    ("chains", "options", "counts"),
    [
        ([FIRM, DAY, CHIEF], {}, (5, 5, 5, 5)),
        ([FIRM, DAY, CHIEF], {"require_optional": True}, (5, 6, 5, 5)),
        ([FIRM, DAY, [*CHIEF, "chairman"]], {}, (6, 6, 6, 6)),
        ([FIRM, DAY, CHIEF, ["chairman"]], {}, (5, 6, 5, 5)),
        ([FIRM[:3], DAY, [*CHIEF, "it"]], {}, (4, 5, 4, 5)),
        ([["Tarvell", "Tarvell & Sons", *FIRM[2:]], DAY, CHIEF], {}, (4, 5, 4, 5)),
        ([FIRM, DAY, ["hired\nDr. Ida Prowse", "She"]], {}, (4, 5, 4, 5)),
        ([FIRM, DAY, [*CHIEF, "Dr. Ida Prowse"]], {}, (5, 5, 5, 6)),
        ([], {}, (0, 5, 0, 0)),
        ([FIRM, CHIEF], {"ignore_zones": ["dd"]}, (4, 4, 4, 4)),
        ([FIRM, DAY, CHIEF], {"ignore_zones": ["DD", "HL"]}, (3, 3, 3, 3)),
        ([FIRM, DAY, CHIEF], {"match": "exact"}, (2, 5, 2, 5)),
        ([FIRM, DAY, CHIEF], {"match": "partial"}, (5, 5, 5, 5)),
    ],
)
def test_the_worked_example(saved, chains, options, counts):
    key = saved(KEY)
    result = score(key, answer(key, *chains), **options)
    assert result.counts["muc"] == counts
    verdicts = [mistake.verdict for mistake in mistakes(result)]
    assert (verdicts.count("missed"), verdicts.count("wrong")) == (counts[1] - counts[0], counts[3] - counts[2])


def test_a_chain_stays_joined_across_an_unmatched_optional_mention(saved):
    key = saved(KEY.replace('ID="9" TYPE="IDENT" REF="7"', 'ID="9" REF="8"'))
    assert score(key, answer(key, FIRM, DAY, CHIEF)).counts["muc"] == (5, 5, 5, 5)


def test_head_matching_takes_a_head_inside_the_min(saved):
    key = saved(KEY)
    response = answer(key, ["hired\nDr. Ida Prowse", "She"])
    with pytest.raises(UsageError, match="no heads"):
        score(key, response, match="head")
    [name, pronoun] = response.mentions
    headed = [name._replace(head=(name.end - len("Prowse"), name.end)), pronoun._replace(head=pronoun[:2])]
    assert score(key, replace(response, mentions=headed), match="head").counts["muc"] == (1, 5, 1, 1)


@pytest.mark.parametrize(
    ("span", "trimmed"),
    [
        ('"The mill," ', "mill"),
        ("an <b>owl</b>.", "owl"),
        ("A", "A"),
        ("the the end", "the end"),
        ("theatre", "theatre"),
        ("&lt;TRV>", "&lt;TRV>"),
        ("...", "..."),
    ],
)
def test_trimming(span, trimmed):
    assert span[slice(*trim(span, 0, len(span)))] == trimmed


def test_other_line_ends_are_scored_with_a_warning(saved):
    result = score(saved(KEY), saved("\ufeff" + KEY.replace("\n", "\r\n"), "response.sgm"))
    assert (result.counts["muc"], result.failures) == ((6, 6, 6, 6), [])
    assert "differs" in result.warnings[0]


def test_a_garbled_response_is_reported_at_its_first_difference(saved):
    result = score(saved(KEY), saved(KEY.replace(" hired", " fired"), "response.sgm"))
    [failure] = result.failures
    assert re.search(r"950612-0042.*'hired.*key\.sgm, line 10.*'fired.*response\.sgm, line 10", failure)
    assert result.counts["muc"] == (0, 5, 0, 0)


def test_articles_missing_on_either_side_are_named(saved):
    def article(name):
        return KEY.replace("950612-0042.", name)

    result = score(saved(article("a") + article("b")), saved(article("c") + article("a"), "response.sgm"))
    assert (result.without_response, result.without_key) == (["b"], ["c"])
    assert [each.counts["muc"] for each in result.articles] == [(6, 6, 6, 6), (0, 5, 0, 0)]


def test_articles_with_one_name_are_told_apart_by_their_text(saved):
    other = KEY.replace("July", "June")
    result = score(saved(KEY + other), saved(other + KEY, "response.sgm"))
    assert (result["muc"].f1, result.failures) == (1, [])


def test_a_response_over_the_bare_words_is_carried_into_the_markup(saved):
    text = "Tarvell Names New Chief. Tarvell & Sons Inc., the boiler maker, said today that it hired Dr. Ida Prowse"
    text = f"{text} as chairman. She starts in July.".replace("Chief.", "Chief")
    response = from_clusters("950612-0042.", text, [[re.search(phrase, text).span() for phrase in CHIEF]])
    assert score(saved(KEY), response).failures
    result = score(saved(KEY), response, ignore_zones=["DD"])
    assert (result.counts["muc"], result.failures) == ((1, 4, 1, 1), [])


def test_a_zone_that_no_article_has_is_pointed_out(saved):
    assert "<DATE>" in score(saved(KEY), saved(KEY), ignore_zones=["DATE"]).warnings[0]


def test_mistakes_are_quoted_in_their_sentences(saved):
    key = saved(KEY)
    missed, wrong = mistakes(score(key, answer(key, [*FIRM, "She"], DAY)))
    assert (missed.verdict, missed.kind, missed.cause) == ("missed", "pronoun", "antecedent not found")
    assert missed.anaphor[2:] == ("", "She", " starts in July.")
    assert missed.antecedent.before.startswith("Tarvell & Sons Inc., the boiler")
    assert (missed.antecedent.text, missed.antecedent.after) == ("Dr. Ida Prowse", " as chairman.")
    assert (wrong.verdict, wrong.cause, wrong.antecedent.text) == ("wrong", "different entities", "it")


def test_the_listing_labels_every_mention(saved):
    key = saved(KEY)
    listing = mention_listing(score(key, answer(key, FIRM, ["today", "July"], CHIEF)))
    labels = re.findall(r"^  ([A-Z]{3}) ", listing, re.MULTILINE)
    assert labels == ["COR", "MIS", "COR", "COR", "COR", "COR", "COR", "OPT", "COR", "SPU"]


def test_a_forward_link_is_blamed_on_the_rule_of_its_first_mention(saved):
    key = saved(KEY)
    response = answer(key, ["Tarvell", "She"])
    first, second = response.mentions
    response = replace(response, mentions=[first._replace(layer="names", rule="headline"), second])
    assert mistakes(score(key, response))[-1][4:6] == ("names", "headline")


def test_a_tokenized_response_is_scored_without_a_warning(saved):
    key = saved("<DOC>\n<TEXT>\n<COREF ID=1>Bo &amp; Co.</COREF> (<COREF ID=2 REF=1>it</COREF>)\n</TEXT>\n</DOC>\n")
    rows = ["#begin document (key); part 000", "Bo (0", "& -", "Co. 0)", "-LRB- -", "it (0)", ") -", "#end document"]
    response = saved("\n".join(rows), "response")
    for result in (score(key, response), score(response, key)):
        assert (result["conll"].f1, result.warnings, result.failures) == (1, [], [])

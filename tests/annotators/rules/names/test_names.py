import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mucoref.annotators.common.schemas.discourse import DATES, Date
from mucoref.annotators.common.schemas.entities import ENTITIES, NAMES, Name
from mucoref.annotators.common.schemas.tags import POS, Tag
from mucoref.annotators.rules.names import NameMatcher
from mucoref.annotators.rules.names.matching import MOST_CANDIDATES
from mucoref.pipeline.formats.plain import plain_article
from mucoref.pipeline.layers import SENTENCES, TOKENS, Layer, Sentence, Shard, Word

TYPES = {"P": "person", "L": "place", "C": "corporation", "O": "other"}


def match(*sentences, dates=None):
    """Each sentence is `words before|name|type`. Gives (rule, verdict, later sentence, earlier sentence) rows."""
    words, names = [], []
    for number, sentence in enumerate(sentences):
        before, name, name_type = (part.split() for part in sentence.split("|"))
        start = len(words) + len(before)
        names.append(Name(start, start + len(name), TYPES[name_type[0]], len(words)))
        words += [Word(0, 1, number, form) for form in (*before, *name, "spoke")]
    layers = {SENTENCES: [Sentence(0, 1, 0, "body")] * len(sentences), TOKENS: words, ENTITIES: names}
    layers[POS] = [Tag("VBD" if word.form == "spoke" else "NNP") for word in words]
    if dates:
        layers[DATES] = dates
    shard = Shard([plain_article("x")], {each.name: Layer.from_rows(each, [rows]) for each, rows in layers.items()})
    rows = NameMatcher().annotate_article(next(iter(shard)))
    return [(row.rule, row.verdict, words[row.start].sentence, words[row.antecedent_start].sentence) for row in rows]


def links(*sentences):
    return [(later, earlier) for _, verdict, later, earlier in match(*sentences) if verdict == "link"]


@pytest.mark.parametrize(
    ("full", "short", "rule"),
    [
        ("|Ida Prowse|P", "|IDA PROWSE|P", "same-name"),
        ("|Halvex Corporation|C", "|Halvex|C", "same-name"),
        ("|Tarvell & Sons|C", "|Tarvell and Sons Inc.|C", "same-name"),
        ("|United States|L", "|U.S.|L", "same-place"),
        ("|Britain|L", "|U.K.|L", "same-place"),
        ("|Ida Prowse|P", "Mrs.|Prowse|P", "surname"),
        ("|Ida Prowse|P", "|Ida|P", "first-name"),
        ("|William T. Norcombe Jr.|P", "|Bill Norcombe|P", "shorter-given-names"),
        ("|William Norcombe|P", "|Bill|P", "nickname"),
        ("|Daniel Orren Saavedra|P", "|Orren|P", "inner-name"),
        ("|Norvale Power Systems Inc|C", "|NPS|C", "acronym"),
        ("|Halvex Computer Inc.|C", "|Halvex|C", "leading-words"),
        ("|Halvex Computer Inc.|C", "|Halvex Inc.|C", "leading-words"),
        ("|Department of Boilers|C", "|Boilers Department|C", "reordered"),
        ("|Federal Boiler Commission|C", "the|Commission|C", "closing-words"),
        ("|Mount Orren|L", "|Orren|L", "without-generic-word"),
    ],
)
def test_each_rule_links_and_is_named(full, short, rule):
    assert match(full, short) == [(rule, "link", 1, 0)]


@pytest.mark.parametrize(
    ("one", "other", "rule"),
    [
        ("Mr.|Adler|P", "Mrs.|Adler|P", "different-sex"),
        ("|Edward Adler|P", "Mrs.|Adler|P", "different-sex"),
        ("Mrs.|Adler|P", "Miss|Adler|P", "different-titles"),
        ("Miss|Ida Adler|P", "Mrs|Adler|P", "different-titles"),
        ("Mme|Adler|P", "Mlle|Adler|P", "different-titles"),
        ("|Edward Adler|P", "|Thomas Adler|P", "different-first-names"),
        ("|Edward H. Adler|P", "|Edward W. Adler|P", "different-first-names"),
        ("|Edward Adler Jr.|P", "|Edward Adler Sr.|P", "different-endings"),
        ("|Halvex NV|C", "|Halvex Plc|C", "different-endings"),
        ("|New York Times|C", "|New York|L", "different-types"),
        ("|Ohio Boiler Corp.|C", "|Ohio|L", "different-types"),
    ],
)
def test_each_veto_parts_and_is_named(one, other, rule):
    assert match(one, other) == [(rule, "veto", 1, 0)]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("|Halvex Financial Corp|C", "|Halvex Corp|C"),
        ("|Chile|L", "northern|Chile|L"),
        ("the 1990|Boiler Cup|O", "the 1994|Boiler Cup|O"),
        ("|Renoir|P", "a|Renoir|P"),
        ("|Ohio River|L", "|Ohio|L"),
        ("|West Virginia|L", "|Virginia|L"),
        ("|Bank of Corvantia|C", "|Corvantia|O"),
        ("|Thomas Adler|P", "Mr.|Thomas|P"),
    ],
)
def test_a_shared_word_is_not_enough(one, other):
    assert links(one, other) == []


def test_titles_share_out_a_surname():
    assert links("|Edward Adler|P", "|Catherine Adler|P", "Mrs.|Adler|P", "Mr.|Adler|P") == [(2, 1), (3, 0)]


def test_a_mother_and_her_daughter_keep_their_own_mentions():
    assert sorted(links("Mrs.|Adler|P", "Miss|Adler|P", "Mrs.|Adler|P", "Miss|Adler|P")) == [(2, 0), (3, 1)]


@pytest.mark.parametrize("title", ["Mrs.", "Miss"])
def test_ms_fits_either_title(title):
    assert links(f"{title}|Adler|P", "Ms.|Adler|P") == [(1, 0)]


def test_a_surname_goes_to_the_bearer_already_met():
    rows = match("|Edward Adler|P", "|Adler|P", "|Thomas Adler|P")
    assert ("surname", "link", 1, 0) in rows
    assert ("less-likely-name", "lost", 1, 2) in rows


def test_an_ambiguous_surname_is_left_alone(annotated):
    rows = annotated("Edward Adler and Thomas Adler came. Later, Adler spoke.", "names").rows(NAMES)
    assert sorted(row.rule for row in rows) == ["ambiguous-name", "ambiguous-name", "different-first-names"]


def test_a_doubtful_repeat_is_evidence_unless_caution_is_off(annotated):
    text = "They left Athens by ship. Little is known of early Athens."
    assert [(row.rule, row.verdict) for row in annotated(text, "names").rows(NAMES)] == [
        ("restricted-name", "evidence")
    ]
    bold = annotated(text, "names", settings=["names.cautious=false"])
    assert [row.verdict for row in bold.rows(NAMES)] == ["link"]


@pytest.mark.parametrize(
    ("bracket", "is_ticker"), [("HLVX", True), ("HLVX.L", True), ("NYSE: QHX", True), ("UK", False), ("NYSE", False)]
)
def test_round_brackets_after_a_firm_may_hold_its_ticker(annotated, bracket, is_ticker):
    rows = annotated(f"Shares of Halvex Corp ({bracket}) rose.", "names").rows(NAMES)
    assert [row.rule for row in rows] == ["ticker"] * is_ticker


def test_brackets_define_tickers_and_acronyms(annotated):
    text = "Halvex Plc <HLVX.L> met the National Boiler Alliance (ANABO) there. Later ANABO refused."
    rows = annotated(text, "names").rows(NAMES)
    assert [row.rule for row in rows] == ["ticker", "defined-acronym", "same-name"]
    assert rows[0].evidence == "HLVX.L / Halvex Plc"


def test_dates_link_by_their_value_if_they_have_one():
    dates = [Date(2 * at + 1, 2 * at + 2, value, "") for at, value in enumerate(["1995-06-12", "", "1995-06-12", ""])]
    assert match("|Ann|P", "|Bea|P", "|Cy|P", "|Di|P", dates=dates) == [("same-date", "link", 2, 0)]


def test_a_long_list_of_namesakes_gives_few_rows_for_each():
    rows = match(*(f"|Name{number}x Adler|P" for number in range(100, 400)))
    assert len(rows) <= 300 * MOST_CANDIDATES


PEOPLE = [
    f"{title}|{name}|P" for title in ("", "Mr.", "Mrs.") for name in ("Adler", "Edward Adler", "Ida Adler", "Ida")
]


@settings(max_examples=60)
@given(st.lists(st.sampled_from(PEOPLE), max_size=8))
def test_links_point_back_and_never_join_the_ends_of_a_veto(sentences):
    rows = match(*sentences)
    chain = list(range(len(sentences)))
    for _, verdict, later, earlier in rows:
        if verdict == "link":
            assert earlier < later
            chain = [chain[earlier] if each == chain[later] else each for each in chain]
    assert all(chain[later] != chain[earlier] for _, verdict, later, earlier in rows if verdict == "veto")

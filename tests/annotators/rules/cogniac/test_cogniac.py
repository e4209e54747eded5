import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import mucoref

WORDS = 'Mary Olsen Acme he she it they her his himself I we you said sold and , . "'


def judged(text, *settings, verdict="link"):
    judgements = mucoref.resolve(text, pipeline="penn", settings=settings).judgements
    chosen = (each for each in judgements if each.layer == "pronouns" and each.verdict == verdict)
    return [(each.mention.text, each.antecedent.text, each.rule) for each in chosen]


@pytest.mark.parametrize(
    ("text", "link"),
    [
        ("Mary Olsen resigned. She was tired.", ("She", "Mary Olsen", "unique-in-text")),
        ("Anna Berg said that Mary Olsen hurt herself.", ("herself", "Mary Olsen", "reflexive")),
        ("After he retired, John Olsen moved to Ohio.", ("he", "John Olsen", "cataphora")),
        ("John Olsen told Peter Berg that he would resign.", ("he", "John Olsen", "enclosing-subject")),
        ("Peter Berg said that John Olsen sold his farm.", ("his", "John Olsen", "own-subject")),
        ("Peter Berg met John Olsen and his wife.", ("his", "John Olsen", "conjoined-owner")),
        ("John Olsen hired Peter Berg. He needed help.", ("He", "John Olsen", "previous-subject")),
        (
            "Acme Corp. bought a mill. The deal closed. It said sales rose.",
            ("It", "Acme Corp.", "speaking-organization"),
        ),
        ("Mary Olsen resigned. Sales fell. Prices rose. She was blamed.", ("She", "Mary Olsen", "search-back")),
        ("Acme Corp. hired Mary Olsen. The company makes boilers.", ("The company", "Acme Corp.", "noun-as-pronoun")),
        ("Rain fell in Uganda. The country needed it.", ("The country", "Uganda", "noun-as-pronoun")),
        ('"I will stay," Mary Olsen said.', ("I", "Mary Olsen", "speaker")),
        ('"We will stay," Acme Corp. said.', ("We", "Acme Corp.", "speaker")),
        ("I went out. Then my car broke down.", ("my", "I", "writer")),
        ("You should rest. Then your knee will heal.", ("your", "You", "reader")),
    ],
)
def test_each_rule(text, link):
    assert link in judged(text)


@pytest.mark.parametrize(
    ("text", "loser"),
    [
        ("Mary Olsen hired John Berg. She was pleased.", ("She", "John Berg", "gender")),
        ("Mary Olsen hired the workers. She was pleased.", ("She", "the workers", "number")),
        ("Anna Berg arrived. Mary Olsen thanked her.", ("her", "Mary Olsen", "same-clause")),
        ('Peter Berg left. John Olsen said, "He was tired."', ("He", "John Olsen", "is-the-speaker")),
    ],
)
def test_a_losing_candidate_is_recorded_with_its_reason(text, loser):
    assert loser in judged(text, verdict="lost")
    assert loser[:2] not in [link[:2] for link in judged(text)]


def test_agreement_is_unified_over_the_chain():
    links = judged("Peter Berg left. The lawyer said she was ready. The lawyer said he had lied.")
    assert [link[:2] for link in links] == [("she", "The lawyer"), ("he", "Peter Berg")]


def test_equal_candidates_leave_the_pronoun_alone_unless_guessing():
    text = "Letters from John Olsen and notes from Peter Berg arrived. Everything pleased him."
    assert judged(text) == []
    assert [link[2] for link in judged(text, "pronouns.guess=true")] == ["guess-recent"]


def test_a_persons_we_is_not_that_person():
    assert judged('"We will stay," Mary Olsen said.') == []


def test_a_pleonastic_it_is_left_alone():
    assert judged("Acme Corp. shut the mill. It is likely that prices will rise.") == []


def test_recency_takes_the_nearest_candidate_that_agrees():
    text = "John Olsen hired Peter Berg from Acme Corp. He needed help."
    assert [(link[0], link[1][:10], link[2]) for link in judged(text, "pronouns=recency")] == [
        ("He", "Peter Berg", "nearest")
    ]


@settings(max_examples=40)
@given(st.lists(st.sampled_from(WORDS.split())))
def test_a_pronoun_has_at_most_one_antecedent_and_is_never_its_own(words):
    judgements = mucoref.resolve(" ".join(words), pipeline="penn").judgements
    links = [each for each in judgements if each.layer == "pronouns" and each.verdict == "link"]
    assert len({link.mention for link in links}) == len(links)
    assert all(link.mention != link.antecedent for link in links)

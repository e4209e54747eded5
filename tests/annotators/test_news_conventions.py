import pytest

import mucoref
from mucoref.annotators.common.schemas.entities import ENTITIES
from mucoref.annotators.common.schemas.mentions import MENTIONS
from mucoref.pipeline.layers import SENTENCES, TOKENS


def together(text, one, other):
    """Whether the first mention with the one text shares a chain with the last one with the other."""
    mentions = mucoref.resolve(text, pipeline="penn").mentions
    cores = [(text[each.min_start : each.min_end], each.chain) for each in mentions]
    first = [chain for core, chain in cores if core == one][:1]
    return bool(first) and first == [chain for core, chain in cores if core == other][-1:]


def spans(article, layer):
    tokens = article.rows(TOKENS)
    return [article.text[tokens[row.start].start : tokens[row.end - 1].end] for row in article.rows(layer)]


@pytest.mark.parametrize(
    ("text", "zones"),
    [
        ("Mill to close\n\nOSLO (AP) - The mill will close.", ["headline", "dateline", "body"]),
        ("Oslo (Reuters) - The mill will close.", ["dateline", "body"]),
        ("LIMA, May 4 (AFP) --\n\nThe port is shut.", ["dateline", "body"]),
        ("Exports fall in the U.S.\n\nThey fell in May.", ["headline", "body"]),
        ("The mill will close.\n\nIt is old.", ["body", "body"]),
        ("Dear Sir,\n\nIt is late.", ["body", "body"]),
        ("Mill to close", ["body"]),
        ("Halvex Systems (HS) - a maker of pumps - grew.", ["body"]),
    ],
)
def test_zones_are_found_in_plain_text(annotated, text, zones):
    assert annotated(text, "sentences").column(SENTENCES, "zone") == zones


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("She once worked for Orvane Ltd. Brennick hired her in May.", 2),
        ("The yard was sold to Tarvell Co. Shares rose at once.", 2),
        ("The plan was backed by Tarvell Corp. Vice President Ida Prowse.", 1),
        ("A court ruled against Tarvell Inc. Tuesday in the case.", 1),
        ("He bought some new Tarvell Corp. Class A shares.", 1),
    ],
)
def test_a_sentence_may_end_in_a_legal_ending(annotated, text, count):
    assert len(annotated(text, "sentences").rows(SENTENCES)) == count


@pytest.mark.parametrize(
    ("text", "one", "other"),
    [
        (
            "Orvane lifts its payout\n\nOrvane Mutual Savings Bank will pay more.",
            "Orvane",
            "Orvane Mutual Savings Bank",
        ),
        ("Tarvell Industrie lost money. Tarvell said it would recover.", "Tarvell Industrie", "Tarvell"),
        ("Sen-Tex Inc. grew. Rivals fear Sentex.", "Sen-Tex Inc.", "Sentex"),
        ("Oluwaseyi Brandt runs the lab. We asked Oluwaseyi for help.", "Oluwaseyi Brandt", "Oluwaseyi"),
        ("We met Londoner Peter Halvercott. Halvercott was tired.", "Peter Halvercott", "Halvercott"),
        ('Orvane LLC, a Utah company ("Supplier"), ships the goods.', "Orvane LLC", "Supplier"),
        ('Orvane LLC rents the barn (the "Premises") by the year.', "barn", "Premises"),
        ("Hunter missed his train.", "Hunter", "his"),
        ("Ida Prowse resigned. No one minded. She moved away.", "Ida Prowse", "She"),
    ],
)
def test_these_corefer(text, one, other):
    assert together(text, one, other)


@pytest.mark.parametrize(
    ("text", "one", "other"),
    [
        ("Mary Ellen Sorley wrote plays. Her aunt, Ellen Sorley, acted.", "Mary Ellen Sorley", "Ellen Sorley"),
        ('Orvane LLC rents the barn (the "Premises") by the year.', "Orvane LLC", "Premises"),
        ("Tom Sorley is a farmer. His son is Tom Sorley.", "His", "son"),
    ],
)
def test_these_do_not(text, one, other):
    assert not together(text, one, other)


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        ("Orvane Holdings Ltd <ORV.HK> said it would bid.", "Orvane Holdings Ltd <ORV.HK>"),
        ("Orvane to shut two mills\n\nThey are old.", "Orvane"),
        ("Software giant Orvane rose.", "Software giant Orvane"),
    ],
)
def test_the_span_of_a_name(annotated, text, phrase):
    assert spans(annotated(text, "mentions"), MENTIONS)[0] == phrase


def test_a_designator_may_stand_inside_a_name(annotated):
    assert spans(annotated("Orvane Corp Holdings Ltd fell.", "entities"), ENTITIES) == ["Orvane Corp Holdings Ltd"]

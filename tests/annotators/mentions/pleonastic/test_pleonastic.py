import pytest

from mucoref.annotators.common.schemas.agreement import PLEONASTIC
from mucoref.annotators.mentions.pleonastic.rules import RULES

EXAMPLES = {
    "modal_that": "It is likely that rates will rise.",
    "may_be_modal": "It may be necessary to close the mill.",
    "appreciate_it": "I would appreciate it if you left.",
    "could_be": "It could be assumed that he sold.",
    "cognitive_that": "It is believed that he sold.",
    "seems": "It seems the deal is off.",
    "makes_modal_to": "The law makes it easy for banks to merge.",
    "time_to": "It is time to sell.",
    "thanks_to": "It is thanks to her that we won.",
    "more_adjective": "It is more costly to wait a year.",
    "possessed_noun": "It is Tarvell's turn.",
    "makes_clear_that": "She made it clear that talks were over.",
    "most_modal_noun": "It is a most difficult time.",
    "would_be_modal": "Wouldn't it be useful to know?",
    "modal_to": "It is important for us to grow.",
    "found_modal": "Tarvell has found it increasingly hard to borrow money.",
    "makes_noun_to": "The law makes it a crime to sell the data.",
    "weather": "It started to rain.",
    "time": "It was six o'clock.",
    "period": "It's been a long, hard year.",
    "cleft": "It was Prowse who sold the mill.",
    "adjective_clause": "It is rude to ignore a guest.",
    "adjective_gerund": "It was nice seeing you.",
    "noun_clause": "It would be a good idea to sell the mill.",
    "question": "Is it possible to sell the mill?",
    "how_adjective": "She knows how hard it is to sell.",
    "what_like": "She knows what it is like to lose.",
    "takes": "It took three years to build the mill.",
    "matters": "It does not matter whether we sell.",
    "turns_out": "It turned out that she had left.",
    "looks_as_if": "It looks as if they have won.",
    "take_it": "I take it you have heard.",
    "comes_to": "She is firm when it comes to money.",
}


@pytest.mark.parametrize("rule", RULES)
def test_each_rule(annotated, rule):
    assert annotated(EXAMPLES[rule], "pleonastic").column(PLEONASTIC, "rule") == [rule]


@pytest.mark.parametrize(
    "text",
    [
        "Tarvell said it is likely to raise its prices.",
        "They signed the lease. It is a new year-long deal.",
        "Tarvell said it is confident that sales will rise.",
        "Tarvell said it is unable to pay its debts.",
        "Tarvell said it is expected to post a loss.",
        "Tarvell said it took a charge to cover the losses.",
        "Tarvell said it will take steps to cut its costs.",
        "Tarvell said it was told that the bid had failed.",
        "Tarvell said it likely to post a loss.",
        "Tarvell said it needed to cut its costs.",
        "Tarvell bought the mill and made it the first to use steam.",
        "The pump is new and it is easy to use.",
        "The box fell because it is so heavy that nobody can lift it.",
        "She bought the mill and sold it. Is that clear?",
        "",
    ],
)
def test_referring_it(annotated, text):
    assert annotated(text, "pleonastic").rows(PLEONASTIC) == []


@pytest.mark.parametrize(
    "text", ["It is improbable that we win.", "It is estimated that ten left.", "IT’S TIME TO SELL."]
)
def test_widened_words_and_other_spellings(annotated, text):
    assert len(annotated(text, "pleonastic").rows(PLEONASTIC)) == 1

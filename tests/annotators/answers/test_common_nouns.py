import pytest


@pytest.mark.parametrize(
    ("word", "common", "named"),
    [
        ("Office", "The fraud was found by the Office.", "The fraud was found by the Office of Tarvell Mills."),
        ("Defendant", "On Monday, Defendant sold a mill.", "On Monday, Defendant Holdings Inc sold a mill."),
        ("Target", "The buyer will pay for the Target.", "The buyer will pay for the Target store."),
        ("Target", "The buyer met its target and paid Target.", "The buyer met its goal and paid Target."),
        ("Section", "The fees are set out in Section 12.3 below.", "The fees are paid to Section Corp."),
        ("Carrier", "He said the Carrier would pay.", "He said that Carrier would pay."),
    ],
)
@pytest.mark.parametrize("is_name", [False, True])
def test_a_common_noun_with_a_capital_has_no_row(run, word, common, named, is_name):
    assert any(word in each.name for each in run(named if is_name else common).entities) == is_name


@pytest.mark.parametrize("name", ["the Guardian", "the Senate", "the SEC", "Baker", "Manila"])
def test_a_known_name_that_is_an_ordinary_word_keeps_its_row(run, name):
    assert [each.name for each in run(f"The buyer wrote to {name} on Monday.").entities] == [name.removeprefix("the ")]


def test_a_common_noun_counts_as_the_short_form_of_a_name(run):
    [entity] = run("Target Corp sold a mill.", "The buyer met its target and paid Target.").entities
    assert (entity.name, len(entity.documents)) == ("Target Corp", 2)

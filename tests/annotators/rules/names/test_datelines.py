import pytest

import mucoref


def vetoed(text):
    judgements = mucoref.resolve(text).judgements
    return [(each.antecedent.text, each.mention.text) for each in judgements if each.rule == "dateline-source"]


@pytest.mark.parametrize(
    ("text", "town", "source"),
    [
        ("MOSCOW (AP) _ A fire gutted a warehouse on Saturday.", "MOSCOW", "AP"),
        ("NAIROBI, Kenya (AFP) -- A golfer from Wales took the lead.", "NAIROBI", "AFP"),
        ("VATICAN CITY (Reuters) - The pope named four bishops.", "VATICAN CITY", "Reuters"),
        ("OSLO, March 4 (UPI) — A ferry ran aground on Monday.", "OSLO", "UPI"),
    ],
)
def test_the_source_is_kept_apart_from_the_town(text, town, source):
    assert any(earlier.startswith(town) and later == source for earlier, later in vetoed(text))
    for layer, pipeline in (("linker", "default"), ("neural_linker", "neural")):
        eager = mucoref.resolve(text, pipeline=pipeline, settings=[f"{layer}.threshold=0.01"])
        assert not [link for link in eager.links if link.mention.text == source and town in link.antecedent.text]


def test_brackets_in_the_story_are_left_alone():
    assert vetoed("She flew to Bombay (Mumbai) on Monday. The World Health Organization (WHO) paid.") == []

import pytest

from mucoref.annotators.common.schemas.coordination import COORDINATION, Conjunct
from mucoref.annotators.common.schemas.mentions import DESCRIPTIONS
from mucoref.pipeline.engine.memory import annotate
from mucoref.pipeline.layers import TOKENS, Layer


def judgements(article, verdict):
    forms = article.column(TOKENS, "form")
    return [
        (
            " ".join(forms[link.start : link.end]),
            " ".join(forms[link.antecedent_start : link.antecedent_end]),
            link.rule,
        )
        for link in article.rows(DESCRIPTIONS)
        if link.verdict == verdict
    ]


@pytest.mark.parametrize(
    ("text", "link"),
    [
        ("Acme built two paper mills. The mills employ 300 people.", ("The mills", "two paper mills", "fewer words")),
        ("She bought a car. The car broke down.", ("The car", "a car", "same noun")),
        ("We need fresh basil. Nobody sells fresh basil.", ("fresh basil", "fresh basil", "same words")),
        ("We landed at Tulsa Airport. The airport was empty.", ("The airport", "Tulsa Airport", "fewer words")),
        ("The red car hit the blue car. The red car stopped.", ("The red car", "The red car", "same words")),
    ],
)
def test_a_shared_noun_links(annotated, text, link):
    assert judgements(annotated(text, "descriptions"), "link") == [link]


@pytest.mark.parametrize(
    ("text", "veto"),
    [
        ("Acme built a mill. The new paper mill closed.", "antecedent has fewer words"),
        ("He lost the thing. She found the thing.", "stop list"),
        ("The mill opened. Another mill closed.", "stop list"),
        ("Her car was stolen. His car was found.", "possessors conflict"),
        ("The president of Acme resigned. The president of Ford stayed.", "prepositional modifiers conflict"),
        ("Acme built a steel mill. The paper mill closed.", "modifiers conflict"),
        ("The mill opened. The mills closed.", "number differs"),
        ("Acme sold the mill. Ford bought a mill.", "not definite"),
        ("They shipped 400 tons. We shipped 400 tons.", "a measure"),
        ("The chairman, Ida Prowse, left. The chairman, Bill Jones, stayed.", "each has its own name or value"),
    ],
)
def test_a_veto_is_recorded_in_place_of_the_link(annotated, text, veto):
    article = annotated(text, "descriptions")
    assert judgements(article, "link") == []
    assert [rule for *_, rule in judgements(article, "lost")] == [veto]


def test_at_most_three_candidates_are_recorded(annotated):
    text = " ".join(f"He drove the {colour} car." for colour in ("red", "blue", "green", "black", "white"))
    lost = judgements(annotated(text, "descriptions"), "lost")
    assert [loser for anaphor, loser, _ in lost if anaphor == "the white car"] == [
        f"the {colour} car" for colour in ("black", "green", "blue")
    ]


def test_an_earnings_table_has_no_links(annotated):
    table = "Net loss 56,879 vs 23,000\nSales 10.3 vs 17.7\nNet loss 67,818 vs 1,807\nSales 50.9 vs 56.1"
    assert annotated(table, "descriptions").rows(DESCRIPTIONS) == []


def test_a_rebuilt_conjunct_is_an_antecedent(annotated):
    shard = annotated("They sell meat and poultry products. The meat products are cheap.", "parse").shard
    conjuncts = [Conjunct(2, 3, 2, 6, "meat products"), Conjunct(4, 5, 2, 6, "poultry products")]
    [article] = annotate(shard.plus("coordination", Layer.from_rows(COORDINATION, [conjuncts])), "descriptions")
    assert judgements(article, "link") == [("The meat products", "meat", "same words")]

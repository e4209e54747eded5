import pytest

from mucoref.annotators.common.schemas.linker import EXTRA_MENTIONS
from mucoref.pipeline.layers import TOKENS


@pytest.mark.parametrize(
    ("text", "words", "kind"),
    [
        ("Exports have fallen sharply.", "fallen", "verb"),
        ("She moved to Duluth and stayed there.", "there", "adverb"),
        ("Tom Lund retired. The 71-year-old had led the firm.", "The 71 - year - old", "nominal"),
        ("The Ohio Boiler Corp hired a clerk.", "Ohio", "name"),
        ("Tarvell expanded. The Tarvell Research Institute objected.", "Tarvell", "name"),
        ("It opened in March 1994, and closed in 1994 too.", "1994", "date"),
    ],
)
def test_what_the_rules_leave_out_is_proposed(annotated, text, words, kind):
    article = annotated(text, "extra_mentions", pipeline="default")
    forms = article.column(TOKENS, "form")
    found = [(" ".join(forms[each.start : each.end]), each.kind) for each in article.rows(EXTRA_MENTIONS)]
    assert (words, kind) in found and ("have", "verb") not in found


def test_an_existential_there_and_a_first_name_are_not(annotated):
    article = annotated("There is a Florence Lund in Florence.", "extra_mentions", pipeline="default")
    assert [each.kind for each in article.rows(EXTRA_MENTIONS)] == ["verb"]


def test_a_symbol_heads_no_phrase(annotated):
    article = annotated("😀 Renée Marsh sold her café.", "extra_mentions", pipeline="default")
    assert [each.kind for each in article.rows(EXTRA_MENTIONS)] == ["verb"]

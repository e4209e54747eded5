from typing import NamedTuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mucoref.annotators.common.schemas.discourse import QUOTES
from mucoref.pipeline.layers import TOKENS


class Passage(NamedTuple):
    text: str
    phrase: str
    """The head of the speaker's phrase."""
    voice: int
    hearer: int
    rule: str


@pytest.fixture(scope="module")
def passages(annotated):
    def find(text):
        article = annotated(text, "quotes")
        tokens = article.rows(TOKENS)
        return [
            Passage(
                article.text[tokens[each.start].start : tokens[each.end - 1].end],
                tokens[each.speaker].form if each.speaker >= 0 else "",
                each.voice,
                each.hearer,
                each.rule,
            )
            for each in article.rows(QUOTES)
        ]

    return find


@pytest.mark.parametrize(("left", "right"), [('"', '"'), ("“", "”"), ("``", "''"), ("'", "'"), ("‘", "’"), ("«", "»")])
def test_kinds_of_mark(passages, left, right):
    quoted = f"{left}We don't want the mill,{right}"
    assert [each[:2] for each in passages(f"{quoted} Prowse said.")] == [(quoted, "Prowse")]


@pytest.mark.parametrize(
    ("text", "speaker"),
    [
        ('Prowse said, "I am staying."', "Prowse"),
        ('Prowse told reporters: "I am staying."', "Prowse"),
        ('"I am staying," said Prowse, who runs the mill.', "Prowse"),
        ('"I am staying," the manager of the mill said.', "manager"),
        ('"Am I staying?" she asked.', "she"),
        ('"I am staying," he guessed.', "he"),
        ('According to Prowse, "we are staying."', "Prowse"),
        ('The paper quoted Prowse as saying, "I am staying."', "Prowse"),
        ('Prowse said the mill was safe. "I am staying."', "Prowse"),
        ('She shut the door. "I am staying."', "She"),
        ('"I am staying." She shut the door.', "She"),
    ],
)
def test_speakers(passages, text, speaker):
    assert [each.phrase for each in passages(text)] == [speaker]


@pytest.mark.parametrize(
    "text",
    [
        'Prowse said the "green roofs" plan was "temporary".',
        'They sang "I Want Your Heart Tonight" twice.',
        "The workers' union and the owners' group met in the '80s.",
        'It sells 12" pipes and 14" pipes.',
        "Note: the mill is shut.\n\nSource: the mill.",
        "",
    ],
)
def test_no_speech(passages, text):
    assert passages(text) == []


def test_split_and_continued_quotations_have_one_voice(passages):
    found = passages('"If we sell," Prowse said, "I will go." "We will not sell."')
    assert [(each.phrase, each.voice) for each in found] == [("Prowse", 0)] * 3


def test_quotation_across_paragraphs(passages):
    [found] = passages('Prowse said: "We will stay.\n\n"We like it here.\n\n"I mean it."\n\nThe mill is old.')
    assert found.text.endswith('I mean it."')
    assert found.phrase == "Prowse"


def test_a_lost_closing_mark_costs_one_paragraph(passages):
    first, second = passages('Prowse said: "We will stay.\n\nThe mill is old. Adler said, "I am going."')
    assert (first.text, second.phrase) == ('"We will stay.', "Adler")


def test_nested_quotation(passages):
    outer, inner = passages("\"Adler said, 'I am going,' and left,\" Prowse said.")
    assert (outer.phrase, inner.phrase) == ("Prowse", "Adler")


def test_voices_follow_names(passages):
    names = ["Mr. John Adler", "Mrs. Adler", "Mr. Adler", "Prowse"]
    found = passages("\n\n".join(f'"I saw it," {name} said.' for name in names))
    assert [each.voice for each in found] == [0, 1, 0, 2]


def test_dialogue_alternates(passages):
    found = passages('"Are you ill?" Mary asked.\n\n"I am not," John replied.\n\n"You look it."\n\n"I am tired."')
    assert [each.voice for each in found] == [0, 1, 0, 1]
    assert [each.hearer for each in found[1:]] == [0, 1, 0]


@pytest.mark.parametrize("separator", ["\n", "\r\n", "\n\n", " "])
@pytest.mark.parametrize("labels", [("Q:", "A:"), ("Q.", "A."), ("PROWSE:", "MR. ADLER:"), ("[Host]", "[Adler]")])
def test_labelled_turns(passages, labels, separator):
    lines = ["Did you sell it?", "I did.", "Why did you?", "I was tired."]
    found = passages(separator.join(f"{labels[index % 2]} {line}" for index, line in enumerate(lines)))
    assert [(each.text, each.voice, each.hearer) for each in found] == [
        (line, index % 2, 1 - index % 2) for index, line in enumerate(lines)
    ]


def test_unlabelled_interview(passages):
    paragraphs = ["The Courier interviewed Mary Prowse last week.", *["Why did you stay?", "I liked the mill."] * 3]
    found = passages("\n\n".join(paragraphs))
    assert [each.rule for each in found] == ["question", "answer"] * 3
    assert found[0].hearer == found[1].voice != found[0].voice
    assert found[1].phrase in ("Mary", "Prowse")


def test_questions_as_headings_are_no_interview(passages):
    assert passages("\n\n".join(["What do you need?", "You need flour and water."] * 4)) == []


_PIECES = ['"', " '", "' ", ' "', "“", "”", " I", " said", " he", " Adler", ",", ".", "?", ":", "\n\n", " Q", " you"]


@settings(max_examples=40)
@given(st.lists(st.sampled_from(_PIECES), max_size=40))
def test_rows_are_in_order_whatever_the_marks(annotated, pieces):
    starts = annotated("".join(pieces), "quotes").column(QUOTES, "start")
    assert starts == sorted(starts)

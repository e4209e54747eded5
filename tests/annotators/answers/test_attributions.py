import pytest

import mucoref


@pytest.mark.parametrize(
    ("text", "quotes"),
    [
        ('Nora Quill runs a mill. "We will grow," she said.', [("Nora Quill", "We will grow,")]),
        ("Nora Quill runs a mill. Quill said that prices would rise.", [("Nora Quill", "prices would rise")]),
        (
            "Halvor Corp grew. Sales will double in May, the company said.",
            [("Halvor Corp", "Sales will double in May")],
        ),
        ('"We lost.\n\n"We will win," Nora Quill said.', [("Nora Quill", "We lost."), ("Nora Quill", "We will win,")]),
        (
            "Halvor said in a note this week to the miners that the mill had no money.",
            [("Halvor", "the mill had no money")],
        ),
        ('"We will act," stated HLV-OIG Special Agent-in-Charge Varlowe.', [("Varlowe", "We will act,")]),
        ("According to a spokesman, the mill has closed.", [("a spokesman", "the mill has closed")]),
        ('Ivan Roke said the deal was "dead and buried".', [("Ivan Roke", 'the deal was "dead and buried"')]),
        ("Ivan Roke said the mill would pay, but analysts doubt it.", [("Ivan Roke", "the mill would pay")]),
        (
            "Ivan Roke said the mill would pay, but that its banks would not.",
            [("Ivan Roke", "the mill would pay, but that its banks would not")],
        ),
        (
            "Ivan Roke said he was tired, but he would stay.",
            [("Ivan Roke", "he was tired, but he would stay")],
        ),
        ("Ivan Roke would not say whether the mill had closed. He said nothing.", []),
    ],
)
def test_quotations_have_their_speakers_full_names(text, quotes):
    article = mucoref.resolve(text)
    assert [(each.speaker, each.text) for each in article.quotes] == quotes
    assert all(text[each.start : each.end] == each.text for each in article.quotes)

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mucoref.pipeline.formats.plain import plain_article

FULL = "The mill on the river has hired a new chairman, and its owners say that"
LONG = "The mill hired a chairman, " * 6 + "and all was well."

LAYOUTS = {
    "blank lines": ["One thing.\n \n\n", "Another thing."],
    "hard wraps": [f"{FULL}\nIda Prowse, who ran the boiler works for nine years, will start in July.\nShe is 52."],
    "a title line": ["Mill Hires Chairman\n", f"{FULL}\nshe starts soon."],
    "a title in sentence case": ["Mill hires chairman\n", f"{FULL}\nshe starts soon."],
    "a paragraph a line": [f"{LONG}\n", f"{LONG}\n", "It ended."],
    "indented starts": [f"   {FULL}\n{FULL} so.\n", f"   {FULL}\nit is so."],
    "a short last line": [f"{FULL}\nall is well.\n", f"{FULL}\nit is so."],
    "all lines indented": [f"  {FULL} so.\n  {FULL}\n  Ida is glad."],
    "a name across a ragged wrap": [f"The board chose Ida\nProwse on Monday. {FULL} so."],
    "a title before a wrap": [f"They asked Mr.\nAdler on Monday. {FULL} so."],
    "a list": ["Bring these:\n", "- a rope\n", "- a lamp"],
}


def paragraphs(text):
    return [text[start:end] for start, end, _ in plain_article(text).paragraphs]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_paragraphs_follow_the_layout(layout, line_end):
    parts = [part.replace("\n", line_end) for part in LAYOUTS[layout]]
    assert paragraphs("".join(parts)) == [part.strip() for part in parts]


def test_a_stray_byte_is_readable_as_a_replacement_character():
    article = plain_article("caf\udce9 au lait")
    assert (article.source, article.text) == ("caf\udce9 au lait", "caf\ufffd au lait")


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.text("aB.- \t\r\n\f\u2028é"))
def test_paragraphs_hold_every_word_in_order(text):
    assert plain_article(text).text == text
    assert " ".join(paragraphs(text)).split() == text.split()

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mucoref.pipeline.formats.decoding import decode, encode

WESTERN = ["Ida", "sold", "the mill.", "Zoë", "“café”", "—", "£5", "€3", "\xa0", "½", "ÉCOLE", "’s"]
WORDS = {"cp1252": WESTERN} | dict.fromkeys(("utf-8", "utf-8-sig", "utf-16"), (*WESTERN, "北京", "Łódź", "№", "🙂"))


@pytest.mark.parametrize("encoding", WORDS)
@given(st.data())
def test_symbols_and_foreign_words_are_read_as_written(encoding, data):
    text = " ".join(data.draw(st.lists(st.sampled_from(WORDS[encoding]), min_size=1)))
    decoded = decode(text.encode(encoding), None)
    assert decoded.text == text
    assert encode(*decoded[:3]) == text.encode(encoding)


@pytest.mark.parametrize("text", ["It cost €3, then €4.", "Lot № 5 fetched €3.", "Zoë flew to 北京."])
def test_valid_utf_8_is_never_taken_for_windows_1252(text):
    assert decode(text.encode(), None) == (text, "utf-8", False, False)

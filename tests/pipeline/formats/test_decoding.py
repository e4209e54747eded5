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


@pytest.mark.parametrize(
    "frame",
    [
        '<?xml version="1.0" encoding="{}"?><DOC><TEXT>{}</TEXT></DOC>',
        '<!DOCTYPE html><meta charset="{}"><p>{}</p>',
        "<html><META http-equiv=Content-Type content='text/html; charset={}'><p>{}</p></html>",
    ],
)
@pytest.mark.parametrize(("encoding", "text"), [("iso-8859-2", "Łódź"), ("koi8-r", "Омск"), ("shift_jis", "東京")])
def test_a_stated_encoding_is_believed_unless_the_file_is_utf_8(read, frame, encoding, text):
    for saved_as in (encoding, "utf-8", "utf-16"):
        file = read(frame.format(encoding, f"Ida saw {text}.").encode(saved_as), "a")
        assert (file.articles[0].text.text, file.is_guess) == (f"Ida saw {text}.", False)


def test_text_that_mentions_an_encoding_states_none():
    assert decode("Zoë set charset=koi8-r.".encode(), None).text == "Zoë set charset=koi8-r."

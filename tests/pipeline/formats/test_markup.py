import pytest

from mucoref.pipeline.errors import InputError
from mucoref.pipeline.formats.coref_tags import Mark, strip_coref, without_coref
from mucoref.pipeline.formats.markup import attributes, nesting_depth, tags


def test_only_real_tags_are_found():
    content = """a < b <Doc n="1>2"><br><x/><!-- <p> --><ida@mill.example> <F P=O'Neil></doc>"""
    assert [(tag.name, tag.kind) for tag in tags(content)] == [
        ("DOC", "open"),
        ("BR", "empty"),
        ("X", "empty"),
        ("", "empty"),
        ("F", "open"),
        ("DOC", "close"),
    ]


def test_attributes_may_be_quoted_either_way_or_not_at_all():
    assert attributes("""<s cat=f Id = "a b" x='"'>""") == {"CAT": "f", "ID": "a b", "X": '"'}


def test_unclosed_separators_add_no_depth():
    assert nesting_depth("<a>" + "<p>" * 50 + "<b><b></b></b></a>") == 3


def test_marks_count_the_stripped_content():
    content, marks = strip_coref('A\n<COREF ID="1" MIN="Mill <ML>"><coref id=2>its</coref> Mill <ML></COREF>.')
    assert content == "A\nits Mill <ML>."
    assert marks == [Mark(2, 15, {"ID": "1", "MIN": "Mill <ML>"}, 2), Mark(2, 5, {"ID": "2"}, 2)]


@pytest.mark.parametrize("broken", ['<COREF ID="1">it', "it</COREF>", '<COREF ID="1" it</COREF>'])
def test_broken_marks_name_their_line(broken):
    with pytest.raises(InputError, match="line 3"):
        strip_coref(f"one\r\ntwo\r\n{broken}")


def test_a_missing_quote_costs_no_text():
    assert without_coref('<COREF ID="1>He</COREF> said "no" to <COREF ID="2">it</COREF>') == 'He said "no" to it'

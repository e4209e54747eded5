import pytest

from mucoref.pipeline.errors import InputError
from mucoref.pipeline.formats.muc_key import read_muc_key
from mucoref.pipeline.formats.source import read_source


def read(*bodies):
    content = "".join(f"<DOC>\n<DOCNO> d{n} </DOCNO>\n<TXT>\n{body}\n</TXT>\n</DOC>\n" for n, body in enumerate(bodies))
    return read_muc_key(read_source(content.encode(), "k.sgm"), "k.sgm")


def chains(document):
    return [[document.text[each.start : each.end] for each in chain] for chain in document.chains()]


def test_forward_references_cycles_and_several_ids_join_chains():
    [document] = read(
        '<coref ref=0 id=7>a</coref> <COREF ID="0" REF="7">b</COREF> <COREF ID="1">c</COREF> '
        '<COREF ID="2">d</COREF> <COREF ID="3" REF="1 0">e</COREF>'
    )
    assert (chains(document), document.warnings) == ([["a", "b", "c", "e"], ["d"]], [])


def test_ids_belong_to_their_article():
    first, second = read('<COREF ID="1">a</COREF>', '<COREF ID="1">b</COREF> <COREF ID="2" REF="1">c</COREF>')
    assert (chains(first), chains(second), second.warnings, second.line) == ([["a"]], [["b", "c"]], [], 7)


@pytest.mark.parametrize(
    ("mention", "required", "found"),
    [
        ("the Mill by the mill, not the miller", "mill", ["Mill", "mill"]),
        ("Dr. Ida Prowse", "Ida Prowse|Prowse", ["Ida Prowse", "Prowse"]),
        ("big Tarvell\n@  Sons", "Tarvell Sons", ["Tarvell\n@  Sons"]),
        ("old Tarvell</s> <s>Sons", "tarvell sons", ["Tarvell</s> <s>Sons"]),
        ('the song "Go"', "*Go*", ['"Go"']),
        ("İzmir's old port", "port", ["port"]),
    ],
)
def test_min_is_found_wherever_it_stands(mention, required, found):
    [document] = read(f'<COREF ID="1" MIN="{required}">{mention}</COREF>')
    assert [document.text[start:end] for start, end in document.mentions[0].minimal] == found


@pytest.mark.parametrize(
    ("mark", "fault"),
    [
        ('<COREF ID="2" REF="9">b</COREF>', 'REF="9" is dangling'),
        ('<COREF ID="1">b</COREF>', 'ID="1" is repeated'),
        ('<COREF ID="2" MIN="c">b</COREF>', 'MIN="c" is not in'),
        ('<COREF ID="2"></COREF>', "a COREF element is empty"),
    ],
)
def test_faults_are_warned_of_with_file_and_line(mark, fault):
    [document] = read(f'<COREF ID="1">a</COREF>\n{mark}')
    [warning] = document.warnings
    assert warning.startswith(f"k.sgm, line 5: {fault}")


@pytest.mark.parametrize("later", ["b", "b</COREF>"])
def test_an_unclosed_tag_is_an_error_with_file_and_line(later):
    with pytest.raises(InputError, match=r"k\.sgm.*line 4"):
        read('<COREF ID="1">a', later)

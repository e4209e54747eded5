import pytest

from mucoref.pipeline.errors import InputError
from mucoref.pipeline.formats.cluster_lines import read_cluster_lines

LINE = '{"doc": "a", "text": "Ann hurt herself.", "clusters": [[[0, 3], [9, 16]]]}'


def test_blank_lines_and_foreign_fields_are_passed_over():
    first, second = read_cluster_lines(f'\r\n{LINE}\r\n\r\n{LINE[:-1]}, "mentions": [["Ann", "herself"]]}}', "k")
    assert [each[:3] for each in first.mentions] == [(0, 3, 0), (9, 16, 0)]
    assert (second.mentions, second.line) == (first.mentions, 4)


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("}", "", "not JSON"),
        ('"text"', '"body"', '"text" is missing'),
        ("[9, 16]", "[9, 99]", r"\[9, 99\] is not a span"),
        ("[9, 16]", "[9, 9.5]", "is not a span"),
        ("[9, 16]", '"herself"', "wrong shape"),
    ],
)
def test_a_broken_line_is_named(right, wrong, message):
    with pytest.raises(InputError, match=f"k, line 2: .*{message}"):
        read_cluster_lines(f"{LINE}\n{LINE.replace(right, wrong)}", "k")

import json
from dataclasses import replace

import pytest

from mucoref.pipeline.errors import InputError
from mucoref.pipeline.formats.cluster_lines import key_record, read_cluster_lines
from mucoref.pipeline.formats.plain import plain_article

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


def test_a_key_saved_from_the_report_keeps_its_layout_and_scheme():
    article = replace(plain_article("Mill sold\n\nIda sold it."), date="1995-06-12")
    article = replace(article, paragraphs=(article.paragraphs[0]._replace(zone="headline"), article.paragraphs[1]))
    record = key_record("a", article, "muc6") | {"clusters": [[[0, 4], [20, 22]]]}
    [key] = read_cluster_lines(json.dumps(record), "a.jsonl")
    assert (key.article, key.scheme) == (article, "muc6")
    with pytest.raises(InputError, match="do not fit the text"):
        read_cluster_lines(json.dumps(record | {"text": "Mill sold, Ida sold it"}), "a.jsonl")

import csv
import datetime
import io
import json
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mucoref.pipeline.errors import InputError
from mucoref.pipeline.formats import source
from mucoref.pipeline.formats.records import json_records

RECORDS = [{"id": "a", "text": "Zoë won, at last."}, {"id": "b", "text": '"No," he said.'}]
ARTICLES = ["a|Zoë won, at last.", 'b|"No," he said.']
TABLES = {
    "commas": 'id,text\na,"Zoë won, at last."\nb,"""No,"" he said."\n',
    "semicolons": 'sep=;\nID;Text\na;Zoë won, at last.\nb;"""No,"" he said."\n',
    "a title and empty rows": 'Article;;\n;;\n;Id ;Full Text\n;a;Zoë won, at last.\n;;\n\n;b;"""No,"" he said."\n',
    "spaces and a line end": 'id, text\na, "Zoë won,\nat last."\nb, """No,"" he said."',
    "tabs with no quoting": 'id\ttext\na\tZoë won, at last.\nb\t"No," he said.\n',
    "two files joined": 'id,text\na,"Zoë won, at last."\n\ufeffid,text\nb,"""No,"" he said."\n',
}
JSON = {
    "lines": "".join(json.dumps(each, ensure_ascii=False) + "\n" for each in RECORDS),
    "joined": "\ufeff".join(map(json.dumps, RECORDS)),
    "array": json.dumps(RECORDS),
    "indented array": json.dumps(RECORDS, indent=2, ensure_ascii=False),
    "indented objects": "\n".join(json.dumps(each, indent=2) for each in RECORDS),
    "by columns": json.dumps({name: dict(enumerate(each[name] for each in RECORDS)) for name in ("id", "text")}),
    "keyed": json.dumps({each["id"]: {"text": each["text"]} for each in RECORDS}),
    "keyed, with identifiers": json.dumps(dict(enumerate(RECORDS)), indent=2),
    "wrapped": json.dumps({"total": 2, "articles": RECORDS}, indent=2),
}


def places(file):
    return [failure.problem.partition(":")[0] for failure in file.failures]


@pytest.mark.parametrize("table", TABLES)
def test_a_table_has_an_article_in_each_row(prose, saved, table):
    assert prose(saved(TABLES[table]), "a.CSV") == ARTICLES


@pytest.mark.parametrize("table", ["commas", "tabs with no quoting"])
def test_a_table_is_known_by_its_header(prose, table):
    assert prose(TABLES[table], "a.txt") == prose(TABLES[table], "stdin") == ARTICLES


@pytest.mark.parametrize(
    "text",
    ["Text, body, soul\nIt sold.", "Contents\nIt sold.", "id|text\nIt sold.", "Contents\tPage\nBarns\t1\n\nIt sold."],
)
def test_prose_is_not_taken_for_a_header(read, text):
    assert [each.text.text for each in read(text, "a.txt").articles] == [text]


def test_windows_1252_is_found_however_late_it_shows(read):
    file = read(("id,text\n" + "a,It sold.\n" * 9000 + "z,Zoë’s café\n").encode("cp1252"), "a.csv")
    assert (file.articles[-1].text.text, file.encoding, file.is_guess) == ("Zoë’s café", "cp1252", True)


def test_an_unclear_text_column_lists_the_columns(read, prose):
    table = "Reviews\nstars;review;reply\n5;It sold.;Good.\n"
    with pytest.raises(InputError, match=r'^a\.csv: .*"stars", "review", "reply".*reader\.text'):
        read(table, "a.csv")
    assert prose(table, "a.csv", text="review", identifier="stars") == ["5|It sold."]


def test_a_broken_row_costs_no_other(read):
    file = read('id,text\na,"It sold\nb,"Fine."\nc,One, two\nd,"Two\nlines."\ne,"Cut', "a.csv")
    assert [each.doc for each in file.articles] == ["b", "d"]
    assert places(file) == ["a.csv, line 2", "a.csv, line 4", "a.csv, line 7"]


def test_quotes_in_unquoted_tabs_join_no_rows(prose):
    assert prose('id\ttext\na\t"It sold\nb\tIt is 12"\n', "a.tsv") == ['a|"It sold', 'b|It is 12"']


@given(st.lists(st.text('ab ,;"\n', min_size=1).map(lambda text: f"x{text}"), min_size=1), st.sampled_from(",;\t"))
def test_what_a_csv_writer_wrote_is_read_back(read, texts, delimiter):
    table = io.StringIO()
    csv.writer(table, delimiter=delimiter).writerows([("id", "text"), *enumerate(texts)])
    assert [each.text.source for each in read(table.getvalue(), "a.csv").articles] == texts


@pytest.mark.parametrize("layout", JSON)
def test_json_has_an_article_in_each_record(prose, saved, layout):
    assert prose(saved(JSON[layout]), "a.txt") == ARTICLES


@pytest.mark.parametrize("block", range(1, 40, 3))
def test_a_record_may_straddle_the_blocks_of_an_array(prose, monkeypatch, block):
    monkeypatch.setattr(json_records, "_BLOCK", block)
    assert prose(JSON["array"], "a.json") == prose(JSON["indented array"], "a.json") == ARTICLES


def test_a_cut_off_array_keeps_its_whole_records(read):
    for end in (-1, -9):
        file = read(JSON["array"][:end], "a.json")
        assert (len(file.articles), [failure.code for failure in file.failures]) == (1 + (end == -1), ["broken-json"])


@pytest.mark.parametrize("bad", [b'{"text": "It cost \xa35."}\n', b'{"text": "Jos\xc3\n'])
def test_json_is_utf_8_and_a_bad_line_garbles_no_other(read, bad):
    file = read(bad + JSON["lines"].encode(), "a.jsonl")
    assert [each.text.text for each in file.articles] == [each["text"] for each in RECORDS]
    assert places(file) == ["a.jsonl, line 1"]


def test_the_encoding_of_json_can_be_named(prose):
    assert prose(JSON["lines"].encode("cp1252"), "a.jsonl", encoding="cp1252") == ARTICLES


@pytest.mark.parametrize(
    ("record", "text"),
    [
        ({"text": " ", "body": "It sold."}, "It sold."),
        ({"text": ["It sold.", "It burned."]}, "It sold.|It burned."),
        ({"content": "<p>Orr &amp; <b>Co</b> sold.<p>It&#8217;s shut.<script>x</script>"}, "Orr & Co sold.|It’s shut."),
        ({"text": "Orr &amp; Co &copy sold."}, "Orr & Co &copy sold."),
        ({"text": "Write <p> if a<b, or `<b>so</b>`."}, "Write <p> if a<b, or `<b>so</b>`."),
    ],
)
def test_the_text_of_a_record(prose, record, text):
    assert prose(json.dumps(record), "a") == [f"a|{text}"]


def test_endless_failures_are_counted(read, monkeypatch):
    monkeypatch.setattr(source, "MOST_FAILURES", 2)
    file = read("{}\n" * 7 + JSON["lines"], "a.jsonl")
    assert (len(file.articles), len(file.failures)) == (2, 3)
    assert "5 more" in file.failures[-1].problem


def parquet(**columns):
    buffer = io.BytesIO()
    pq.write_table(pa.table(columns), buffer)
    return buffer.getvalue()


def test_parquet_has_an_article_in_each_row(read):
    table = parquet(ID=[7, 8], Body=["It sold.", None], date=[datetime.date(2001, 5, 1), None], other=[b"", b""])
    found = [(each.doc, each.text.text, each.text.date) for each in read(table, "a").articles]
    assert found == [("7", "It sold.", "2001-05-01"), ("8", "", "")]


@pytest.mark.parametrize(
    ("table", "message"), [(parquet(story=["a"]), '"story"'), (parquet(text=["a"])[:-9], "cut off")]
)
def test_parquet_that_cannot_be_read_says_why(read, table, message):
    with pytest.raises(InputError, match=rf"^a: .*{message}"):
        read(table, "a")


def test_a_footer_is_no_article_and_a_count_of_days_no_date(read):
    file = read("id,date,text\na,37012,It sold.\nTotal: 1\n", "a.csv")
    assert ([each.text.date for each in file.articles], places(file)) == ([""], ["a.csv, line 3"])


def test_a_table_of_one_column_has_no_separator(prose):
    assert prose('text\nOne, two.\n"Three; four."\n', "a.csv") == ["a|One, two.", "a|Three; four."]


@pytest.mark.parametrize(
    "table", ["No\tGuest review\n1\tBo won.\n2\tHe left.\n", 'n,review\n1,"Bo won, too."\n2,Yes\n']
)
def test_a_table_saved_as_text_is_not_one_article_for_want_of_a_known_column(read, saved, table):
    with pytest.raises(InputError, match=r'The columns are: .*review"'):
        read(saved(table).lstrip(b"\n"), "a.txt")


@pytest.mark.parametrize("text", ["Bo\tHello\nAl\tI won.\nBo\tI lost.\n", "Bo\tI won.\nAl\tI lost.\nCy\tI left.\n"])
def test_a_transcript_with_tabs_is_no_table(read, text):
    assert [each.text.text for each in read(text, "a.txt").articles] == [text]


def test_records_are_found_within_two_wrappings(prose):
    assert prose(json.dumps({"status": "OK", "response": {"docs": RECORDS}}), "a.json") == ARTICLES


def test_comments_are_not_read_in_place_of_their_post(read):
    post = {"id": "p", "selftext": "Bo sold his barn at last.", "meta": {"lang": "en"}, "comments": RECORDS}
    file = read(json.dumps(post), "a.jsonl")
    assert file.articles == []
    assert '"selftext", "meta.lang", "comments"' in file.failures[0].problem


def test_a_null_text_is_called_null(read):
    assert '"body" is null' in read('{"id": "a", "Body": null}', "a.jsonl").failures[0].problem


def test_a_decimal_is_an_identifier_and_nan_is_none(prose):
    content = io.BytesIO()
    pq.write_table(pa.table({"id": [Decimal(17)], "text": ["Bo won."]}), content)
    assert prose(content.getvalue(), "a.parquet") == ["17|Bo won."]
    assert prose('{"id": NaN, "text": "Bo won."}', "a.jsonl") == ["a|Bo won."]

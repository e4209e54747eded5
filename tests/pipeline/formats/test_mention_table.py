import pytest

from mucoref.pipeline.errors import InputError
from mucoref.pipeline.scoring.api import read_key


@pytest.mark.parametrize(
    "table",
    [
        "doc,chain,start,end,text\na,1,0,3,Ida\n",
        "Doc, Chain , start, end, text\r\na, 1, 0, 3, Ida\r\n   \r\n",
        'sep=;\n"text";"kind";"end";"start";"doc";"chain"\nIda;name;3;0;a;1\n;;;;;\n',
        "Mentions of May\n\ndoc\tchain\tstart\tend\ttext\ra\t1\t0\t3\tIda",
    ],
)
def test_a_table_is_read_as_spreadsheets_save_it(tmp_path, table):
    (tmp_path / "a.csv").write_bytes(table.encode())
    [document] = read_key(tmp_path / "a.csv")
    assert (document.doc, document.text, [each[:3] for each in document.mentions]) == ("a", "Ida", [(0, 3, 1)])


@pytest.mark.parametrize(
    ("table", "message"), [("a,1,0,3,Ida\n", "no header"), ("May\ndoc,chain,start,end,text\na,1\n", "line 3")]
)
def test_a_broken_table_is_refused(tmp_path, table, message):
    (tmp_path / "a.csv").write_text(table)
    with pytest.raises(InputError, match=message):
        read_key(tmp_path / "a.csv")

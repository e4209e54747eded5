import csv
from itertools import groupby

import pytest

from mucoref.pipeline.scoring.api import score


@pytest.mark.parametrize(("folder", "size"), [("conll", 36), ("corefud", 26)])
def test_the_reference_scorers_cases(data, folder, size):
    cases = data / "scorer-cases" / folder
    rows = list(csv.DictReader((cases / "expected.tsv").read_text().splitlines(), delimiter="\t"))
    assert len({row["case"] for row in rows}) == size
    for (case, match), expectations in groupby(rows, key=lambda row: (row["case"], row.get("match"))):
        key = cases / f"{case.rpartition('-')[0]}.key"
        result = score(key, cases / f"{case}.response", match=match, singletons=True)
        for row in expectations:
            expected = [float(row[name]) for name in ("recall", "precision", "f1")]
            assert result[row["metric"]] == pytest.approx(expected, abs=1e-6), row

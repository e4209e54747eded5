from hypothesis import given
from hypothesis import strategies as st

from mucoref.pipeline.layers import Strings

ROWS = st.lists(st.text("aAb", max_size=2), max_size=12)


@given(ROWS, st.integers(0, 12))
def test_a_few_rows_or_all_come_back_as_they_went_in(rows, end):
    assert Strings.of(rows)[:end].tolist() == rows[:end]


@given(ROWS)
def test_among_matches_whole_strings(rows):
    assert Strings.of(rows).among("ab", "A").tolist() == [row in ("ab", "A") for row in rows]


@given(ROWS)
def test_rows_respelled_alike_share_a_code(rows):
    lowered = Strings.of(rows).respelled(str.lower)
    assert lowered.tolist() == [row.lower() for row in rows]
    assert len(set(lowered.codes.tolist())) == len(set(lowered.tolist()))


@given(ROWS, ROWS, st.integers(0, 12))
def test_the_canonical_form_depends_on_the_rows_alone(rows, more, start):
    canonical = Strings.join([Strings.of(rows), Strings.of(more)])[start:][::-1].canonical()
    expected = Strings.of((rows + more)[start:][::-1])
    assert (canonical.values, canonical.codes.tobytes()) == (tuple(expected.values), expected.codes.tobytes())

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from mucoref.annotators.common.columns import changes, is_among, rolled

NUMBERS = st.lists(st.integers(0, 9), max_size=8)


@settings(derandomize=True, deadline=None)
@given(NUMBERS, NUMBERS, st.sampled_from([-1, 1]))
def test_the_short_steps_agree_with_numpy(numbers, values, step):
    column = np.array(numbers, np.int32)
    assert np.array_equal(is_among(column, values), np.isin(column, values))
    assert np.array_equal(rolled(column, step), np.roll(column, step))
    assert np.array_equal(changes(column), np.diff(column, prepend=-1) != 0)

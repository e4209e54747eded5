import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from mucoref.annotators.syntax.parse.products import panels_of, product


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.integers(0, 14), st.integers(1, 20), st.integers(1, 40))
def test_a_product_of_any_shape_is_exact(height, pairs, width):
    chance = np.random.default_rng(width)
    rows = chance.integers(-768, 769, (height, 2 * pairs), np.int16)
    weights = chance.integers(-128, 128, (2 * pairs, width))
    assert np.array_equal(product(rows, panels_of(weights))[:, :width], rows @ weights)

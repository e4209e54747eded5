import subprocess
import sys

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from mucoref.pipeline.layers import Layer, Strings
from mucoref.pipeline.layers.fingerprint import content_digest
from mucoref.pipeline.layers.store import LayerStore, Stored

CELLS = (
    st.integers(-(2**31), 2**31 - 1),
    st.floats(width=32, allow_nan=False),
    st.booleans(),
    st.text("aé\udc80", max_size=3),
)
ROUND_TRIP = """
import pathlib, sys
from mucoref.pipeline.layers import Layer, Strings
from mucoref.pipeline.layers.fingerprint import content_digest
from mucoref.pipeline.layers.store import LayerStore, Stored
store = LayerStore(pathlib.Path(sys.argv[1]))
for words in (["a"], []):
    layer = Layer({"word": Strings.of(words)}, [len(words)])
    store.save("mine", "f", Stored(layer, content_digest(layer)))
    assert store.load("mine", "f") and "pandas" not in sys.modules
"""


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.tuples(*CELLS), max_size=20))
def test_every_kind_of_column_comes_back_as_it_was_saved(tmp_path_factory, rows):
    cells = [[row[place] for row in rows] for place in range(len(CELLS))]
    columns = [*map(np.array, cells, (np.int32, np.float32, np.bool_)), Strings.of(cells[-1])]
    layer, store = (
        Layer(dict(zip("abcd", columns, strict=True)), [len(rows)]),
        LayerStore(tmp_path_factory.mktemp("run")),
    )
    store.save("mine", "f", Stored(layer, content_digest(layer)))
    assert [store.load("mine", "f").layer.values(name, 0) for name in "abcd"] == cells


def test_the_store_does_not_import_pandas(tmp_path):
    subprocess.run([sys.executable, "-c", ROUND_TRIP, tmp_path], check=True)

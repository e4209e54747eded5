from typing import Literal, NamedTuple

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mucoref.pipeline.errors import LayerError
from mucoref.pipeline.formats.plain import plain_article
from mucoref.pipeline.layers import Char, CharEnd, Layer, Schema, Shard, Token, TokenOrNone
from mucoref.pipeline.layers.check import check_layer
from mucoref.pipeline.layers.fingerprint import content_digest
from mucoref.pipeline.layers.store import LayerStore, Stored


class Mark(NamedTuple):
    start: Char
    end: CharEnd
    note: str = ""
    weight: float = 0.0
    sure: bool = False
    side: Literal["left", "right"] = "left"


MARKS = Schema("marks", Mark, disjoint=True)
notes = st.text(st.sampled_from("ab\0é\udcfc🎉"), max_size=3)
marks = st.builds(Mark, st.integers(0, 9), st.integers(0, 9), notes, st.sampled_from([0.0, 0.5]), st.booleans())
articles = st.lists(st.lists(marks, max_size=4), min_size=1, max_size=4)
SHARD = Shard([plain_article("one two"), plain_article(""), plain_article("three")])


def rows_of(layer):
    return [each.rows(MARKS) for each in Shard([plain_article("")] * len(layer.counts), {"marks": layer})]


@given(articles)
def test_a_stored_layer_comes_back_the_same(tmp_path_factory, rows):
    store, layer = LayerStore(tmp_path_factory.mktemp("run")), Layer.from_rows(MARKS, rows)
    store.save("marks", "f", Stored(layer, content_digest(layer)))
    assert rows_of(store.load("marks", "f").layer) == rows


@given(articles)
def test_the_digest_follows_the_content_and_not_how_it_was_built(rows):
    whole = Layer.from_rows(MARKS, rows)
    rejoined = Layer.join([whole.select([article]) for article in range(len(rows))])
    assert content_digest(rejoined) == content_digest(whole)
    assert content_digest(Layer.from_rows(MARKS, [*rows[:-1], [*rows[-1], Mark(0, 1)]])) != content_digest(whole)


def test_positions_count_from_the_shard_in_arrays_and_from_the_article_in_rows():
    layer = SHARD.layer(MARKS, start=np.array([4, 9]), end=np.array([7, 14]))
    assert rows_of(layer) == [[Mark(4, 7)], [], [Mark(0, 5)]]
    assert SHARD.plus("marks", layer).array(MARKS, "end").tolist() == [7, 14]
    assert SHARD.text[9:14] == "three"


def test_columns_cannot_be_changed():
    with pytest.raises(ValueError, match="read-only"):
        Layer.from_rows(MARKS, [[Mark(0, 1)]]).columns["start"][0] = 1


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([Mark(0, 8)], "'end' outside"),
        ([Mark(-1, 3)], "'start' outside"),
        ([Mark(3, 3)], "at or before the start"),
        ([Mark(0, 3), Mark(2, 5)], "before the row above"),
        ([Mark(0, 3, side="top")], "'top'"),
        ([Mark(0.5, 3)], "needs int"),
        ([Mark(0, 3, note=None)], "needs str"),
        ([(0,)], "lacks its column 'end'"),
        (["NN"], r"given 'NN' as a row. Give each row as Mark\(start, end"),
        ([3], "given 3 as a row"),
        ([{"start": 0, "end": 3}], "as a row"),
        ([Mark(0, 3), None], "different shapes"),
        ([(0, 3), (4,)], "different shapes"),
    ],
)
def test_a_bad_layer_fails_at_its_own_door(rows, message):
    with pytest.raises(LayerError, match=message):
        check_layer(MARKS, Layer.from_rows(MARKS, [rows, [], []]), SHARD)


def test_a_long_article_has_one_object_for_each_position_in_all_its_columns():
    class Arc(NamedTuple):
        token: Token
        head: TokenOrNone

    arcs = Schema("arcs", Arc)
    rows = [Arc(token, token - 1) for token in range(70_000)]
    [article] = Shard([plain_article("")], {"arcs": Layer.from_rows(arcs, [rows])})
    found = article.rows(arcs)
    assert found == rows
    assert found[-1].head is found[-2].token

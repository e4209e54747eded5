"""The `parse` annotator."""

from collections.abc import Iterator
from functools import cache

import numpy as np
from pydantic import Field

from ....pipeline.layers import TOKENS, Annotator, Layer, Shard, Strings
from ....pipeline.shipped import resource
from ...common.columns import Integers, changes, is_among
from ...common.hashing import Hashes
from ...common.learning.arrays import load_arrays
from ...common.schemas.parse import PARSE
from ...common.schemas.tags import POS
from ...common.views.sentences import sentence_bounds
from .features import token_features
from .network import Network
from .trees import best_tree, piece_bounds

MODEL = resource("models/parse.npz")
BATCH_TOKENS = 1000


@cache
def shipped_network() -> Network:
    return Network(load_arrays(MODEL))


class Parser(Annotator):
    """Gives each sentence one projective tree of Universal Dependencies."""

    writes = PARSE
    reads = (TOKENS, POS)

    longest_piece: int = Field(100, ge=8, le=1000)
    """A sentence with more tokens than this is parsed in pieces, which are then joined by `parataxis`."""

    def annotate(self, shard: Shard) -> Layer:
        network = shipped_network()
        forms = shard.strings(TOKENS, "form")
        sentences = sentence_bounds(shard)
        pieces = piece_bounds(sentences, forms, self.longest_piece)
        heads, relations = parse_pieces(network, token_features(forms, shard.strings(POS, "tag")), pieces)
        roots = np.flatnonzero(heads == np.arange(len(heads)))
        starts_sentence = is_among(pieces[:-1], sentences)
        first_roots = roots[starts_sentence][np.cumsum(starts_sentence) - 1]
        heads[roots] = np.where(starts_sentence, -1, first_roots)
        relations[roots[~starts_sentence]] = network.relations.index("parataxis")
        return shard.layer(PARSE, head=heads, relation=Strings(relations, network.relations))


def parse_pieces(network: Network, features: Hashes, pieces: Integers) -> tuple[Integers, Integers]:
    """Each token's head and relation. The root of a piece is its own head."""
    heads, relations = np.empty((2, len(features)), np.int64)
    root = network.relations.index("root")
    for tokens, bounds in _batches(pieces):
        states = network.encode(features[tokens], bounds)
        trees = [best_tree(scores) for scores in network.arc_scores(states, bounds)]
        found = np.concatenate(trees) + np.repeat(bounds[:-1], np.diff(bounds))
        scores = network.relation_scores(states, found)
        scores[:, root] = np.where(found == np.arange(len(found)), np.inf, -np.inf)
        heads[tokens], relations[tokens] = tokens[found], scores.argmax(axis=1)
    return heads, relations


def _batches(pieces: Integers) -> Iterator[tuple[Integers, Integers]]:
    """The tokens of some pieces of like length, longest first, and the bounds of the pieces among them."""
    lengths = np.diff(pieces)
    order = np.argsort(-lengths)
    batch_of = np.cumsum(lengths[order]) // BATCH_TOKENS
    for batch in np.split(order, np.flatnonzero(changes(batch_of)))[1:]:
        bounds = np.append(0, np.cumsum(lengths[batch]))
        yield np.arange(bounds[-1]) + np.repeat(pieces[batch] - bounds[:-1], lengths[batch]), bounds

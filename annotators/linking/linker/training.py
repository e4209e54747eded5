"""Trains the linker from keys and predicted layers."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, get_args
from zlib import crc32

import numpy as np

from ....pipeline.errors import InputError
from ....pipeline.layers import Shard
from ...common.schemas.linker import ExtraKind
from ..common import truth
from ..common.candidates import Candidates
from ..common.keys import Key
from ..common.ranking import Array, Weights
from ..common.ranking_training import RIGHT, UNKNOWN, WRONG, Labelled, Learner, fit_ranking
from .forest import Forest, input_matrix
from .model import STYLES, Features, Finalists, Model, finalists
from .pairs import Pairs, read_pairs
from .shortlist import FirstPass
from .templates import BITS, GROUPS, NEW_ENTITY

FOLDS = 3
PASSES, RATE = 3, 0.05
ADAPTING_PASSES, ADAPTING_RATE = 3, 0.012
MOST_TREES, TREE_DEPTH, ROWS_A_TREE = 300, 6, 100
NEW_FEATURES = Features(
    {name: list(group) for name, group in GROUPS.items()}, list(NEW_ENTITY), BITS, [], list(get_args(ExtraKind))
)


class Batch(NamedTuple):
    pairs: Pairs
    labels: Array
    importance: Array
    folds: Array
    """Like `importance`, for each mention."""

    def labelled(self, offsets: Array | None = None) -> Labelled:
        """For a ranker that lacks each fold."""
        weights = self.importance[:, None] * (self.folds[:, None] != np.arange(FOLDS))
        return Labelled(self.pairs.options, self.labels, weights, offsets)


def batch_of(
    shard: Shard, articles: Sequence[Candidates], keys: Sequence[Key], importance: float = 1, by_sentence: bool = False
) -> Batch:
    """A new entity is right where no candidate is. Folds are made of whole texts or, for few keys, of sentences."""
    styles = [STYLES.index(key.corpus if key.coverage.scheme == "other" else key.coverage.scheme) for key in keys]
    pairs = read_pairs(shard, articles, np.array(styles))
    owners, (_, own, other, _) = pairs.mentions.article, pairs.options
    chains, is_anaphor, _ = map(np.concatenate, zip(*map(truth.truth_of, articles, keys), strict=True))
    is_known = is_anaphor[own] & (chains[other] != truth.UNKNOWN)
    labels = np.where(is_known, np.where(chains[own] == chains[other], RIGHT, WRONG), UNKNOWN).astype(np.int8)
    may_have_unmarked = np.array([key.coverage.links_only_pronouns for key in keys])[owners]
    has_antecedent = np.bincount(own, (labels == RIGHT) & (own != other)) > 0
    labels[own == other] = np.where(has_antecedent, WRONG, np.where(is_anaphor & ~may_have_unmarked, RIGHT, UNKNOWN))
    texts = np.array([crc32(key.name.partition("#")[0].encode(errors="replace")) for key in keys])
    folds = pairs.mentions.sentence if by_sentence else texts[owners]
    return Batch(pairs, labels, np.full(len(owners), importance), folds % FOLDS)


def train(batches: Sequence[Batch]) -> Model:
    _require_links(batches)
    rules = {name for batch in batches for name in batch.pairs.rule_names.values()}
    features = replace(NEW_FEATURES, rules=sorted(rules - {""}))
    rankers = fit_ranking(features.templates, [batch.labelled() for batch in batches], PASSES, RATE)
    rounded = list(map(Weights.rounded, rankers))
    inputs, labels, weights = [], [], []
    for batch in batches:
        rows, _, attributes = _held_out_finalists(batch, features, rounded)
        inputs.append(input_matrix(attributes, list(attributes)))
        labels.append(batch.labels[rows])
        weights.append(batch.importance[batch.pairs.options.own[rows]])
    forest = fit_forest(list(attributes), *map(np.concatenate, (inputs, labels, weights)))
    return Model(features, Weights.rounded(rankers.mean(axis=0)), forest)


def adapt(model: Model, batch: Batch) -> Model:
    """Moves the ranker and the correction towards the keys, the further the more there are. The forest stays."""
    _require_links([batch])
    scores = model.ranker.scores(model.templates, batch.pairs.options)
    changes = fit_ranking(model.templates, [batch.labelled(scores)], ADAPTING_PASSES, ADAPTING_RATE)
    chosen = _held_out_finalists(batch, model.features, list(map(model.ranker.plus, changes)))
    change = _fit_correction(chosen.buckets, model.logits(chosen), batch.labels[chosen.rows], model.features.bits)
    correction = model.correction.plus(change) if model.correction else Weights.rounded(change)
    return replace(model, ranker=model.ranker.plus(changes.mean(axis=0)), correction=correction)


def _require_links(batches: Iterable[Batch]) -> None:
    if not any(
        np.any((labels == RIGHT) & (pairs.options.own != pairs.options.other)) for pairs, labels, _, _ in batches
    ):
        raise no_links()


def no_links() -> InputError:
    return InputError("no-links", "The keys have no link to learn from.", "Give keys whose mentions are in chains.")


def _held_out_finalists(batch: Batch, features: Features, rankers: Sequence[Weights]) -> Finalists:
    """The second look must see scores as they are on new text, so each mention's come from the ranker that lacks it."""
    pairs, parts = batch.pairs, []
    folds, scores = batch.folds[pairs.options.own], np.zeros(len(batch.labels))
    for fold, ranker in enumerate(rankers):
        scores[folds == fold] = ranker.scores(features.templates, pairs.options, np.flatnonzero(folds == fold))
    first_pass = FirstPass(len(pairs.mentions))
    listed = first_pass.shortlist(pairs.options, first_pass.choose(pairs, scores))
    for fold, ranker in enumerate(rankers):
        kept = (folds[listed.rows] == fold) & (batch.labels[listed.rows] != UNKNOWN)
        parts.append(finalists(pairs, features, ranker, listed, np.flatnonzero(kept)))
    rows, buckets, attributes = zip(*parts, strict=True)
    joined = {name: np.concatenate([part[name] for part in attributes]) for name in attributes[0]}
    return Finalists(np.concatenate(rows), np.concatenate(buckets), joined)


def _fit_correction(buckets: Array, logits: Array, labels: Array, bits: int) -> Array:
    """Each link against an option with no features: logistic regression, with the logits so far as its offset."""
    learner, random = Learner(bits, 1, ADAPTING_RATE), np.random.default_rng(0)
    for _ in range(ADAPTING_PASSES):
        order = random.permutation(len(labels))
        sides = ((buckets, 0 * buckets), (logits, 0 * logits), (labels, np.where(labels == RIGHT, WRONG, RIGHT)))
        paired = (np.stack([link[order], none[order]], 1).reshape(-1, *link.shape[1:]) for link, none in sides)
        learner.learn(*paired, bounds=2 * np.arange(len(labels) + 1), importance=np.ones((len(labels), 1)))  # type: ignore[misc]
    return learner.weights[0]


def fit_forest(names: Sequence[str], inputs: Array, labels: Array, weights: Array) -> Forest:
    import lightgbm

    settings = {
        "objective": "binary",
        "learning_rate": 0.08,
        "max_depth": TREE_DEPTH,
        "num_leaves": 56,
        "min_data_in_leaf": int(np.clip(len(labels) // 20, 2, 60)),
        "lambda_l2": 10,
        "feature_fraction_bynode": 0.3,
        "max_bin": 127,
        "deterministic": True,
        "force_col_wise": True,
        "num_threads": 1,
        "verbosity": -1,
    }
    data = lightgbm.Dataset(inputs, labels == RIGHT, weight=weights)
    booster = lightgbm.train(settings, data, int(np.clip(len(labels) // ROWS_A_TREE, 60, MOST_TREES)))
    trees, inner = booster.dump_model()["tree_info"], (1 << TREE_DEPTH) - 1
    tested, thresholds = np.zeros((len(trees), inner), np.uint8), np.full((len(trees), inner), np.inf, np.float32)
    forest = Forest(np.array(names), tested, thresholds, np.zeros((len(trees), inner + 1), np.float32))
    for number, tree in enumerate(trees):
        _copy_tree(tree["tree_structure"], forest, number, 0)
    return forest


def _copy_tree(source: Mapping[str, Any], forest: Forest, tree: int, node: int) -> None:
    """An early leaf keeps its infinite threshold, and so leads left to the bottom."""
    inner = forest.tested.shape[1]
    if node >= inner:
        forest.leaves[tree, node - inner] = source["leaf_value"]
    elif "leaf_value" in source:
        _copy_tree(source, forest, tree, 2 * node + 1)
    else:
        forest.tested[tree, node], forest.thresholds[tree, node] = source["split_feature"], source["threshold"]
        _copy_tree(source["left_child"], forest, tree, 2 * node + 1)
        _copy_tree(source["right_child"], forest, tree, 2 * node + 2)

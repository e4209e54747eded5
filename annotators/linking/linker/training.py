"""Trains the linker from keys and predicted layers."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier

from ....pipeline.errors import InputError
from ....pipeline.layers import Shard
from ...common.keys import Key
from ...common.learning.ranking import Array, Weights
from ...common.learning.ranking_training import (
    RIGHT,
    UNKNOWN,
    contests,
    differences,
    fit_change,
    fit_ranking,
    sparse_features,
)
from .features import TEMPLATES
from .forest import Forest, trait_matrix
from .model import Finalists, Model, finalists
from .pairs import SAME_NOUN, Pairs, read_pairs
from .shortlist import shortlist
from .truth import label_options, styles_of

FOLDS = 3
RIVALS, MARGIN, STRENGTH = 30, 9.0, 0.05
ADAPTING_STRENGTH = 0.01
MOST_TREES, TREE_DEPTH, ROWS_A_TREE = 300, 6, 100


def train(shard: Shard, keys: Sequence[Key], importance: Mapping[str, float] = {}) -> Model:
    """`importance` weighs the corpora, by name; the default is 1."""
    pairs, labels = _examples(shard, keys)
    weights = np.array([importance.get(key.corpus, 1.0) for key in keys])[pairs.mentions.article]
    folds = _folds(keys, pairs)
    rankers = _fit_rankers(pairs, labels, weights, folds)
    rows, _, traits = _held_out_finalists(pairs, labels, list(map(Weights.rounded, rankers)), folds)
    forest = fit_forest(traits, labels[rows], weights[pairs.options.own[rows]])
    return Model(Weights.rounded(np.mean(rankers, axis=0)), forest)


def adapt(model: Model, shard: Shard, keys: Sequence[Key]) -> Model:
    """Moves the ranker and the correction towards the keys, the further the more there are. The forest stays."""
    pairs, labels = _examples(shard, keys)
    options, folds = pairs.options, _folds(keys, pairs)
    scores = model.ranker.scores(TEMPLATES, options)
    held = contests(options, labels, scores, RIVALS, 2 * MARGIN)
    changes = []
    for fold in range(FOLDS):
        own = held.where(folds[options.own[held.winners]] != fold)
        margins, features = scores[own.winners] - scores[own.losers], differences(TEMPLATES, options, own)
        changes.append(fit_change(features, np.ones(len(margins)), margins, ADAPTING_STRENGTH, TEMPLATES.bits))
    chosen = _held_out_finalists(pairs, labels, list(map(model.ranker.plus, changes)), folds)
    features, answers = sparse_features(chosen.buckets), labels[chosen.rows]
    change = fit_change(features, answers, model.logits(chosen), ADAPTING_STRENGTH, TEMPLATES.bits)
    correction = model.correction.plus(change) if model.correction else Weights.rounded(change)
    return Model(model.ranker.plus(np.mean(changes, axis=0)), model.forest, correction)


def _examples(shard: Shard, keys: Sequence[Key]) -> tuple[Pairs, Array]:
    pairs = read_pairs(shard, styles_of(keys))
    labels = label_options(shard, keys, pairs) if len(pairs.mentions) else np.zeros(0)
    if not np.any((labels == RIGHT) & (pairs.options.own != pairs.options.other)):
        raise InputError("no-links", "The keys have no link to learn from.", "Give keys whose mentions are in chains.")
    return pairs, labels


def _folds(keys: Sequence[Key], pairs: Pairs) -> Array:
    """Each mention's fold. Two keys of one text share theirs; with very few keys, sentences take their place."""
    numbers = {name: number for number, name in enumerate(dict.fromkeys(key.name for key in keys))}
    if len(numbers) < 2 * FOLDS:
        return pairs.mentions.sentence % FOLDS
    return np.array([numbers[key.name] % FOLDS for key in keys])[pairs.mentions.article]


def _fit_rankers(pairs: Pairs, labels: Array, weights: Array, folds: Array) -> list[Array]:
    """One for each fold, which it has not seen. A first ranker picks the antecedents to learn, and their rivals."""
    options, between = pairs.options, pairs.between
    nearness = 8.0 * (between.match >= SAME_NOUN) + 8 * np.isin(between.rule_chain, (1, 2)) - between.mentions
    first = fit_ranking(TEMPLATES, options, contests(options, labels, nearness, 2), weights, STRENGTH / 3)
    held = contests(options, labels, Weights.rounded(first).scores(TEMPLATES, options), RIVALS, MARGIN)
    held_folds = folds[options.own[held.winners]]
    return [fit_ranking(TEMPLATES, options, held.where(held_folds != fold), weights, STRENGTH) for fold in range(FOLDS)]


def _held_out_finalists(pairs: Pairs, labels: Array, rankers: Sequence[Weights], folds: Array) -> Finalists:
    """The second look must see scores as they are on new text, so each mention's come from the ranker that lacks it."""
    parts = []
    for fold, ranker in enumerate(rankers):
        listed = shortlist(pairs, ranker.scores(TEMPLATES, pairs.options))
        kept = (folds[pairs.options.own[listed.rows]] == fold) & (labels[listed.rows] != UNKNOWN)
        parts.append(finalists(pairs, ranker, listed, np.flatnonzero(kept)))
    rows, buckets, traits = zip(*parts, strict=True)
    joined = {name: np.concatenate([part[name] for part in traits]) for name in traits[0]}
    return Finalists(np.concatenate(rows), np.concatenate(buckets), joined)


def fit_forest(traits: Mapping[str, Array], labels: Array, weights: Array) -> Forest:
    trees = int(np.clip(len(labels) // ROWS_A_TREE, 60, MOST_TREES))
    booster = HistGradientBoostingClassifier(
        learning_rate=0.06,
        max_iter=trees,
        max_depth=TREE_DEPTH,
        max_leaf_nodes=40,
        min_samples_leaf=int(np.clip(len(labels) // 20, 2, 40)),
        l2_regularization=10,
        max_features=0.2,
        early_stopping=False,
        random_state=0,
    ).fit(trait_matrix(traits, list(traits)), labels == RIGHT, weights)
    inner = (1 << TREE_DEPTH) - 1
    tested, thresholds = np.zeros((trees, inner), np.uint8), np.full((trees, inner), np.inf, np.float32)
    forest = Forest(np.array(list(traits)), tested, thresholds, np.zeros((trees, inner + 1), np.float32))
    for tree, [predictor] in enumerate(booster._predictors):  # scikit-learn has no public view of these trees
        _copy_tree(predictor.nodes, 0, forest, tree, 0)
    forest.leaves[0] += booster._baseline_prediction.item()
    return forest


def _copy_tree(nodes: Any, source: int, forest: Forest, tree: int, node: int) -> None:
    """An early leaf keeps its infinite threshold, and so leads left to the bottom."""
    inner, own = forest.tested.shape[1], nodes[source]
    if node >= inner:
        forest.leaves[tree, node - inner] = own["value"]
    elif own["is_leaf"]:
        _copy_tree(nodes, source, forest, tree, 2 * node + 1)
    else:
        forest.tested[tree, node], forest.thresholds[tree, node] = own["feature_idx"], own["num_threshold"]
        _copy_tree(nodes, own["left"], forest, tree, 2 * node + 1)
        _copy_tree(nodes, own["right"], forest, tree, 2 * node + 2)

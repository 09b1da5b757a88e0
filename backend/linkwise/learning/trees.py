"""Fit trees with scikit-learn, and copy them into plain arrays."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.ensemble import (
    BaggingClassifier,
    GradientBoostingClassifier,
    HistGradientBoostingClassifier,
)
from sklearn.tree import DecisionTreeClassifier

from linkwise.arrays.kernel import Bools, Floats, Ints
from linkwise.learning.examples import Examples
from linkwise.learning.splits import SEED
from linkwise.linking.forest import DEEPEST, Forest
from linkwise.linking.model import Trees, feature_matrix

BOOSTED_TREES = 100
# More would fit the gold stories a little better, and every other kind of text far worse.
REFINING_TREES = 60


class Tree(NamedTuple):
    columns: Ints
    thresholds: Floats
    lefts: Ints
    rights: Ints
    is_leaf: Bools
    values: Floats
    depth: int


def c45_like() -> Any:
    """Splits by information gain, as C4.5 does. A smallest leaf stands in for its pruning."""
    return DecisionTreeClassifier(
        criterion="entropy", min_samples_leaf=0.001, max_depth=DEEPEST, random_state=SEED
    )


def bagged_trees(examples: Examples, features: Sequence[str]) -> Trees:
    """The paper's classifier."""
    bagging = BaggingClassifier(c45_like(), n_estimators=10, random_state=SEED)
    bagging.fit(feature_matrix(examples.features, features).T, examples.labels)
    trees = [
        copy_tree(tree.tree_, tree.tree_.value[:, 0, -1] / bagging.n_estimators, columns)
        for tree, columns in zip(bagging.estimators_, bagging.estimators_features_, strict=True)
    ]
    return Trees(features, False, as_forest(trees))


def boosted_trees(examples: Examples, features: Sequence[str]) -> Trees:
    """They minimise log loss, so their scores are probabilities as they stand."""
    boosting = HistGradientBoostingClassifier(
        max_iter=BOOSTED_TREES,
        learning_rate=0.14,
        max_depth=6,
        min_samples_leaf=min(40, len(examples.labels) // 20 + 1),
        l2_regularization=10,
        max_features=0.3,
        early_stopping=False,
        random_state=SEED,
    )
    boosting.fit(feature_matrix(examples.features, features).T, examples.labels)
    # scikit-learn has no public view of these trees; a test holds the copy to its predictions.
    trees = [
        Tree(
            nodes["feature_idx"],
            nodes["num_threshold"],
            nodes["left"],
            nodes["right"],
            nodes["is_leaf"] > 0,
            nodes["value"] + boosting._baseline_prediction.item() / BOOSTED_TREES,
            nodes["depth"].max(),
        )
        for nodes in (predictor.nodes for (predictor,) in boosting._predictors)
    ]
    return Trees(features, True, as_forest(trees))


def refined(start: Trees, examples: Examples) -> Trees:
    """Add trees that correct `start` on a few examples of another kind of text."""
    boosting = GradientBoostingClassifier(
        init=_Start(start),
        n_estimators=REFINING_TREES,
        learning_rate=0.05,
        max_depth=4,
        min_samples_leaf=25,
        subsample=0.7,
        max_features=0.2,
        random_state=SEED,
    )
    boosting.fit(feature_matrix(examples.features, start.features).T, examples.labels)
    columns = np.arange(len(start.features))
    trees = [
        copy_tree(tree.tree_, tree.tree_.value[:, 0, 0] * boosting.learning_rate, columns)
        for (tree,) in boosting.estimators_
    ]
    return replace(start, forest=start.forest + as_forest(trees))


class _Start(BaseEstimator):  # type: ignore[misc]
    """Finished trees, in the form that scikit-learn boosts from."""

    def __init__(self, trees: Trees) -> None:
        self.trees = trees

    def fit(self, matrix: Floats, labels: Bools) -> "_Start":
        return self

    def predict_proba(self, matrix: Floats) -> Floats:
        chances = self.trees.probabilities(dict(zip(self.trees.features, matrix.T, strict=True)))
        return np.column_stack((1 - chances, chances))


def copy_tree(tree: Any, values: Floats, columns: Ints) -> Tree:
    lefts, rights = tree.children_left, tree.children_right
    return Tree(
        columns[tree.feature.clip(0)],
        tree.threshold,
        lefts,
        rights,
        lefts < 0,
        values,
        tree.max_depth,
    )


def as_forest(trees: Sequence[Tree]) -> Forest:
    columns, thresholds, lefts, rights, is_leaf, values = (
        np.concatenate([tree[field] for tree in trees]) for field in range(6)
    )
    sizes = np.array([len(tree.values) for tree in trees])
    roots = sizes.cumsum() - sizes
    children = np.column_stack((lefts, rights)) + roots.repeat(sizes)[:, None]
    children[is_leaf] = is_leaf.nonzero()[0][:, None]
    # Rounded down, a threshold parts 32-bit features exactly as it did.
    rounded = thresholds.astype(np.float32)
    rounded = np.where(rounded > thresholds, np.nextafter(rounded, np.float32(-np.inf)), rounded)
    return Forest(
        roots.astype(np.uint32),
        np.array([tree.depth for tree in trees], np.uint32),
        np.where(is_leaf, 0, columns).astype(np.uint32),
        rounded,
        children.astype(np.uint32),
        values.astype(np.float32),
    )

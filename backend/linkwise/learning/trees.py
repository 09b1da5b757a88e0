"""Grow the trees of a classifier: boosted ones for our method, bagged ones for the paper's."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from operator import add
from typing import Any, NamedTuple

import numpy as np

from linkwise.arrays.kernel import Floats, Ints, kernel
from linkwise.learning.examples import Examples
from linkwise.learning.splits import SEED
from linkwise.linking.forest import (
    DEEPEST,
    WORD_FEATURES,
    WORD_SLOTS,
    Forest,
    Trees,
    feature_matrix,
    logistic,
    no_trees,
)

BINS = 128  # of each feature's values; a tree can only split between them
FEATURES_TRIED = 0.3  # the share of the features that each level of a tree chooses from
WORD_PASSES, WORD_CAUTION = 3, 1.5


class Boosting(NamedTuple):
    trees: int
    depth: int
    learning_rate: float
    smallest_leaf: float  # in examples
    # The L2 penalty. At 10, a leaf of 40 doubtful examples goes half as far as they ask.
    caution: float = 10


FROM_NOTHING = Boosting(trees=60, depth=6, learning_rate=0.22, smallest_leaf=20)


def boosted_trees(examples: Examples, features: Sequence[str]) -> Trees:
    return boost(no_trees(features), examples, FROM_NOTHING)


def boost(
    start: Trees, examples: Examples, settings: Boosting, weights: Floats | None = None
) -> Trees:
    """The trees to add to `start`, which lower its log loss on the examples by Newton's method.

    scikit-learn cannot do this: its boosting takes no label between 0 and 1, and starts from
    given trees only without the penalty.
    """
    if not len(examples.labels):
        return no_trees(start.features)
    matrix, chance = feature_matrix(examples.features, start.features), np.random.default_rng(SEED)
    edges = np.array([_edges(values) for values in matrix])
    bins = np.array([*map(np.searchsorted, edges, matrix)], np.uint8)
    weights = np.ones(len(examples.labels)) if weights is None else weights
    log_odds, trees = start.add_leaves(examples.features), []
    for _ in range(settings.trees):
        chances = logistic(log_odds)
        slopes, curvatures = examples.labels - chances, chances * (1 - chances)
        derivatives = np.column_stack((slopes * weights, curvatures * weights, weights))
        tree, steps = _grow(bins, edges, derivatives, settings, chance)
        trees.append(tree)
        log_odds += steps
    return Trees(start.features, True, reduce(add, trees))


def with_word_weights(trees: Trees, examples: Examples) -> Trees:
    """Weigh each word by what the trees got wrong of it, in a few steps of Newton's method."""
    weights = np.zeros((len(WORD_FEATURES), WORD_SLOTS), np.float32)
    log_odds = trees.add_leaves(examples.features)
    for _ in range(WORD_PASSES):
        for name, of_words in zip(WORD_FEATURES, weights, strict=True):
            slots, chances = examples.features[name].astype(np.int64), logistic(log_odds)
            slopes = np.bincount(slots, examples.labels - chances, WORD_SLOTS)
            curvatures = np.bincount(slots, chances * (1 - chances), WORD_SLOTS)
            steps = (slopes - WORD_CAUTION * of_words) / (curvatures + WORD_CAUTION)
            of_words += steps
            log_odds += steps[slots]
    return replace(trees, word_weights=weights.round(2))


def _edges(values: Floats) -> Floats:
    """The upper edge of each bin, halfway between two values. Spare bins are empty."""
    distinct = np.unique(values)
    quantiles = np.quantile(values, np.arange(BINS - 1) / (BINS - 1), method="lower")
    rows = np.unique(distinct.searchsorted(quantiles))
    rows = rows[rows + 1 < len(distinct)]
    edges = (distinct[rows] + distinct[rows + 1]) / 2
    return np.pad(edges, (0, BINS - len(edges)), constant_values=np.inf)


def _grow(
    bins: Ints, edges: Floats, derivatives: Floats, settings: Boosting, chance: np.random.Generator
) -> tuple[Forest, Floats]:
    """One tree, a level at a time, and what it adds to the log-odds of each example."""
    nodes = np.zeros(bins.shape[1], np.int64)  # each example's, counted within the level
    columns, thresholds = [], []
    for level in range(settings.depth):
        tried = chance.permutation(len(bins))[: int(np.ceil(FEATURES_TRIED * len(bins)))]
        below = _histograms(bins, tried, nodes, 2**level, derivatives).cumsum(axis=2)
        sides = np.array((below, below[:, :, -1:] - below))  # [side, node, column, bin, sum]
        gains = (sides[..., 0] ** 2 / (sides[..., 1] + settings.caution)).sum(axis=0)
        is_allowed = sides[..., 2].min(axis=0) >= settings.smallest_leaf
        is_allowed[..., -1] = True  # which is not to split at all
        places, cuts = np.divmod((gains * is_allowed).reshape(2**level, -1).argmax(axis=1), BINS)
        columns.append(tried[places])
        thresholds.append(edges[tried[places], cuts])
        _descend(bins, tried[places], cuts, nodes)

    leaves = 2**settings.depth
    slopes, curvatures = (np.bincount(nodes, derivatives[:, each], leaves) for each in (0, 1))
    values = settings.learning_rate * slopes / (curvatures + settings.caution)
    lefts = np.append(2 * np.arange(leaves - 1) + 1, np.full(leaves, -1))
    tree = _tree(
        np.concatenate((*columns, np.zeros(leaves))),
        np.concatenate((*thresholds, np.zeros(leaves))),
        np.column_stack((lefts, lefts + 1)),
        np.append(np.zeros(leaves - 1), values),
        settings.depth,
    )
    return tree, values[nodes]


@kernel
def _histograms(bins: Ints, columns: Ints, nodes: Ints, count: int, derivatives: Floats) -> Floats:
    """The sums of the examples' derivatives: [node, column, bin, derivative]."""
    sums = np.zeros((count, len(columns), BINS, 3))
    for place, column in enumerate(columns):
        for example, node in enumerate(nodes):
            for each in range(3):
                sums[node, place, bins[column, example], each] += derivatives[example, each]
    return sums


@kernel
def _descend(bins: Ints, columns: Ints, cuts: Ints, nodes: Ints) -> None:
    for example, node in enumerate(nodes):
        nodes[example] = 2 * node + (bins[columns[node], example] > cuts[node])


def c45_like() -> Any:
    """Splits by information gain, as C4.5 does. A smallest leaf stands in for its pruning."""
    from sklearn.tree import DecisionTreeClassifier  # slow to import, and only for the paper

    return DecisionTreeClassifier(
        criterion="entropy", min_samples_leaf=0.001, max_depth=DEEPEST, random_state=SEED
    )


def bagged_trees(examples: Examples, features: Sequence[str]) -> Trees:
    """The paper's classifier."""
    from sklearn.ensemble import BaggingClassifier

    bagging = BaggingClassifier(c45_like(), n_estimators=10, random_state=SEED)
    bagging.fit(feature_matrix(examples.features, features).T, examples.labels)
    fitted = (each.tree_ for each in bagging.estimators_)
    trees = (
        _tree(
            columns[tree.feature.clip(0)],
            tree.threshold,
            np.column_stack((tree.children_left, tree.children_right)),
            tree.value[:, 0, -1] / bagging.n_estimators,
            tree.max_depth,
        )
        for tree, columns in zip(fitted, bagging.estimators_features_, strict=True)
    )
    return Trees(features, False, reduce(add, trees))


def _tree(columns: Ints, thresholds: Floats, children: Ints, values: Floats, depth: int) -> Forest:
    """A leaf is given as a node whose first child is negative."""
    children = np.where(children[:, :1] < 0, np.arange(len(values))[:, None], children)
    # Rounded down, a threshold parts 32-bit features exactly as it did.
    rounded = thresholds.astype(np.float32)
    rounded = np.where(rounded > thresholds, np.nextafter(rounded, np.float32(-np.inf)), rounded)
    return Forest(
        roots=np.zeros(1, np.uint32),
        depths=np.array([depth], np.uint32),
        columns=columns.astype(np.uint32),
        thresholds=rounded,
        children=children.astype(np.uint32),
        values=values.astype(np.float32),
    )

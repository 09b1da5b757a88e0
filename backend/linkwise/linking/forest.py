"""Classifiers. Trees are plain arrays, so a model file holds no code."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from linkwise.arrays.kernel import Floats, Ints, kernel
from linkwise.arrays.records import Records, as_matrix
from linkwise.errors import LinkwiseError

DEEPEST = 200
MOST_STEPS = 50_000  # of one example through all trees; the package's model takes under 2,000
# These hold the slot that a word's hash falls in. Feedback keeps no words, so it lacks them.
WORD_FEATURES = ("first_word", "last_word", "title_last_word")
WORD_SLOTS = 65_521  # a prime

Columns = dict[str, NDArray[Any]]
Features = Columns | Records  # the pipeline fills records, and training keeps columns


def as_columns(features: Features) -> Columns:
    if isinstance(features, dict):
        return features
    return {name: features[name] for name in features.dtype.names or ()}


def feature_matrix(features: Features, names: Sequence[str]) -> Floats:
    """[feature, example]"""
    try:
        if isinstance(features, dict):
            return np.array([features[name] for name in names], np.float32)
        return as_matrix(features).T.take(_places(features.dtype, tuple(names)), axis=0)
    except KeyError as missing:
        raise LinkwiseError(
            f"The model needs the unknown feature {missing}. Upgrade Linkwise, or train again."
        ) from None


@lru_cache
def _places(record: np.dtype[np.void], names: tuple[str, ...]) -> Ints:
    places = {name: place for place, name in enumerate(record.names or ())}
    return np.array([places[name] for name in names])


class Classifier(Protocol):
    def probabilities(self, features: Features) -> Floats: ...


class Regression(NamedTuple):
    """A logistic regression, for a ranking that has too few features to need trees."""

    intercept: float
    weights: dict[str, float]  # by feature

    def probabilities(self, features: Features) -> Floats:
        evidence = sum(weight * features[name] for name, weight in self.weights.items())
        return logistic(self.intercept + np.asarray(evidence))


def logistic(log_odds: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-log_odds)))


@dataclass(frozen=True)
class Forest:
    """The nodes of all trees in one run. A leaf is its own child, so all walks go full depth."""

    roots: Ints
    depths: Ints
    columns: Ints  # the feature that each node asks about
    thresholds: Floats
    children: Ints  # [node, at most or above the threshold]
    values: Floats

    def __add__(self, other: "Forest") -> "Forest":
        shift = np.uint32(len(self.values))
        moved = replace(other, roots=other.roots + shift, children=other.children + shift)
        pairs = zip(vars(self).values(), vars(moved).values(), strict=True)
        return Forest(*map(np.concatenate, pairs))

    def part(self, trees: slice) -> "Forest":
        """Some of its trees, which are in a row."""
        roots = self.roots[trees]
        bounds = np.append(self.roots, np.uint32(len(self.values)))
        first, end = bounds[list(trees.indices(len(self.roots))[:2])]
        nodes = slice(first, end)
        return Forest(
            roots - first,
            self.depths[trees],
            self.columns[nodes],
            self.thresholds[nodes],
            self.children[nodes] - first,
            self.values[nodes],
        )

    def check(self, width: int) -> None:
        """The kernel does not check bounds, and the arrays may come from a stranger's file."""
        nodes = len(self.values)
        is_sound = (
            self.roots.ndim == 1
            and self.roots.shape == self.depths.shape
            and self.values.shape == self.columns.shape == self.thresholds.shape == (nodes,)
            and self.children.shape == (nodes, 2)
            and all(
                array.dtype == np.uint32 and (array < limit).all()
                for array, limit in (
                    (self.roots, nodes),
                    (self.children, nodes),
                    (self.columns, width),
                    (self.depths, DEEPEST + 1),
                )
            )
            and (self.roots[:-1] < self.roots[1:]).all()
            and self._keeps_to_its_trees()
            and self.depths.sum() + len(self.depths) <= MOST_STEPS
            and self.thresholds.dtype == self.values.dtype == np.float32
            and np.isfinite(self.values).all()
        )
        if not is_sound:
            raise ValueError("its trees are malformed")

    def _keeps_to_its_trees(self) -> bool:
        tree_of_node = self.roots.searchsorted(np.arange(len(self.values)), "right")
        return bool((tree_of_node[self.children] == tree_of_node[:, None]).all())

    def add_leaves(self, matrix: Floats) -> Floats:
        """For each column of a [feature, example] matrix, the sum of the leaves that it reaches."""
        totals, nodes = np.zeros(matrix.shape[1]), np.empty(matrix.shape[1], np.uint32)
        _walk(totals, nodes, matrix, *vars(self).values())
        return totals


@dataclass(frozen=True)
class Trees:
    """Boosted trees add up to log-odds; bagged trees add up to the probability itself.

    A tree cannot tell thousands of words apart, so boosted ones may have a weight for each too.
    """

    features: Sequence[str]
    is_boosted: bool
    forest: Forest
    word_weights: Floats | None = (
        None  # [one of `WORD_FEATURES`, slot]; they go with the first tree
    )

    def __len__(self) -> int:
        return len(self.forest.roots)

    def __getitem__(self, trees: slice) -> "Trees":
        weights = self.word_weights if 0 in range(len(self))[trees] else None
        return replace(self, forest=self.forest.part(trees), word_weights=weights)

    def __add__(self, other: "Trees") -> "Trees":
        """Both in turn. They may ask about different features."""
        names = list(dict.fromkeys([*self.features, *other.features]))
        columns = np.array([names.index(name) for name in other.features], np.uint32)
        moved = replace(other.forest, columns=columns[other.forest.columns])
        weights = (self if len(self) else other).word_weights
        return Trees(names, self.is_boosted, self.forest + moved, weights)

    def add_leaves(self, features: Features) -> Floats:
        total = self.forest.add_leaves(feature_matrix(features, self.features))
        has_words = not isinstance(features, dict) or WORD_FEATURES[0] in features
        if self.word_weights is not None and has_words:
            _add_word_weights(total, self.word_weights, feature_matrix(features, WORD_FEATURES))
        return total

    def check(self) -> None:
        self.forest.check(len(self.features))
        weights = self.word_weights
        if weights is not None and not (
            weights.shape == (len(WORD_FEATURES), WORD_SLOTS)
            and weights.dtype == np.float32
            and np.isfinite(weights).all()
        ):
            raise ValueError("its weights are malformed")

    def probabilities(self, features: Features) -> Floats:
        total = self.add_leaves(features)
        return logistic(total) if self.is_boosted else total.clip(0, 1)


def no_trees(features: Sequence[str] = ("commonness",)) -> Trees:
    """A classifier that has yet to learn, and so gives every example an even chance."""
    none, no_values = np.empty(0, np.uint32), np.empty(0, np.float32)
    return Trees(features, True, Forest(none, none, none, no_values, none.reshape(0, 2), no_values))


@kernel
def _walk(
    totals: Floats,
    nodes: Ints,
    matrix: Floats,
    roots: Ints,
    depths: Ints,
    columns: Ints,
    thresholds: Floats,
    children: Ints,
    values: Floats,
) -> None:
    # All examples take each step together: the processor overlaps their independent walks.
    size = len(totals)
    for tree in range(len(roots)):
        # The first step is the same for all, so that it takes several at once.
        root, is_leaf = roots[tree], depths[tree] == 0
        asked, threshold = matrix[columns[root]], thresholds[root]
        low, high = (root, root) if is_leaf else (children[root, 0], children[root, 1])
        for example in range(size):
            nodes[example] = high if asked[example] > threshold else low
        for _ in range(1, depths[tree]):
            for example in range(size):
                node = nodes[example]
                is_above = matrix[columns[node], example] > thresholds[node]
                nodes[example] = children[node, np.uint32(is_above)]
        for example in range(size):
            totals[example] += values[nodes[example]]


@kernel
def _add_word_weights(totals: Floats, weights: Floats, slots: Floats) -> None:
    for word in range(len(weights)):
        for example in range(len(totals)):
            totals[example] += weights[
                word, np.uint64(slots[word, example]) % np.uint64(WORD_SLOTS)
            ]

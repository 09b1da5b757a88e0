"""A few small trees that move a classifier towards some judgments, and as little as they can."""

from dataclasses import replace

import numpy as np
from scipy.special import expit
from sklearn.tree import DecisionTreeRegressor

from linkwise.learning.cases import Cases
from linkwise.learning.splits import SEED
from linkwise.learning.trees import as_forest, copy_tree
from linkwise.linking.model import Trees, feature_matrix

TREES, DEPTH, LEARNING_RATE = 24, 3, 0.3
SMALLEST_LEAF = 0.04  # as a share of all weight
# The L2 penalty on a leaf. One with 40 doubtful cases goes half as far as they would have it go.
CAUTION = 10


def corrected(start: Trees, cases: Cases) -> Trees:
    """Newton boosting from `start`, which scikit-learn offers only without the penalty.

    An unjudged case asks for the score that it has. Together those weigh no more than the judged.
    """
    is_judged = cases.is_judged
    if not is_judged.any():
        return start
    matrix = feature_matrix(cases.features, start.features)
    before = start.forest.add_leaves(matrix)
    targets = np.where(is_judged, cases.labels, expit(before))
    weights = np.where(is_judged, 1, is_judged.sum() / max(is_judged.sum(), (~is_judged).sum()))

    trees, shifts = [], np.zeros(len(before))
    for number in range(TREES):
        chances = expit(before + shifts)
        learner = DecisionTreeRegressor(
            max_depth=DEPTH,
            min_weight_fraction_leaf=SMALLEST_LEAF,
            max_features=0.3,
            random_state=SEED + number,
        ).fit(matrix.T, targets - chances, weights)
        leaves, nodes = learner.apply(matrix.T), learner.tree_.node_count
        slopes = np.bincount(leaves, weights * (targets - chances), nodes)
        curvatures = np.bincount(leaves, weights * chances * (1 - chances), nodes)
        values = LEARNING_RATE * slopes / (curvatures + CAUTION)
        shifts += values[leaves]
        trees.append(copy_tree(learner.tree_, values, np.arange(len(matrix))))

    # Verdicts that are all alike tell which cases are worse than others, but not how many are bad.
    # So the typical unjudged case keeps its score.
    if len(set(cases.labels[is_judged])) == 1 and not is_judged.all():
        trees[0] = trees[0]._replace(values=trees[0].values - np.median(shifts[~is_judged]))
    return replace(start, forest=start.forest + as_forest(trees))

"""The four classifiers that the paper compares."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import LinearSVC

from linkwise.arrays.kernel import Floats
from linkwise.learning.examples import Examples
from linkwise.learning.splits import SEED
from linkwise.learning.trees import bagged_trees, boosted_trees, c45_like
from linkwise.linking.forest import Classifier, Features, feature_matrix, logistic


class Estimator:
    """Any of scikit-learn's classifiers, in the place of a model's trees."""

    def __init__(
        self, make: Callable[[], Any], examples: Examples, features: Sequence[str]
    ) -> None:
        self.features = features
        self._fitted = make().fit(feature_matrix(examples.features, features).T, examples.labels)

    def probabilities(self, features: Features) -> Floats:
        matrix = feature_matrix(features, self.features).T
        if hasattr(self._fitted, "predict_proba"):
            return np.asarray(self._fitted.predict_proba(matrix)[:, 1])
        return logistic(self._fitted.decision_function(matrix))


def _linear_svm() -> Any:
    return make_pipeline(StandardScaler(), LinearSVC(random_state=SEED))


CLASSIFIERS: dict[str, Callable[[Examples, Sequence[str]], Classifier]] = {
    "Naive Bayes": partial(Estimator, GaussianNB),
    "C4.5-like tree": partial(Estimator, c45_like),
    "Support vector machine": partial(Estimator, _linear_svm),
    "Bagged trees": bagged_trees,
    "Boosted trees": boosted_trees,
}

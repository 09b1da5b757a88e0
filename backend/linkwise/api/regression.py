"""A logistic regression, for a ranking that has too few features to need trees."""

from typing import NamedTuple

import numpy as np

from linkwise.arrays.kernel import Floats
from linkwise.linking.model import Features


class Regression(NamedTuple):
    intercept: float
    weights: dict[str, float]  # by feature

    def probabilities(self, features: Features) -> Floats:
        evidence = sum(weight * features[name] for name, weight in self.weights.items())
        return np.asarray(1 / (1 + np.exp(-self.intercept - evidence)))

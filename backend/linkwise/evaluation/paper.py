"""The experiments of Milne and Witten's sections 3 and 4, on any knowledge base."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from linkwise.arrays.kernel import Bools
from linkwise.evaluation.classifiers import CLASSIFIERS
from linkwise.evaluation.metrics import Scores
from linkwise.evaluation.spans import find_choices
from linkwise.knowledge.base import KnowledgeBase
from linkwise.learning.examples import Examples, Labelled, enough, sense_examples, topic_examples
from linkwise.learning.splits import SEED, checked_split
from linkwise.learning.train import Recipe
from linkwise.linking.disambiguate import preferences
from linkwise.linking.forest import Classifier
from linkwise.linking.model import Scorer

VALID = 0.5  # "a higher probability of being valid than not"
COMMONNESS_SWEEP = (0.0, 0.01, 0.02, 0.04, 0.06, 0.1, 0.15, 0.2)
LINK_PROBABILITY_SWEEP = (0.01, 0.02, 0.04, 0.065, 0.1, 0.15, 0.2, 0.3)


class Experiments:
    """Each article is read with its own links taken out of the statistics."""

    def __init__(self, knowledge: KnowledgeBase, recipe: Recipe) -> None:
        split = checked_split(knowledge)
        self.note, self._recipe, self.method = split.note, recipe, recipe.method
        self._training, self._configuration, self._test = (
            [Labelled.of_article(knowledge, article) for article in articles]
            for articles in (split.training, split.configuration, split.test)
        )

    def table_1(self) -> dict[str, Scores]:
        """Classifiers for disambiguation, on the configuration articles."""
        choices = find_choices(self._configuration, self.method)
        return {
            name: choices.score(
                fit(self._senses, self._recipe.sense_features).probabilities(
                    choices.senses.features
                )
                > VALID
            )
            for name, fit in CLASSIFIERS.items()
        }

    def table_2(self) -> dict[str, Scores]:
        """Disambiguation algorithms, on the test articles."""
        choices = find_choices(self._test, self.method)
        features = choices.senses.features
        validity = self._disambiguator.probabilities(features)
        rankings = {
            "Random sense": np.random.default_rng(SEED).random(len(validity)),
            "Commonest sense": features["commonness"],
            "Medelyan's heuristic": features["medelyan"],
            "Most valid sense": preferences(self.method, validity, features["commonness"]),
        }
        chosen = {name: choices.best(ranking) for name, ranking in rankings.items()}
        return {
            name: choices.score(rows)
            for name, rows in (chosen | {"All valid senses": validity > VALID}).items()
        }

    def table_3(self) -> dict[str, Scores]:
        """Classifiers for link detection, on the configuration articles."""
        found = topic_examples(self._configuration, Scorer(self.method, self._disambiguator))
        return {
            name: _score(
                self._configuration,
                found,
                fit(self._topics, self._recipe.topic_features).probabilities(found.features)
                > VALID,
            )
            for name, fit in CLASSIFIERS.items()
        }

    def table_4(self) -> dict[str, Scores]:
        """Link probability alone against the learned detector, on the test articles."""
        tuning, found = (
            topic_examples(texts, Scorer(self.method, self._disambiguator))
            for texts in (self._configuration, self._test)
        )
        rankings = {
            "Link probability alone": lambda features: features["link_probability_maximum"],
            "Learned detector": self._detector.probabilities,
        }
        rows = {}
        for name, rank in rankings.items():
            scores = rank(tuning.features)
            _, best = max(
                (_score(self._configuration, tuning, scores >= threshold).f1.value, threshold)
                for threshold in np.arange(1, 40) / 50
            )
            rows[f"{name}, from {best:.2f}"] = _score(
                self._test, found, rank(found.features) >= best
            )
        return rows

    def figure_3(self) -> dict[float, Scores]:
        """Disambiguation against the least commonness of a sense, on the configuration articles."""
        curve = {}
        for least in COMMONNESS_SWEEP:
            choices = find_choices(self._configuration, replace(self.method, min_commonness=least))
            curve[least] = choices.score(
                self._disambiguator.probabilities(choices.senses.features) > VALID
            )
        return curve

    def figure_5(self) -> dict[float, Scores]:
        """Detection against the least link probability, on the configuration articles."""
        curve = {}
        for least in LINK_PROBABILITY_SWEEP:
            method = replace(self.method, min_link_probability=least)
            found = topic_examples(self._configuration, Scorer(method, self._disambiguator))
            curve[least] = _score(
                self._configuration, found, self._detector.probabilities(found.features) > VALID
            )
        return curve

    @cached_property
    def _senses(self) -> Examples:
        return enough(sense_examples(self._training, Scorer(self.method)), "ambiguous links")

    @cached_property
    def _disambiguator(self) -> Classifier:
        return self._recipe.fit(self._senses, self._recipe.sense_features)

    @cached_property
    def _topics(self) -> Examples:
        return enough(
            topic_examples(self._training, Scorer(self.method, self._disambiguator)), "topics"
        )

    @cached_property
    def _detector(self) -> Classifier:
        return self._recipe.fit(self._topics, self._recipe.topic_features)


def _score(texts: Sequence[Labelled], found: Examples, is_chosen: Bools) -> Scores:
    owners, topics = found.texts[is_chosen], found.topics[is_chosen]
    return Scores.of_sets(
        (set(topics[owners == number].tolist()), text.topics) for number, text in enumerate(texts)
    )

"""Refine a model on stories whose links people chose."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from linkwise.arrays.kernel import Bools, Floats, Ints
from linkwise.knowledge.base import KnowledgeBase
from linkwise.learning.examples import Examples, Labelled, enough, join, topic_examples
from linkwise.learning.gold import Story, fingerprint
from linkwise.learning.trees import refined
from linkwise.linking.model import Model

THRESHOLD_FOLDS = 3
EXCERPTS = 2  # of each story
# Each density maximises an F-measure, which weighs recall this many times as much as precision.
RECALL_WEIGHTS = {"fewer": 0.5, "normal": 0.9, "more": 1.5}


class GoldExamples(NamedTuple):
    whole: Examples
    excerpts: Examples
    wanted: Ints  # each story's topics, with those that no example stands for

    @classmethod
    def of(cls, texts: Sequence[Labelled], model: Model) -> "GoldExamples":
        whole, *excerpts = (
            topic_examples(versions, model.method, model.disambiguator)
            for versions in (
                texts,
                *([text.excerpt(seed) for text in texts] for seed in range(EXCERPTS)),
            )
        )
        return cls(whole, join(excerpts), np.array([len(text.topics) for text in texts]))

    def from_stories(self, is_used: Bools) -> Examples:
        parts = (part.select(is_used[part.texts]) for part in (self.whole, self.excerpts))
        return enough(join(parts), "labelled stories")


def train_on_gold(
    knowledge: KnowledgeBase, model: Model, stories: Sequence[Story], source: str
) -> Model:
    examples = GoldExamples.of([Labelled.of_story(knowledge, story) for story in stories], model)
    gold = sorted(fingerprint(story.text) for story in stories)
    # Trees from earlier stories stay, unless all of those are to be learned again.
    is_again = set(model.gold) <= set(gold)
    start = replace(
        model,
        origin=f"{model.origin}, then on {len(stories):,} stories of {source}",
        detector_before_gold=model.detector_before_gold if is_again else model.detector,
        gold=gold,
    )
    return refine(start, examples, np.ones(len(stories), bool))


def refine(model: Model, examples: GoldExamples, is_used: Bools) -> Model:
    """Learn from some stories. Thresholds come from scores that each got while it was left out."""
    start, whole = model.detector_before_gold, examples.whole
    folds = is_used.cumsum() % THRESHOLD_FOLDS
    scores = np.zeros(len(whole.labels))
    for fold in range(THRESHOLD_FOLDS):
        detector = refined(start, examples.from_stories(is_used & (folds != fold)))
        rows = (is_used & (folds == fold))[whole.texts]
        scores[rows] = detector.probabilities(whole.select(rows).features)
    thresholds = {
        density: best_threshold(scores, whole.labels, examples.wanted[is_used].sum(), weight)
        for density, weight in RECALL_WEIGHTS.items()
    }
    return replace(
        model, detector=refined(start, examples.from_stories(is_used)), thresholds=thresholds
    )


def best_threshold(scores: Floats, labels: Bools, wanted: int, recall_weight: float) -> float:
    thresholds = np.arange(2, 96) / 100
    is_chosen = scores >= thresholds[:, None]
    measures = (is_chosen & labels).sum(axis=1) / (
        recall_weight**2 * wanted + is_chosen.sum(axis=1)
    )
    # The curve is flat near its top, so the middle of that is steadier than the very highest point.
    return round(float(np.median(thresholds[measures >= 0.995 * measures.max()])), 2)

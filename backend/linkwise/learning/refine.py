"""Refine one taste of a model on gold stories."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from linkwise.arrays.kernel import Bools, Floats, Ints
from linkwise.knowledge.base import KnowledgeBase
from linkwise.learning.examples import NO, YES, Examples, Labelled, join, topic_examples
from linkwise.learning.gold import Story, fingerprint
from linkwise.learning.trees import Boosting, boost, with_word_weights
from linkwise.linking.forest import Trees, no_trees
from linkwise.linking.model import USUAL_THRESHOLDS, Detector, Model, Taste

# More trees would fit the gold stories a little better, and every other kind of text far worse.
REFINING = Boosting(trees=60, depth=4, learning_rate=0.1, smallest_leaf=25)
FROM_GOLD_ALONE = Boosting(trees=160, depth=4, learning_rate=0.14, smallest_leaf=20)
THRESHOLD_FOLDS = 3
STORIES_FOR_THRESHOLDS = 20  # fewer would give them by chance, so the old ones stay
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
            topic_examples(versions, model.scorer("editors"))
            for versions in (
                texts,
                *([text.excerpt(seed) for text in texts] for seed in range(EXCERPTS)),
            )
        )
        return cls(whole, join(excerpts), np.array([len(text.topics) for text in texts]))

    def from_stories(self, is_used: Bools) -> Examples:
        return join(part.select(is_used[part.texts]) for part in (self.whole, self.excerpts))


def train_on_gold(
    knowledge: KnowledgeBase, model: Model, stories: Sequence[Story], source: str, taste: Taste
) -> Model:
    examples = GoldExamples.of([Labelled.of_story(knowledge, story) for story in stories], model)
    detector, gold = model.detector(taste), sorted(fingerprint(story.text) for story in stories)
    # Trees from earlier stories stay, unless all of those are to be learned again.
    kept = detector.before_gold if set(detector.gold) <= set(gold) else detector.trees
    detector = replace(detector, gold=gold, trees_before_gold=len(kept))
    return replace(
        model.with_detector(taste, refine(detector, examples, np.ones(len(stories), bool))),
        origin=f"{model.origin}, then on {len(stories):,} stories of {source}",
    )


def with_untrained_readers(model: Model) -> Model:
    """How the package's `readers` starts: it has little in common with `editors`."""
    untrained = no_trees(model.detector("editors").trees.features)
    return model.with_detector("readers", Detector(untrained, USUAL_THRESHOLDS))


def refine(detector: Detector, examples: GoldExamples, is_used: Bools) -> Detector:
    """Learn from some stories. Thresholds come from scores that each got while it was left out."""
    start, whole = detector.before_gold, examples.whole
    trees = learn(start, examples, is_used)
    refined = replace(detector, trees=trees, corrections=0)
    if len(np.unique(whole.texts[is_used[whole.texts]])) < STORIES_FOR_THRESHOLDS:
        return refined

    folds = is_used.cumsum() % THRESHOLD_FOLDS
    scores = np.zeros(len(whole.labels))
    for fold in range(THRESHOLD_FOLDS):
        trees = learn(start, examples, is_used & (folds != fold))
        rows = (is_used & (folds == fold))[whole.texts]
        scores[rows] = trees.probabilities(whole.select(rows).features)
    thresholds = {
        density: best_threshold(scores, whole.labels, examples.wanted[is_used].sum(), weight)
        for density, weight in RECALL_WEIGHTS.items()
    }
    return replace(refined, thresholds=thresholds)


def learn(start: Trees, examples: GoldExamples, is_used: Bools) -> Trees:
    used = examples.from_stories(is_used)
    if len(start) or not len(used.labels):
        return start + boost(start, used, REFINING)
    whole = examples.whole.select(is_used[examples.whole.texts])
    return with_word_weights(boost(start, used, FROM_GOLD_ALONE), whole)


def best_threshold(scores: Floats, labels: Floats, wanted: int, recall_weight: float) -> float:
    """A topic that is only fine counts for precision, but not for recall."""
    thresholds = np.arange(2, 96) / 100
    is_chosen = scores >= thresholds[:, None]
    precision = (is_chosen & (labels > NO)).sum(axis=1) / np.maximum(is_chosen.sum(axis=1), 1)
    recall = (is_chosen & (labels == YES)).sum(axis=1) / max(wanted, 1)
    measures = precision * recall / (recall_weight**2 * precision + recall + 1e-9)
    # The curve is flat near its top, so the middle of that is steadier than the very highest point.
    return round(float(np.median(thresholds[measures >= 0.995 * measures.max()])), 2)

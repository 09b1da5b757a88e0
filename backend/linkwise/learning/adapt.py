"""Adapt a model to people's judgments, as far as held-out ones show that it helps."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from linkwise.errors import LinkwiseError
from linkwise.learning.examples import UNJUDGED, Examples, TooFewExamplesError, join
from linkwise.learning.judged import Judged
from linkwise.learning.outcome import Outcome
from linkwise.learning.trees import Boosting, boost
from linkwise.linking.forest import Trees, no_trees
from linkwise.linking.model import Model, Taste
from linkwise.system.progress import Report, silent

FOLDS = 5
FEWEST_JUDGMENTS = 10
MANY_JUDGMENTS = 5000  # from here, one fold is test enough
CORRECTING = Boosting(trees=24, depth=3, learning_rate=0.3, smallest_leaf=0)
SMALLEST_LEAF = 0.04  # as a share of all weight


class Adaptation(NamedTuple):
    model: Model | None  # None if the one in use should stay
    fault: str | None  # and then why
    before: Outcome
    after: Outcome
    judgments: int
    folds: int  # that were held out in turn


def adapt(
    start: Model,
    in_use: Model,
    judged: Sequence[Judged],
    source: str,
    tastes: Sequence[Taste] = ("news", "readers"),
    report: Report = silent,
) -> Adaptation:
    """`start` is the model in use without what earlier judgments taught it.

    All `tastes` learn. The first that makes many of the judged links is tested.
    """
    judged = [each for each in judged if each.verdicts]
    judgments = sum(len(each.verdicts) for each in judged)
    _check(start, judged, judgments)
    splits = _splits(judged)[: 1 if judgments >= MANY_JUDGMENTS else FOLDS]
    made = [
        sum((each.links(start, taste) != UNJUDGED).sum() for each in judged) for taste in tastes
    ]
    tested = next(
        taste for taste, count in zip(tastes, made, strict=True) if count >= max(made) / 2
    )

    def test(models: Sequence[Model]) -> Outcome:
        pairs = zip(splits, models, strict=True)
        tests = ((each, model) for (_, held), model in pairs for each in held)
        return Outcome.of(tests, start, tested)

    # A stage is kept only if it helps, so that noise in one does not cost the other's gain.
    model, models = start, [start] * len(splits)
    best = tried = test(models)
    steps: dict[str, Callable[[Model, Sequence[Judged]], Model]] = {
        "Learning targets": _learn_targets,
        "Learning worth": partial(_learn_worth, tastes),
    }
    for stage, step in steps.items():
        trials = []
        for each, (taught, _) in zip(models, splits, strict=True):
            trials.append(step(each, taught))
            report(stage, len(trials), len(splits))
        if (tried := test(trials)).beats(best):
            model, models, best = step(model, judged), trials, tried

    # The model in use cannot be tested on what it learned from, so there `start` stands for it.
    seen = set(in_use.judged)
    before = Outcome.of(
        ((each, start if each.mark in seen else in_use) for _, held in splits for each in held),
        start,
        tested,
    )
    after = tried if model is start else best
    fault = after.fault(before) or ("is no better" if model is start else None)
    adapted = replace(
        model,
        origin=f"{start.origin}, then on {judgments:,} judgments of {source}",
        judged=sorted({each.mark for each in judged}),
    )
    return Adaptation(None if fault else adapted, fault, before, after, judgments, len(splits))


def corrections(start: Trees, examples: Examples) -> Trees:
    """A few small trees that move `start` towards some judgments, and as little as they can.

    An unjudged example asks for the score that it has. All those weigh at most what the judged do.
    """
    is_judged = examples.is_judged
    if not is_judged.any():
        return no_trees(start.features)
    targets = np.where(is_judged, examples.labels, start.probabilities(examples.features))
    weights = np.where(is_judged, 1, is_judged.sum() / max(is_judged.sum(), (~is_judged).sum()))
    settings = CORRECTING._replace(smallest_leaf=SMALLEST_LEAF * weights.sum())
    trees = boost(start, examples._replace(labels=targets), settings, weights)

    # Verdicts that are all alike tell which examples are worse than others, but not how many are
    # bad. So the typical unjudged example keeps its score.
    if len(set(examples.labels[is_judged])) == 1 and not is_judged.all():
        shift = np.median(trees.add_leaves(examples.select(~is_judged).features))
        trees.forest.values[:] -= shift / len(trees)
    return trees


def _learn_targets(model: Model, judged: Sequence[Judged]) -> Model:
    trees, senses = model.disambiguator, join(each.senses for each in judged)
    return replace(model, disambiguator=trees + corrections(trees, senses))


def _learn_worth(tastes: Sequence[Taste], model: Model, judged: Sequence[Judged]) -> Model:
    topics = join(each.topics(model) for each in judged)
    for taste, detector in {taste: model.detector(taste) for taste in tastes}.items():
        model = model.with_detector(taste, detector.corrected(corrections(detector.trees, topics)))
    return model


def _splits(judged: Sequence[Judged]) -> list[tuple[list[Judged], list[Judged]]]:
    """For each fold, those to learn from and those held out."""
    groups = sorted({each.group for each in judged})
    fold_of = {group: place % FOLDS for place, group in enumerate(groups)}
    return [
        (
            [each for each in judged if fold_of[each.group] != fold],
            [each for each in judged if fold_of[each.group] == fold],
        )
        for fold in range(min(FOLDS, len(groups)))
    ]


def _check(start: Model, judged: Sequence[Judged], judgments: int) -> None:
    if not (start.disambiguator.is_boosted and start.detector().trees.is_boosted):
        raise LinkwiseError(
            "The paper's method learns from Wikipedia alone. Run `linkwise train` first."
        )
    groups = len({each.group for each in judged})
    if judgments < FEWEST_JUDGMENTS or groups < 2:
        raise TooFewExamplesError(
            f"There are too few judgments to learn from and test on: {judgments}, on {groups} "
            f"documents or rejected topics. It takes {FEWEST_JUDGMENTS}, on at least 2."
        )

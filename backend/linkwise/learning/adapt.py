"""Adapt a model to people's judgments, as far as held-out ones show that it helps."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from linkwise.errors import LinkwiseError
from linkwise.learning.cases import Cases
from linkwise.learning.corrections import corrected
from linkwise.learning.examples import TooFewExamplesError
from linkwise.learning.lessons import Lesson
from linkwise.learning.outcome import Outcome
from linkwise.linking.model import Model
from linkwise.system.progress import Report, silent

FOLDS = 5
FEWEST_JUDGMENTS = 10
MANY_JUDGMENTS = 5000  # from here, one fold is test enough


class Adaptation(NamedTuple):
    model: Model | None  # None if the one in use should stay
    fault: str | None  # and then why
    before: Outcome
    after: Outcome
    judgments: int
    folds: int  # that were held out in turn


def adapt(
    start: Model, in_use: Model, lessons: Sequence[Lesson], source: str, report: Report = silent
) -> Adaptation:
    """`start` is the model in use without what earlier judgments taught it."""
    lessons = [lesson for lesson in lessons if lesson.verdicts]
    judgments = sum(len(lesson.verdicts) for lesson in lessons)
    _check(start, lessons, judgments)
    splits = _splits(lessons)[: 1 if judgments >= MANY_JUDGMENTS else FOLDS]

    def test(models: Sequence[Model]) -> Outcome:
        pairs = zip(splits, models, strict=True)
        return Outcome.of(((each, model) for (_, held), model in pairs for each in held), start)

    # A stage is kept only if it helps, so that noise in one does not cost the other's gain.
    model, models = start, [start] * len(splits)
    best = tried = test(models)
    for stage, step in (("Learning targets", _learn_targets), ("Learning worth", _learn_worth)):
        trials = []
        for each, (taught, _) in zip(models, splits, strict=True):
            trials.append(step(each, taught))
            report(stage, len(trials), len(splits))
        if (tried := test(trials)).beats(best):
            model, models, best = step(model, lessons), trials, tried

    # The model in use cannot be tested on what it learned from, so there `start` stands for it.
    seen = set(in_use.gold)
    before = Outcome.of(
        ((each, start if each.mark in seen else in_use) for _, held in splits for each in held),
        start,
    )
    after = tried if model is start else best
    fault = after.fault(before) or ("is no better" if model is start else None)
    adapted = replace(
        model,
        origin=f"{start.origin}, then on {judgments:,} judgments of {source}",
        gold=[*start.gold, *sorted({lesson.mark for lesson in lessons})],
    )
    return Adaptation(None if fault else adapted, fault, before, after, judgments, len(splits))


def _learn_targets(model: Model, lessons: Sequence[Lesson]) -> Model:
    senses = Cases.join(lesson.senses for lesson in lessons)
    return replace(model, disambiguator=corrected(model.disambiguator, senses))


def _learn_worth(model: Model, lessons: Sequence[Lesson]) -> Model:
    topics = Cases.join(lesson.topics(model) for lesson in lessons)
    return replace(model, detector=corrected(model.detector, topics))


def _splits(lessons: Sequence[Lesson]) -> list[tuple[list[Lesson], list[Lesson]]]:
    """For each fold, the lessons to learn from and those held out."""
    groups = sorted({lesson.group for lesson in lessons})
    fold_of = {group: place % FOLDS for place, group in enumerate(groups)}
    return [
        (
            [lesson for lesson in lessons if fold_of[lesson.group] != fold],
            [lesson for lesson in lessons if fold_of[lesson.group] == fold],
        )
        for fold in range(min(FOLDS, len(groups)))
    ]


def _check(start: Model, lessons: Sequence[Lesson], judgments: int) -> None:
    if not (start.disambiguator.is_boosted and start.detector.is_boosted):
        raise LinkwiseError(
            "The paper's method learns from Wikipedia alone. Run `linkwise train` first."
        )
    groups = len({lesson.group for lesson in lessons})
    if judgments < FEWEST_JUDGMENTS or groups < 2:
        raise TooFewExamplesError(
            f"There are too few judgments to learn from and test on: {judgments}, on {groups} "
            f"documents or rejected topics. It takes {FEWEST_JUDGMENTS}, on at least 2."
        )

"""Topic-level quality: the set of topics linked in each text, against the set that was wanted."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from linkwise.arrays.kernel import Ints
from linkwise.evaluation.metrics import Figure, Scores, ratio
from linkwise.learning.examples import Labelled
from linkwise.learning.gold import Grade, fingerprint
from linkwise.learning.refine import GoldExamples, refine
from linkwise.linking import pipeline
from linkwise.linking.model import Model, Taste
from linkwise.linking.place import choose

FOLDS = 5


class TopicReport(NamedTuple):
    scores: Scores
    # These two are of graded stories.
    obvious: Figure  # the share of links that everyone knows
    recall_by_kind: dict[str, Figure]


def score_topics(
    texts: Sequence[Labelled],
    models: Sequence[Model],
    taste: Taste = "news",
    density: str = "normal",
    threshold: float | None = None,
) -> TopicReport:
    """Link each text with its own model, exactly as `Linker.annotate` does."""
    kinds = sorted(
        {link.kind for text in texts if text.grades for link in text.grades.links} - {""}
    )
    counts = []
    for text, model in zip(texts, models, strict=True):
        least = model.detector(taste).thresholds[density] if threshold is None else threshold
        proposals = pipeline.score(text.statistics, model.scorer(taste), text.text).proposals
        topics = choose(proposals, least, [text.own_topic])["topic"]
        counts.append(_count(text, topics, kinds))
    correct, predicted, obvious, found, wanted, *by_kind = np.array(counts).T
    recalls = dict(zip(kinds, map(ratio, by_kind[::2], by_kind[1::2]), strict=True))
    return TopicReport(
        Scores(correct, predicted, found, wanted), ratio(obvious, predicted), recalls
    )


def _count(text: Labelled, topics: Ints, kinds: Sequence[str]) -> list[int]:
    """Correct, predicted and obvious links. Then topics found and wanted, in all and by kind."""
    if not text.grades:
        correct = int(text.labels(topics).sum())
        return [correct, len(topics), 0, correct, len(text.topics), *[0, 0] * len(kinds)]
    links = [link for link in text.grades.find(topics) if link]
    obvious = sum(link.grade == Grade.OBVIOUS for link in links)
    counts = [len(links) - obvious, len(topics), obvious]
    wanted = [link for link in text.grades.links if link.grade == Grade.WANTED]
    for part in (wanted, *([link for link in wanted if link.kind == kind] for kind in kinds)):
        counts += [sum(link in links for link in part), len(part)]
    return counts


def seen_in_training(model: Model, taste: Taste, texts: Iterable[str]) -> int:
    """How many of them were among the gold stories of that taste."""
    gold = set(model.detector(taste).gold)
    return sum(fingerprint(text) in gold for text in texts)


def cross_validated(
    model: Model, taste: Taste, texts: Sequence[Labelled], taught_on: Sequence[Labelled] = ()
) -> list[Model]:
    """For each text, the model as it would be had its fold not been among the gold stories.

    A text that is new to the model gets the model itself. Thresholds are chosen inside each fold.
    `taught_on` holds the same stories as read with another knowledge base, to learn with that one
    and be tested with this.
    """
    examples = GoldExamples.of(taught_on or texts, model)
    folds = np.arange(len(texts)) % FOLDS
    detectors = [refine(model.detector(taste), examples, folds != fold) for fold in range(FOLDS)]
    gold = set(model.detector(taste).gold)
    return [
        model
        if gold and fingerprint(text.text) not in gold
        else model.with_detector(taste, detectors[fold])
        for text, fold in zip(texts, folds, strict=True)
    ]

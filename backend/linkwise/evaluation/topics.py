"""Topic-level quality: the set of topics linked in each text, against the set that was wanted."""

from collections.abc import Iterable, Sequence

import numpy as np

from linkwise.evaluation.metrics import Scores
from linkwise.learning.examples import Labelled
from linkwise.learning.gold import fingerprint
from linkwise.learning.refine import GoldExamples, refine
from linkwise.linking import pipeline
from linkwise.linking.model import Model

FOLDS = 5


def score_topics(
    texts: Sequence[Labelled],
    models: Sequence[Model],
    density: str = "normal",
    threshold: float | None = None,
) -> Scores:
    """Link each text with its own model, exactly as `Linker.annotate` does."""
    return Scores.of_sets(
        (
            linked_topics(
                text, model, model.thresholds[density] if threshold is None else threshold
            ),
            text.topics,
        )
        for text, model in zip(texts, models, strict=True)
    )


def linked_topics(text: Labelled, model: Model, threshold: float) -> set[int]:
    proposals = pipeline.detect(
        pipeline.read(text.read(model.method), model.disambiguator), model.detector
    )
    return set(pipeline.choose(proposals, threshold).topics.tolist()) - {text.own_topic}


def seen_in_training(model: Model, texts: Iterable[str]) -> int:
    """How many of them were among the model's gold stories."""
    gold = set(model.gold)
    return sum(fingerprint(text) in gold for text in texts)


def cross_validated(
    model: Model, texts: Sequence[Labelled], taught_on: Sequence[Labelled] = ()
) -> list[Model]:
    """For each text, the model as it would be had its fold not been among the gold stories.

    Thresholds too are chosen inside each fold. `taught_on` holds the same stories as read with
    another knowledge base, to learn with that one and be tested with this.
    """
    examples = GoldExamples.of(taught_on or texts, model)
    folds = np.arange(len(texts)) % FOLDS
    models = [refine(model, examples, folds != fold) for fold in range(FOLDS)]
    return [models[fold] for fold in folds]

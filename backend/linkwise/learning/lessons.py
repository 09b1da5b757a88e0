"""A judged document and an entry of feedback, in the one form that learning takes."""

from collections.abc import Iterable, Mapping
from typing import Protocol

import numpy as np

from linkwise.arrays.kernel import Ints
from linkwise.knowledge.base import KnowledgeBase
from linkwise.learning.cases import (
    NO_CASES,
    Cases,
    Span,
    label,
    sense_cases,
    spans_of,
    topic_cases,
)
from linkwise.learning.gold import fingerprint
from linkwise.linking import pipeline
from linkwise.linking.model import Model, Trees
from linkwise.linking.passage import read_document
from linkwise.linking.place import Proposals

JUDGED = "judged:"  # starts each lesson's mark, among a model's fingerprints


class Lesson(Protocol):
    mark: str  # which a model keeps, to know what it cannot be tested on
    group: str  # lessons that share it are held out together
    verdicts: list[bool]  # whether each judged topic is wanted
    senses: Cases

    def topics(self, model: Model) -> Cases: ...

    def links(self, model: Model) -> Ints:
        """The label of each topic that the model links."""


class DocumentLesson:
    """`wanted` says of titles whether to link them; `meant`, whether a span means a title."""

    def __init__(
        self,
        knowledge: KnowledgeBase,
        model: Model,
        text: str,
        wanted: Mapping[str, bool],
        meant: Iterable[tuple[int, int, str, bool]] = (),
    ) -> None:
        self.mark = self.group = JUDGED + fingerprint(text)
        self._document = read_document(knowledge.statistics, model.method, text)
        found = zip(knowledge.find_all(wanted), wanted.values(), strict=True)
        self._wanted = {topic: is_wanted for topic, is_wanted in found if topic is not None}
        self.verdicts = list(self._wanted.values())

        links = spans_of(self._document, self._choose(model))
        of_spans: dict[Span, dict[int, bool]] = {span: {} for span in links}
        for start, end, title, is_meant in meant:
            if (topic := knowledge.find(title)) is not None:
                of_spans.setdefault((start, end), {})[topic] = is_meant
        self.senses = sense_cases(self._document, model, of_spans)

    def topics(self, model: Model) -> Cases:
        readings = pipeline.read(self._document, model.disambiguator)
        return Cases.join(topic_cases(reading, self._wanted) for reading in readings)

    def links(self, model: Model) -> Ints:
        return label(self._choose(model).topics, self._wanted)

    def _choose(self, model: Model) -> Proposals:
        readings = pipeline.read(self._document, model.disambiguator)
        return pipeline.choose(
            pipeline.detect(readings, model.detector), model.thresholds["normal"]
        )


class FeedbackLesson:
    """Its text is gone, so its features stay as they were, whatever the disambiguator learns."""

    def __init__(
        self, model: Model, identifier: int, title: str, senses: Cases, topics: Cases
    ) -> None:
        # Held out by title: the test is whether other topics than those rejected are foreseen.
        self.mark, self.group = f"{JUDGED}{identifier}", title
        self.senses = _readable(senses, model.disambiguator)
        self._topics = _readable(topics, model.detector)
        is_judged = self.senses.is_judged.any() or self._topics.is_judged.any()
        self.verdicts = [False] if is_judged else []

    def topics(self, model: Model) -> Cases:
        return self._topics

    def links(self, model: Model) -> Ints:
        features, labels, _ = self._topics
        if not len(labels):
            return labels
        scores = model.detector.probabilities(features)
        return np.asarray(labels[scores >= model.thresholds["normal"]])


def _readable(cases: Cases, classifier: Trees) -> Cases:
    """Feedback may be older than a feature that the model needs."""
    return cases if cases.features.keys() >= set(classifier.features) else NO_CASES
